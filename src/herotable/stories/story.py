"""A story as it is kept, and the ones that come with herotable."""

from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated

from pydantic import StringConstraints

from herotable.engine.errors import Malformed, spelling
from herotable.engine.files import MAX_TEXT_FILE, decode, read_bytes
from herotable.engine.models import Sheet
from herotable.stories.checking import check
from herotable.stories.reading import read_script
from herotable.stories.script import Script
from herotable.stories.twee import Fault

SHIPPED = ("first-night", "the-1152-to-nowhere", "the-day-they-stole-tuesday", "unclaimed")


class Story(Sheet):
    """It is a `Sheet` so that a saved game stores it once, and outlives any edit of the file."""

    source: Annotated[str, StringConstraints(max_length=MAX_TEXT_FILE, strip_whitespace=False)]

    @property
    def script(self) -> Script:
        return _script(self.source)

    @property
    def warnings(self) -> list[Fault]:
        return [fault for fault in check(self.source)[1] if fault.warning]


class Faulty(Malformed):
    """A story has `faults`, each with its `line` and `message`."""

    def __init__(self, filename: str, faults: list[Fault]) -> None:
        count = "1 fault" if len(faults) == 1 else f"{len(faults)} faults"
        super().__init__("\n  ".join([f"{filename} has {count}:", *map(str, faults)]))
        self.faults = faults


def parse_story(data: bytes, filename: str = "The story") -> Story:
    """The story in a Twee 3 file, if it has no faults."""
    source = decode(data)
    script, faults = check(source)
    if not all(fault.warning for fault in faults):
        raise Faulty(filename, faults)
    return Story(name=script.title, source=source)


@cache
def shipped() -> dict[str, Story]:
    """Our own stories by short name, in the order to play them. A test checks them, so loading need not."""
    folder = files("herotable.stories") / "shipped"
    sources = {key: decode((folder / f"{key}.twee").read_bytes()) for key in SHIPPED}
    return {key: Story(name=_script(source).title, source=source) for key, source in sources.items()}


def find_shipped(name: str) -> Story | None:
    """One of our own stories, by title or short name."""
    return next((story for story in shipped().values() if spelling(story.name) == spelling(name)), None)


def story_file(name: str) -> bytes:
    """The shipped story called `name`, or else the file of that name."""
    story = find_shipped(name)
    return story.source.encode() if story else read_bytes(Path(name), MAX_TEXT_FILE)


def open_story(name: str | Path) -> Story:
    """A shipped story by its name, or the story in a Twee 3 file. One with faults raises `Faulty`."""
    return parse_story(story_file(str(name)), Path(name).name)


@lru_cache(maxsize=16)
def _script(source: str) -> Script:
    # Faults are passed over: a game in progress must still open if the checks grow stricter.
    return read_script(source)[0]
