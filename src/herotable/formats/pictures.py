"""Pictures that people bring. Each is decoded and written afresh, so nothing but its pixels is kept."""

import base64
import hashlib
import warnings
from contextlib import suppress
from io import BytesIO
from math import ceil
from typing import TYPE_CHECKING, NamedTuple
from xml.etree.ElementTree import ParseError

from defusedxml.ElementTree import fromstring

from herotable.engine.errors import Malformed
from herotable.engine.files import check_size

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

MAX_PICTURE = 40 * 2**20
MAP_PIXELS = 160_000_000
"""Room for 50 squares by 48, at the 256 pixels a square that Dungeondraft exports."""
PORTRAIT_PIXELS = 64_000_000
MAP_SIDE = 4096
"""A longer picture is scaled down to this many pixels, which any phone can draw."""
PORTRAIT_SIDE = 256
MAX_PORTRAIT_TEXT = 2**21
MEDIA_TYPE = "image/webp"

_KINDS = ("PNG", "JPEG", "WEBP", "GIF")
_DAMAGED = "The picture is damaged, or cut short."


class NoPicture(Malformed):
    """A file that is no kind of picture, and may have been meant for something else."""


class Picture(NamedTuple):
    data: bytes
    width: int
    height: int

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:32]

    @property
    def text(self) -> str:
        return base64.b64encode(self.data).decode()


def backdrop(data: bytes, most_bytes: int = MAX_PICTURE) -> Picture:
    """A map's picture, upright and whole."""
    check_size(len(data), most_bytes)
    return _rewritten(data, MAP_SIDE, MAP_PIXELS, square=False)


def portrait(data: bytes) -> Picture:
    """A square for a token, cut from near the top, where the face is."""
    check_size(len(data), MAX_PICTURE)
    return _rewritten(data, PORTRAIT_SIDE, PORTRAIT_PIXELS, square=True)


def colours(picture: Picture, columns: int, rows: int) -> dict[tuple[int, int], bytes]:
    """The mean red, green, blue and alpha of each cell of a grid laid over a picture."""
    from PIL import Image

    cells = Image.open(BytesIO(picture.data)).resize((columns, rows), Image.Resampling.BOX)
    values = cells.convert("RGBA").tobytes()
    return {(n % columns, n // columns): values[4 * n : 4 * n + 4] for n in range(columns * rows)}


def same_portrait(one: str, other: str) -> bool:
    """Whether two portraits in base64 are one picture. It is written afresh on its way to a table."""
    pairs = ((one, other), (other, one))
    return one == other or any(first and portrait(from_text(first)).text == then for first, then in pairs)


def from_text(text: str) -> bytes:
    """The bytes that base64 spells, with or without the heading of a data address."""
    try:
        return base64.b64decode(text.rpartition(",")[2] + "==")
    except ValueError:
        raise Malformed("The picture is damaged: it is not base64.") from None


def portrait_in(character_file: bytes) -> str:
    """The portrait in a Hero Designer file, as base64. A character is welcome without a sound one."""
    with suppress(ValueError, LookupError, ParseError):
        if text := fromstring(character_file).findtext("IMAGE"):
            return portrait(from_text(text)).text
    return ""


def _unread(data: bytes) -> Malformed:
    """Why a file cannot be opened. Phones save HEIC, often under the name of a JPEG."""
    kind = {b"ftyphei": "HEIC", b"ftypmif": "HEIC", b"ftypavi": "AVIF"}.get(data[4:11])
    if kind:
        return Malformed(f"The picture is {kind}, which herotable does not read. Export it as JPEG.")
    if data.startswith(b"\xff\xd8\xff"):
        return Malformed(_DAMAGED)
    if not data.strip():
        return Malformed("The file is empty.")
    return NoPicture("The file is not a picture that herotable reads: use PNG, JPEG, WebP or GIF.")


def _rewritten(data: bytes, side: int, most_pixels: int, *, square: bool) -> Picture:
    from PIL import Image, ImageOps, UnidentifiedImageError  # Most commands never need it.

    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(BytesIO(data), formats=_KINDS)
            if image.width * image.height > most_pixels:
                raise Image.DecompressionBombError
            image.draft(None, (side, side))
            ImageOps.exif_transpose(image, in_place=True)
            image = _shrunk(image, max(1, (min if square else max)(image.size) // side))
            if square:
                image = ImageOps.fit(image, (min(side, *image.size),) * 2, centering=(0.5, 0.15))
            image.thumbnail((side, side))
    except Image.DecompressionBombError:
        raise Malformed(
            f"The picture is too large: the limit is {most_pixels // 10**6} million pixels."
        ) from None
    except UnidentifiedImageError:
        raise _unread(data) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Malformed(_DAMAGED) from None
    image.info.clear()
    out = BytesIO()
    image.save(out, "WEBP", quality=82, method=1)
    return Picture(out.getvalue(), *image.size)


def _shrunk(image: "Pixels", times: int) -> "Pixels":
    """So many times smaller, in sRGB. It goes a band at a time, so that a vast picture is never copied."""
    from PIL import Image

    mode, band = "RGBA" if image.has_transparency_data else "RGB", 512 * times
    small = Image.new(mode, (ceil(image.width / times), ceil(image.height / times)))
    for top in range(0, image.height, band):
        part = image.crop((0, top, image.width, min(image.height, top + band)))
        small.paste(_in_srgb(part, mode).reduce(times), (0, top // times))
    return small


def _in_srgb(image: "Pixels", mode: str) -> "Pixels":
    """The colours that a browser would show, once the picture's own profile is gone."""
    from PIL import ImageCms

    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # Converting 16-bit grey would clip it to white.
        image = image.point(lambda value: value / 256)
    if profile:
        source = image if image.mode in ("CMYK", "L") and mode == "RGB" else image.convert(mode)
        with suppress(ImageCms.PyCMSError):  # Browsers too pass over a profile that is damaged.
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(source, BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert(mode)
