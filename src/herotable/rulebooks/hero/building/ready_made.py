"""Characters to play at once or to start from, and gear to pick up. Most are written as write-ups."""

from functools import cache
from importlib.resources import files

from herotable.engine.files import packaged_sheets
from herotable.rulebooks.hero.character.build import Bought, Build
from herotable.rulebooks.hero.character.characteristics import Edition
from herotable.rulebooks.hero.character.sheet import Sheet


@cache
def heroes() -> tuple[Sheet, ...]:
    """Six superheroes, each showing a different part of the rules, and then a heroic party."""
    return _written_up("heroes.txt")


@cache
def templates() -> tuple[Sheet, ...]:
    """The core of each usual kind of hero, in both editions, with points left to spend."""
    return _written_up("templates.txt")


@cache
def opponents() -> tuple[Sheet, ...]:
    """Weakest first."""
    return packaged_sheets(Sheet, "herotable.rulebooks.hero.character", "opponents.toml")


@cache
def gear(edition: Edition) -> tuple[Bought, ...]:
    """Weapons and armor, for a build's equipment."""
    from herotable.rulebooks.hero.building.writeups.drafts import Setting
    from herotable.rulebooks.hero.building.writeups.lines import read_line

    setting = Setting.of(Build(edition=edition), "equipment")
    return tuple(read_line(line, setting).bought for line in _gear_lines(edition).values())


def write_ups(filename: str) -> list[str]:
    """A blank line parts one from the next. A line that is only the name of some gear stands for its line."""
    texts = _text(filename).split("\n\n")
    known = (_gear_lines(5 if "5th edition" in text else 6) for text in texts)
    return [
        "\n".join(lines.get(line, line) for line in text.split("\n"))
        for text, lines in zip(texts, known, strict=True)
    ]


def _written_up(filename: str) -> tuple[Sheet, ...]:
    # A dice command loads the rulebook, and has no use for the reader.
    from herotable.rulebooks.hero.building.writeups.reader import read_write_up

    return tuple(read_write_up(text).sheet for text in write_ups(filename))


@cache
def _gear_lines(edition: Edition) -> dict[str, str]:
    text = _text("gear.txt")
    text = text.replace(": Armor (", ": Resistant Protection (") if edition == 6 else text
    return {line.partition(":")[0]: line for line in text.splitlines()}


def _text(filename: str) -> str:
    return (files("herotable.rulebooks.hero.character") / filename).read_text(encoding="utf-8")
