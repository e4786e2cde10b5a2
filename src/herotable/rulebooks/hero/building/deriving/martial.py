"""Martial maneuvers. A file says what each does only in prose, with placeholders for its dice."""

import re
from collections.abc import Iterator

from herotable.rulebooks.hero.building.deriving.items import Item
from herotable.rulebooks.hero.building.deriving.powers.senses import group_of
from herotable.rulebooks.hero.building.deriving.view import BuildView, Found
from herotable.rulebooks.hero.character.powers import PowerEntry
from herotable.rulebooks.hero.character.training import MartialManeuver

# The first that matches is the maneuver's effect.
_EFFECTS = {
    "nnd": r"nnddc\]",
    "killing": r"killingdc\]",
    "strike": r"\[(normaldc|damage)\]",
    "disarm": r"\bdisarm\b|grab weapon|to take weapon away",
    "dodge": r"\bdodge\b",
    "block": r"\bblock\b",
    "escape": r"\bescape\b|vs\. grabs",
    "grab": r"\bgrab( \w+ limbs?)?|for holding on",
}
_WEAPON_STRIKE = r"\[weapondc\]|\bstrike\b"
_PLACEHOLDER = r"\[\w+\]"
_AUTOMATED = r"\+?v/[0-9]+|\b(target falls|you fall|abort|strike|weapon|(affects )?all attacks|to|roll)\b"


def read_maneuver(item: Item, build: BuildView) -> Iterator[Found]:
    prose = (item.says("USEWEAPON") and item.text("WEAPONEFFECT")) or item.text("EFFECT")
    lower = prose.lower()
    effect = _effect(re.sub(r"must follow \w+", "", lower))
    velocity = re.search(r"v/([0-9]{1,2})", lower)
    unexplained = re.sub(_AUTOMATED, "", re.sub(f"{_PLACEHOLDER}|{_EFFECTS.get(effect, '$')}", "", lower))
    remark = _without_placeholders(prose) if re.search(r"\w", unexplained) else ""
    worded = [value for value in ("OCV", "DCV") if not re.fullmatch(r"[-+]?[0-9]+|-*", item.text(value))]
    if "[flashdc]" in lower:
        yield _flash(item, build, remark, 0 if "OCV" in worded else item.whole("OCV"))
        return
    yield item.entry(
        MartialManeuver,
        ocv=0 if "OCV" in worded else item.whole("OCV"),
        dcv=0 if "DCV" in worded else item.whole("DCV"),
        dc=max(item.whole("DC"), 0),
        effect=effect,
        target_falls="target falls" in lower,
        you_fall="you fall" in lower,
        adds_str=not item.says("ADDSTR", "no"),
        velocity=int(velocity[1]) * build.metres if velocity else 0,
        ranged=item.says("CATEGORY", "ranged"),
        range_bonus=item.whole("RANGE"),
        note=item.note(remark, *(f"{value} {item.text(value)}" for value in worded), *_custom_limits(item)),
    )


def _flash(item: Item, build: BuildView, remark: str, ocv: int) -> PowerEntry:
    """A maneuver that blinds is a Flash power, which has no DCV of its own."""
    classes = item.whole("DC") + sum(extra.levels for extra in build.all_of("EXTRADC"))
    sense = item.subject
    group = group_of(f"{sense.upper().partition(' ')[0]}GROUP")
    dcv = f"{item.text('DCV')} DCV" if item.text("DCV").strip("+-0") else ""
    return item.entry(
        PowerEntry.kinds()["flash"],
        dice=f"{max(classes, 1)}d6",
        groups=[group or "sight"],
        ranged=item.says("CATEGORY", "ranged"),
        ocv=ocv,
        end=1,
        note=item.note(remark, dcv, "" if group else sense, *_custom_limits(item)),
    )


def _effect(prose: str) -> str:
    named = (effect for effect, pattern in _EFFECTS.items() if re.search(pattern, prose))
    return next(named, "strike" if re.search(_WEAPON_STRIKE, prose) else "other")


def _custom_limits(item: Item) -> Iterator[str]:
    if item.says("CUSTOM"):
        if item.text("PHASE") not in ("", "1/2"):
            yield f"Phase: {item.text('PHASE')}"
        if item.whole("MAXSTR"):
            yield f"maximum STR {item.whole('MAXSTR')}"
        if item.whole("STRMULT") > 1:
            yield f"STR ×{item.whole('STRMULT')}"


def _without_placeholders(prose: str) -> str:
    words = {"[STRDC]": "STR", "[NORMALDC]": "", "[WEAPONDC]": "", "[FLASHDC]": "Flash"}
    return re.sub(_PLACEHOLDER, lambda found: words.get(found[0], "damage"), prose).strip(" ,;")
