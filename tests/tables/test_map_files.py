"""Reading the pictures and maps that people bring."""

import json
import struct
import zlib
from io import BytesIO
from itertools import pairwise
from math import cos, dist, pi, sin
from random import Random

import pytest
from PIL import Image, ImageCms

from herotable.engine.errors import Malformed
from herotable.engine.map.terrain import Wall
from herotable.formats import pictures
from herotable.formats.maps.bringing import bring
from herotable.formats.maps.shipped import SHIPPED, shipped
from herotable.formats.maps.uvtt import parse_uvtt
from tests.tables.map_files import picture, points, portal, text, uvtt


def test_a_cropped_export_is_measured_from_its_picture(cli, tmp_path):
    door = {"position": {"x": 7, "y": 3}, "bounds": points((7, 2.5), (7, 3.5)), "closed": True}
    walls = [(7, 2), (7, 2.5)], [(20, 2), (20, 5)], [(10, 4), (15, 4)]
    file = tmp_path / "room.dd2vtt"
    file.write_bytes(b"\xef\xbb\xbf" + uvtt(*walls, origin=(2, 1), portals=[door]))
    assert json.loads(cli.text("map", str(file), "--json")) == {
        "width": 20,
        "height": 20,
        "walls": [[[10, 2], [10, 3]], [[16, 6], [20, 6]]],
        "doors": [[[10, 3], [10, 5]]],
        "windows": [],
        "left_out": 1,
    }
    said = cli.text("map", str(file), "--square", "1.5")
    assert "15 m by 15 m" in said
    assert "Left out: 1 " in said


@pytest.mark.parametrize("in_pieces", [False, True])
def test_a_cave_is_simplified_and_stays_closed(in_pieces):
    ring = [(5 + 4 * cos(n * pi / 3000), 5 + 4 * sin(n * pi / 3000)) for n in range(6000)]
    ring.append(ring[0])
    pieces = list(pairwise(ring))
    Random(1).shuffle(pieces)
    walls = parse_uvtt(uvtt(*(pieces if in_pieces else [ring]))).walls
    assert len(walls) < 100
    assert sorted(a for a, _ in walls) == sorted(b for _, b in walls)
    assert sum(dist(*wall) for wall in walls) == pytest.approx(16 * pi, rel=0.01)


def test_objects_are_cover_and_open_doors_stay_open():
    door = {"bounds": points((1, 1), (2, 1)), "closed": False}
    data = uvtt(objects_line_of_sight=[points((4, 4), (5, 4), (5, 5))], portals=[door], format=1.0)
    assert parse_uvtt(data).walls == []
    brought = bring(data)
    assert [wall.cover for wall in brought.terrain.walls if not wall.door] == ["half", "half"]
    assert (len(brought.opened), brought.picture) == (1, None)


def test_a_portal_that_lets_light_through_is_a_window_in_a_dungeondraft_file():
    brought = bring(uvtt(portals=[portal((1, 1), (2, 1), closed=False)]))
    assert (brought.terrain.walls, brought.opened) == ((Wall(2, 2, 4, 2, "glass"),), frozenset())


@pytest.mark.parametrize("version", [0.3, 1.0])
@pytest.mark.parametrize("shut", [0, 1])
def test_a_door_and_its_frame_are_one_door_and_double_doors_are_two(version, shut):
    frame, door = portal((1, 1), (2, 1), shut == 0), portal((1.9, 1.05), (1.1, 1.05), shut == 1)
    pair = portal((5, 1), (5.5, 1)), portal((5.5, 1), (6, 1))
    plan = parse_uvtt(uvtt(portals=[door, frame, *pair, pair[0]], format=version))
    assert plan.doors == [(((2, 2), (4, 2)), True), (((10, 2), (11, 2)), True), (((11, 2), (12, 2)), True)]
    assert plan.windows == []


def test_forty_squares_of_256_pixels_are_scaled_down():
    drawn, out = Image.new("1", (40 * 256, 30 * 256), 1), BytesIO()
    drawn.save(out, "PNG", compress_level=1)
    brought = bring(uvtt([(1, 1), (9, 1)], size=(40, 30), image=text(out.getvalue())))
    assert (brought.picture[1:], len(brought.terrain.walls), brought.remark) == ((4096, 3072), 1, "")


@pytest.mark.parametrize(("image", "cause"), [("AAAA", "not a picture"), ("é", "base64"), (None, "million")])
def test_the_walls_are_never_lost_for_the_picture(image, cause):
    brought = bring(uvtt([(1, 1), (9, 1)], image=image or text(vast_png())))
    assert (brought.picture, len(brought.terrain.walls)) == (None, 1)
    assert cause in brought.remark


