"""Write each rulebook page's table of house rules from the options themselves. `make docs` runs it."""

import re
from pathlib import Path
from typing import Literal, get_args, get_origin

from herotable.engine import registry

DOCS = Path(__file__).parents[1] / "docs"
SLOT = re.compile(r"(?<=<!-- options -->\n).*?(?=<!-- /options -->)", re.DOTALL)


def spelled(value):
    if isinstance(value, tuple):
        return f"`{','.join(map(str, value))}`" if value else "none"
    return "none" if value in (None, "") else f"`{str(value).lower() if isinstance(value, bool) else value}`"


def row(kind, name):
    field = kind.model_fields[name]
    presets = {preset: getattr(kind.preset(preset), name) for preset in kind.presets}
    others = [f"{preset}: {spelled(value)}" for preset, value in presets.items() if value != field.default]
    ours = " (ours)" if (field.json_schema_extra or {}).get("ours") else ""
    text = f"**{field.title}**{ours}. {field.description}"
    if get_origin(field.annotation) is Literal:
        text += f" One of {', '.join(map(spelled, get_args(field.annotation)))}."
    return f"| `{name}` | {'; '.join([spelled(field.default), *others])} | {text} |\n"


def pages():
    """Each page, with the text that it should have."""
    for book in registry.rulebooks():
        if (page := DOCS / f"{book.key}.md").exists():
            before, after = SLOT.split(page.read_text("utf-8"))
            rows = "".join(row(book.rules_type, name) for name in book.rules_type.model_fields)
            yield page, f"{before}| Option | Default | What it does |\n|---|---|---|\n{rows}{after}"


if __name__ == "__main__":
    for page, text in pages():
        page.write_text(text, "utf-8")
