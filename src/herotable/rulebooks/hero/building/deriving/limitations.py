"""What every kind of power has: its price, its supplies, its rolls and its other limitations."""

import re
from fractions import Fraction

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving import upkeep
from herotable.rulebooks.hero.building.deriving.items import Item, Node, shorten
from herotable.rulebooks.hero.building.deriving.names import skill_name, words
from herotable.rulebooks.hero.building.deriving.view import BuildView, Fields
from herotable.rulebooks.hero.building.prices import first_number
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE, PRIMARIES
from herotable.rulebooks.hero.character.powers import PowerEntry

UNIFIED = "Unified Power"
_EXTRA_TIME = {
    "PHASE": "phase",
    "FULL": "full phase",
    "SEGMENT": "segment",
    "EXTRA": "extra phase",
    "TURN": "turn",
}
_SIDE_EFFECT_DICE = {"MINOR": 3, "MAJOR": 6, "EXTREME": 12}
_SEGMENTS = {
    "SEGMENT": 1, "PHASE": 4, "TURN": 12, "MINUTE": 60, "HOUR": 3600, "DAY": 86_400, "WEEK": 604_800,
    "MONTH": 2_592_000, "SEASON": 7_776_000, "YEAR": 10**7, "CENTUR": 10**7,
}  # fmt: skip
_COUNTS = {"TWO": 2, "THREE": 3, "FOUR": 4, "FIVE": 5, "SIX": 6, "TWENTY": 20}


def segments(node: Node) -> int:
    """The time that an option such as `FIVEMINUTES` or `6HOURS` stands for; 0 if it is no time."""
    for text in (node.option, node.option_text.upper()):
        if unit := next((unit for unit in _SEGMENTS if unit in text), None):
            count = first_number(text) or next((n for word, n in _COUNTS.items() if text.startswith(word)), 1)
            return min(count * _SEGMENTS[unit], 10**7)
    return 0


def take_power(item: Item, build: BuildView, *, aimed: bool = False, **limits: object) -> Fields:
    """The fields of a `Power`. Only what is `aimed` can wait for Extra Time or be boosted."""
    limits |= _slot(item) | _required_roll(item, build) | _failure(item) | _side_effect(item)
    if focus := item.find("FOCUS"):
        focus.taken = focus.option in ("OAF", "IAF", "OIF", "IIF")
        limits["focus"] = "inaccessible" if focus.option in ("OIF", "IIF") else "accessible"
    if hands := [detail for kind in ("GESTURES", "RESTRAINABLE") if (detail := item.take(kind))]:
        hands[0].take("BOTHHAND")
        limits["restrainable"] = True
    if upkeep.uses_reserve(item, build):
        limits["reserve"] = build.reserve
    if stubborn := item.take("DIFFICULTTODISPEL"):
        limits["difficult_to_dispel"] = max(1, stubborn.levels)
    if charges := item.find("CHARGES"):
        limits["recoverable"] = bool(charges.take("RECOVERABLE"))
        limits["boostable"] = aimed and bool(charges.take("BOOSTABLE"))
    if aimed:
        limits |= _delay(item)
        limits["full_power"] = any([item.take("BEAM"), item.take("FULLPOWER")])
    return {
        "framework": item.framework or (UNIFIED if item.take("UNIFIEDPOWER") else ""),
        "active_points": min(MAX_VALUE, item.priced.active_in_play() * item.priced.has_price),
        "limits": {name: value for name, value in limits.items() if value or name == "skill_per"} or None,
    }


def used_power(item: Item, build: BuildView, kind: str, /, *more: str, **own: object) -> PowerEntry:
    """An entry of a kind that has a move of its own, and no attack roll."""
    end, unpaid = upkeep.take_end(item, build)
    supplies = {"end": end, "charges": upkeep.take_charges(item), "activation": take_activation(item)}
    fields = supplies | take_power(item, build) | own
    return item.entry(PowerEntry.kinds()[kind], **fields, note=item.note(*more, unpaid))


def take_activation(item: Item) -> int:
    for roll in item.modifiers:
        if _is_activation(roll):
            roll.taken = True
            return int(roll.option)
    return 0