def display_p3():
    """The sRGB profile, with the primaries of Display P3."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {b"r": (0.5151, 0.2412, -0.001), b"g": (0.292, 0.6922, 0.0419), b"b": (0.1571, 0.0666, 0.784)}
    for name, xyz in primaries.items():
        (at,) = struct.unpack_from(">I", profile, profile.index(name + b"XYZ") + 4)
        struct.pack_into(">3i", profile, at + 8, *(round(65536 * part) for part in xyz))
    return bytes(profile)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize(
    ("profile", "shown"), [(display_p3(), (255, 0, 0)), (b"damaged", (234, 51, 35))], ids=["P3", "bad"]
)
def test_colours_are_converted_from_a_pictures_profile(kind, profile, shown):
    clean = pictures.backdrop(picture(kind=kind, colour=(234, 51, 35), icc_profile=profile))
    assert Image.open(BytesIO(clean.data)).getpixel((70, 20)) == pytest.approx(shown, abs=12)


def test_a_scaled_picture_still_spans_its_squares():
    brought = bring(uvtt(size=(71, 3), image=text(picture((4970, 210)))))
    assert brought.picture.width == pictures.MAP_SIDE
    assert brought.terrain.picture[1:] == (0, 0, 142, 6)


def test_a_sideways_photograph_is_turned_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "my home address"
    clean = pictures.backdrop(picture(kind="JPEG", exif=exif))
    image = Image.open(BytesIO(clean.data))
    assert image.size == (40, 80)
    assert image.getpixel((20, 5))[2] > 200
    assert b"address" not in clean.data


def vast_png():
    heading = b"IHDR" + struct.pack(">II5B", 13000, 13000, 8, 2, 0, 0, 0)
    return picture()[:12] + heading + struct.pack(">I", zlib.crc32(heading)) + picture()[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"<svg/>", "neither a Universal VTT map"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "is HEIC"),
        (picture(kind="JPEG")[:20], "cut short"),
        (b'{\n"resolution": {},\n}', "line 3"),
        (picture((300, 300))[:200], "cut short"),
        (vast_png(), "million pixels"),
        (uvtt()[:40], "cut short"),
        (b'{"name": 1}', "resolution"),
        (uvtt([(0, 0), ("left", 1)]), "damaged"),
        (uvtt([(0, 0), (float("nan"), 1)]), "damaged"),
        (uvtt(portals=[{"bounds": points((0, 0), (1, 0))}] * 501), "too many doors: the limit is 500"),
        (uvtt(size=(0, 4)), "no size"),
        (uvtt(size=(300, 4)), "limit is 400 m"),
        (uvtt(*([(n / 300, 0), (n / 300, 9)] for n in range(2001))), "too many walls"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Malformed, match=cause):
        bring(data)


@pytest.mark.parametrize("field", ["line_of_sight", "objects_line_of_sight"])
def test_the_limit_on_points_is_the_one_that_is_stated(field, monkeypatch):
    monkeypatch.setattr("herotable.formats.maps.uvtt.MAX_POINTS", 200)
    bring(uvtt(**{field: [points(*((n / 50, 1) for n in range(200)))]}))
    with pytest.raises(Malformed, match="too detailed"):
        bring(uvtt(**{field: [points(*((n / 50, 1) for n in range(201)))]}))


def test_a_refusal_names_every_kind_of_picture_that_is_read():
    with pytest.raises(Malformed) as refused:
        pictures.portrait(b"<svg/>")
    for kind in ("PNG", "JPEG", "WebP", "GIF"):
        assert pictures.portrait(picture(kind=kind)).width == 40
        assert kind in str(refused.value)


def test_a_portrait_is_found_in_a_hero_designer_file():
    file = f'<?xml version="1.0" encoding="UTF-16"?><CHARACTER><IMAGE><![CDATA[{text(picture())}]]></IMAGE>'
    found = pictures.portrait_in(f"{file}</CHARACTER>".encode("utf-16"))
    assert Image.open(BytesIO(pictures.from_text(found))).size == (40, 40)
    assert pictures.portrait_in(b'name = "Thug"') == pictures.portrait_in(b"<A><IMAGE>AAAA</IMAGE></A>") == ""


@pytest.mark.parametrize("key", SHIPPED)
def test_a_shipped_map_has_its_walls_and_starts_on_it(key):
    terrain = shipped(key)
    spots = [*terrain.starts, *(end for wall in terrain.walls for end in (wall[:2], wall[2:4]))]
    assert all(0 <= x <= terrain.width and 0 <= y <= terrain.height for x, y in spots)
    assert len(terrain.starts) == 2
    assert any(wall.door for wall in terrain.walls)
    assert any(wall.cover != "total" for wall in terrain.walls)
