"""Write each rulebook page's list of house rules from the options themselves. `make docs` runs it."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Literal, get_args, get_origin

from herotable.engine import registry

DOCS = Path(__file__).parents[1] / "docs"
SLOT = re.compile(r"(?<=<!-- options -->\n).*?(?=<!-- /options -->)", re.DOTALL)


def spelled(value):
    if value is None:
        return "NUMBER"
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def item(kind, name):
    """An option with its default, its other values, and the presets that differ. The form explains it."""
    field = kind.model_fields[name]
    values = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
    others = "".join(f" or `{spelled(value)}`" for value in values if value != field.default)
    presets = defaultdict(list)
    for preset in kind.presets:
        if (value := getattr(kind.preset(preset), name)) != field.default:
            presets[value].append(preset)
    differing = "".join(f" ({', '.join(names)}: `{spelled(value)}`)" for value, names in presets.items())
    return f"- `{name}={spelled(field.default)}`{others}{differing}\n"


def pages():
    """Each page, with the text that it should have."""
    for book in registry.rulebooks():
        if (page := DOCS / f"{book.key}.md").exists():
            before, after = SLOT.split(page.read_text("utf-8"))
            items = "".join(item(book.rules_type, name) for name in book.rules_type.model_fields)
            yield page, f"{before}{items}{after}"


if __name__ == "__main__":
    for page, text in pages():
        page.write_text(text, "utf-8")