def take_continuing(item: Item) -> int:
    """The Segments that one charge lasts."""
    charges = item.find("CHARGES")
    continuing = charges and charges.find("CONTINUING")
    if not continuing:
        return 0
    continuing.taken = bool(lasts := segments(continuing))
    return lasts


def _is_activation(roll: Node) -> bool:
    numeric = re.fullmatch("[3-9]|1[0-8]", roll.option)
    return bool(numeric) and roll.kind in ("ACTIVATIONROLL", "REQUIRESASKILLROLL")


def _slot(item: Item) -> Fields:
    if not (item.framework and item.group):
        return {}
    if item.group.kind == "VPP":
        real = item.priced.with_limitations(Fraction(item.priced.active_in_play()))
        return {"real_cost": min(MAX_VALUE, max(1, int(real)))}
    return {"variable_slot": item.group.kind == "MULTIPOWER" and item.outermost.says("ULTRA_SLOT", "no")}


def _failure(item: Item) -> Fields:
    fields: Fields = {}
    for roll in item.modifiers:
        if roll.kind in ("ACTIVATIONROLL", "REQUIRESASKILLROLL"):
            if roll.take("EVERYPHASE") or roll.kind == "ACTIVATIONROLL":
                fields["every_phase"] = True
            if _is_activation(roll) and (failure := roll.take("JAMMED") or roll.take("BURNOUT")):
                fields["failure"] = "jams" if failure.kind == "JAMMED" else "burnout"
    return fields


def _required_roll(item: Item, build: BuildView) -> Fields:
    rolls = (
        roll for roll in item.modifiers if roll.kind == "REQUIRESASKILLROLL" and not _is_activation(roll)
    )
    if not (roll := next(rolls, None)):
        return {}
    rates = [detail.kind for detail in roll.adders if re.search("1PER|NOAPPENALTY", detail.kind)]
    for rate in rates:
        roll.take(rate)
    spelled = " ".join((roll.option, *rates))
    per = 0 if "NOAPPENALTY" in spelled else 20 if "1PER20" in spelled else 5 if "1PER5" in spelled else 10
    if skill := rolled_skill(roll, build):
        roll.taken = True
        roll.explained = all(detail.taken for detail in roll.details)
    # One that the character lacks is rolled as a general skill, and stays in the note.
    return {"skill": skill or shorten(roll.comments or "Skill", MAX_NAME), "skill_per": per}


def rolled_skill(roll: Node, build: BuildView) -> str:
    """The skill or characteristic that a roll's words name, or failing that the one Power skill."""
    skills = [item for item in build.items if item.category == "skill" and "LEVELS" not in item.kind]
    names = [*map(skill_name, skills), *PRIMARIES]
    for text in (roll.text("ROLLALIAS"), roll.comments, roll.subject):
        if wanted := words(text) - {"roll", "skill"}:
            same = (name for name in names if wanted == words(name))
            near = (name for name in names if wanted <= words(name) or frozenset() < words(name) <= wanted)
            if found := next(same, "") or next(near, ""):
                return found
    powers = build.all_of("POWERSKILL")
    return skill_name(powers[0]) if len(powers) == 1 and not roll.option.startswith("CHAR") else ""


def _side_effect(item: Item) -> Fields:
    """The table says when it happens. What it does is the GM's to apply, so it stays in the note."""
    effect = item.find("SIDEEFFECTS")
    if not effect:
        return {}
    own_words = "; ".join(effect.remarks) or effect.alias.removeprefix("Side Effects").strip()
    return {
        "side_effect": shorten(own_words or effect.option_text or "Side Effects", 300),
        "side_effect_dice": 0 if own_words else _SIDE_EFFECT_DICE.get(effect.option, 0),
        "side_effect_always": bool(effect.take("ALWAYSOCCURS")),
    }


def _delay(item: Item) -> Fields:
    fields: Fields = {}
    time, concentration = item.find("EXTRATIME"), item.find("CONCENTRATION")
    if time and time.option in _EXTRA_TIME:
        time.taken = True
        fields["extra_time"] = _EXTRA_TIME[time.option]
    if concentration and concentration.option in ("HALF", "ZERO"):
        concentration.taken = True
        fields["concentration"] = concentration.option.lower()
    return fields
