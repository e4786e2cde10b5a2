"""Bringing whatever an earlier release stored up to date, a version at a time.

An upgrade turns plain JSON values into plain JSON values. It calls no other code, because that code will
change, and it is never edited once it has been released. A new field with a default needs none.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from herotable.engine.errors import Malformed
from herotable.formats import hero_3

Upgrade = Callable[[Any, str], Any]
"""Takes the data, which it may change in place, and the key of its rulebook."""


class NewerFormat(Malformed):
    """A later release stored this. It is not damaged, and must be left as it is."""


class Format(NamedTuple):
    """One kind of stored thing. `upgrades[n]` makes version `n` from the version before, if they differ."""

    noun: str
    version: int
    upgrades: Mapping[int, Upgrade] = {}

    def upgraded(self, data: Any, version: object, rulebook: str = "") -> Any:
        if type(version) is not int or version < 1:
            raise Malformed(f"The {self.noun} is damaged: it names no known format.")
        if version > self.version:
            raise NewerFormat(
                f"The {self.noun} is in a newer format than this herotable reads. Upgrade herotable."
            )
        for later in range(version + 1, self.version + 1):
            if later in self.upgrades:
                data = self.upgrades[later](data, rulebook)
        return data


def _state_2(state: Any, rulebook: str) -> Any:
    """Players know a fighter by an id of its own. Until now it was the fight's."""
    offstage = {identity.partition(":")[2]: casting for identity, casting in state["offstage"].items()}
    for fighter, casting in (*state["cast"].items(), *offstage.items()):
        casting["public_id"] = "" if casting["hidden"] else fighter
    return state


def _state_3(state: Any, rulebook: str) -> Any:
    """Public ids are numbers. They were made from names, and the steps' records still hold those."""
    offstage = [(identity.partition(":")[2], casting) for identity, casting in state["offstage"].items()]
    known_as: dict[str, Any] = {}
    for fighter, casting in (*state["cast"].items(), *offstage):
        old, casting["public_id"] = casting.get("public_id") or fighter, ""
        if not casting["hidden"]:
            casting["public_id"] = f"f-{len(known_as) + 1}"
            known_as[f"{casting['since']}:{old}"] = {
                "public_id": casting["public_id"],
                "name": casting["name"],
            }
    if rulebook == "hero":
        hero_3.upgrade(state)
        state["fight"]["rules"]["campaign"] = "none"  # It had no budget or caps.
    return state | {"known_as": known_as, "introduced": len(known_as)}


STEP_VERSION = 3
"""A step's state and its record are stored together, under one version."""

STATE = Format("table", STEP_VERSION, {2: _state_2, 3: _state_3})
RECORD = Format("table", STEP_VERSION)


SHEET = Format("sheet", 2)


def _export_2(heading: Any, rulebook: str) -> Any:
    """An export names the version of each of its sheets. Each step has always named its own."""
    return heading | {"sheet_formats": dict.fromkeys(heading["sheets"], 1)}


EXPORT = Format("table", 3, {2: _export_2})
"""All that an exported table holds besides its steps.

It rises whenever steps or sheets do, so that an older release refuses the file before it stores any of it.
"""
