"""Reading, checking and running branching stories."""

from typing import TYPE_CHECKING

from herotable.engine.lazy import on_first_use

if TYPE_CHECKING:
    from herotable.stories.rehearsal import rehearse
    from herotable.stories.story import Faulty, Story, open_story, parse_story

__all__ = ["Faulty", "Story", "open_story", "parse_story", "rehearse"]

__getattr__ = on_first_use(__name__, dict.fromkeys(__all__, "story") | {"rehearse": "rehearsal"})
