"""Pictures and Universal VTT files, made as other programs make them."""

import base64
import json
from io import BytesIO

from PIL import Image


def picture(size=(80, 40), kind="PNG", colour="red", **options):
    image, out = Image.new("RGB", size, colour), BytesIO()
    image.paste("blue", (0, 0, size[0] // 2, size[1]))
    image.save(out, kind, **options)
    return out.getvalue()


def text(data):
    return base64.b64encode(data).decode()


def points(*line):
    return [{"x": x, "y": y} for x, y in line]


def portal(one_end, other_end, closed=True):
    return {"bounds": points(one_end, other_end), "closed": closed}


def uvtt(*walls, origin=(0, 0), size=(10, 10), **fields):
    resolution = dict(zip(("map_origin", "map_size"), points(origin, size), strict=True))
    lines = [points(*wall) for wall in walls]
    return json.dumps({"format": 0.3, "resolution": resolution, "line_of_sight": lines, **fields}).encode()
