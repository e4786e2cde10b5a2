"""What every kind of power has: its price, its supplies, its rolls and its other limitations."""

import re
from fractions import Fraction

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving import upkeep
from herotable.rulebooks.hero.building.deriving.items import READS_AS_A_RULE, Item, Node, shorten
from herotable.rulebooks.hero.building.deriving.names import skill_name, words
from herotable.rulebooks.hero.building.deriving.view import BuildView, Fields
from herotable.rulebooks.hero.building.prices import first_number
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE, PRIMARIES
from herotable.rulebooks.hero.character.limits import MOST_CONDITIONS
from herotable.rulebooks.hero.character.powers import PowerEntry

_EXTRA_TIME = {
    "PHASE": "phase",
    "FULL": "full phase",
    "SEGMENT": "segment",
    "EXTRA": "extra phase",
    "TURN": "turn",
}
_SIDE_EFFECT_DICE = {"MINOR": 3, "MAJOR": 6, "EXTREME": 12}
_HARMS = re.compile(
    r"blind|deaf|damag|drain|flash|hurt|los[es]|slow|stun|suscept|take|vulnerab|weak|\b(body|end|.cv)\b",
    re.I,
)
_WHEN = r"(?:in|under|underwater|when|while|during|at night|appropriate)\b"
_A_CONDITION = re.compile(rf"(?:only(?: works)?|not|(?:does not|doesn't|will not|won't) work) {_WHEN}", re.I)
# These differ from one attack to the next, so no tick box on the owner can stand for them.
_ABOUT_A_HIT = re.compile(r"[0-9;]|\b(against|attack|aware|body|damage|half|hit|stun|target|versus|vs)", re.I)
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
    """The fields of a `Power`. It writes the note, so it follows every other `take`.

    Only what is `aimed` can wait for Extra Time or be boosted.
    """
    limits |= _slot(item) | _required_roll(item, build) | _failure(item) | _side_effect(item)
    if (how := item.take_option("CONCENTRATION", "HALF", "ZERO")) and (whole := item.find("CONCENTRATION")):
        limits |= {"concentration": how.lower(), **whole.flags(throughout="CONTINUOUSCONCENTRATION")}
    limits |= {"focus": take_focus(item), "conditions": _take_conditions(item)}
    make = (focus := item.find("FOCUS")) and focus.take("BREAKABILITY")
    if make and make.option in ("FRAGILE", "DURABLE", "UNBREAKABLE"):
        limits["breakability"] = make.option.lower()
    limits["restrainable"] = any([item.take("GESTURES"), item.take("RESTRAINABLE")])
    for each in item.modifiers:
        each.explained |= 0 < typed_minimum(each) <= build.bought()["STR"]  # It is met.
    if upkeep.uses_reserve(item, build):
        limits["reserve"] = build.reserve_for(item)
    if levels := item.take_levels("DIFFICULTTODISPEL", 1):
        plain = min(item.points, item.priced.active_in_play(without=("DIFFICULTTODISPEL",)))
        limits |= {"difficult_to_dispel": levels, "dispel_points": plain}
    if charges := item.find("CHARGES"):
        limits |= charges.flags(recoverable="RECOVERABLE", never_recovers="NEVERRECOVER")
        limits["boostable"] = aimed and bool(charges.take("BOOSTABLE"))
    if aimed:
        limits["extra_time"] = _EXTRA_TIME.get(item.take_option("EXTRATIME", *_EXTRA_TIME))
        limits["full_power"] = any([item.take("BEAM"), item.take("FULLPOWER")])
    return {
        "framework": item.framework or (build.unified.get(item, "") if item.take("UNIFIEDPOWER") else ""),
        "active_points": item.points,
        "limits": {name: value for name, value in limits.items() if value or name == "skill_per"} or None,
        "activation": _activation(item),
        "note": item.note(),
    }


def take_focus(item: Item) -> str:
    if not (focus := item.find("FOCUS")):
        return ""
    focus.taken = focus.option in ("OAF", "IAF", "OIF", "IIF")
    return "inaccessible" if focus.option in ("OIF", "IIF") else "accessible"


def condition(modifier: Node) -> str:
    """Its words, if they say only when or where the power works."""
    if modifier.kind not in ("LIMITEDPOWER", "CONDITIONALPOWER", "MODIFIER") or modifier.details:
        return ""
    said = "; ".join(filter(None, (*modifier.remarks, modifier.subject)))
    for text in [said] if said else modifier.texts():
        if _A_CONDITION.match(text) and not _ABOUT_A_HIT.search(text) and len(text) <= MAX_NAME:
            return text.rstrip(".")
    return ""


def _take_conditions(item: Item) -> list[str]:
    found = [(each, said) for each in item.modifiers if (said := condition(each))][:MOST_CONDITIONS]
    for modifier, _ in found:
        modifier.taken = modifier.explained = True
    return list(dict.fromkeys(said for _, said in found))


def used_power(item: Item, build: BuildView, kind: str, /, **own: object) -> PowerEntry:
    """An entry of a kind that has a move of its own, and no attack roll."""
    own |= {"end": upkeep.take_end(item, build), "charges": upkeep.take_charges(item)}
    return item.entry(PowerEntry.kinds()[kind], **take_power(item, build) | own)


def typed_minimum(modifier: Node) -> int:
    """The STR Minimum in a custom modifier that reads `STR Min: 13`, and no more."""
    typed = " ".join(text for text in reversed(modifier.texts()) if text != "Custom Modifier")
    found = re.fullmatch(r"str(?:ength)?\W*min(?:imum)?\W*([0-9]{1,4})\W*", typed, re.I)
    return int(found[1]) if found else 0


def _activation(item: Item) -> int:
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
    # A skill that the character lacks is rolled as a general one. Luck and attack rolls are no skills.
    skill = (
        "Perception" if roll.option == "PER" else rolled_skill(roll, build) or roll.comments or roll.subject
    )
    if skill and not re.search("LUCK|ATTACK", roll.option):
        roll.taken = True
        roll.explained = all(detail.taken for detail in roll.details)
    return {"skill": shorten(skill or "Skill", MAX_NAME), "skill_per": per}


def rolled_skill(roll: Node, build: BuildView) -> str:
    """The skill or characteristic that a roll's words name, or failing that the one Power skill."""
    skills = [item for item in build.items if item.category == "skill" and "LEVELS" not in item.kind]
    names = [*map(skill_name, skills), *PRIMARIES]
    for text in (roll.text("ROLLALIAS"), roll.comments, roll.subject, roll.bought.option_label):
        if wanted := words(text) - {"roll", "skill"}:
            same = (name for name in names if wanted == words(name))
            near = (name for name in names if wanted <= words(name) or frozenset() < words(name) <= wanted)
            if found := next(same, "") or next(near, ""):
                return found
    powers = build.all_of("POWERSKILL")
    return skill_name(powers[0]) if len(powers) == 1 and not roll.option.startswith("CHAR") else ""


def _side_effect(item: Item) -> Fields:
    """The table says when it happens. Unless it is plain damage, it is the GM's to apply, and is noted."""
    effect = item.find("SIDEEFFECTS")
    if not effect or effect.explained:
        return {}
    said = _own_words(effect)
    damage = re.fullmatch(r"(?:takes? )?([1-9][0-9]?)d6 (?:normal )?damage\W*", said, re.I)
    always = bool(effect.take("ALWAYSOCCURS"))
    effect.taken = effect.explained = bool(damage) and all(detail.taken for detail in effect.details)
    explain_standing_effect(item)
    usual = 0 if said else _SIDE_EFFECT_DICE.get(effect.option, 0)
    return {
        "side_effect": shorten(said or effect.option_text or "Side Effects", 300),
        "side_effect_dice": int(damage[1]) if damage else usual,
        "side_effect_hurts": effect.taken,
        "side_effect_always": always,
    }


def is_standing_effect(item: Item) -> bool:
    """A Minor Side Effect that is always there and names no harm only describes its owner."""
    effect = item.find("SIDEEFFECTS")
    if not effect or effect.option != "MINOR" or [each.kind for each in effect.details] != ["ALWAYSOCCURS"]:
        return False
    lasting = (
        "persistent" in item.priced.traits or item.category == "characteristic" or item.find("PERSISTENT")
    )
    said = _own_words(effect)
    return bool(lasting and said) and not (
        item.priced.end or READS_AS_A_RULE.search(said) or _HARMS.search(said)
    )


def explain_standing_effect(item: Item) -> None:
    if is_standing_effect(item):
        item.explain("SIDEEFFECTS")


def take_side_ocv(item: Item) -> int:
    """A weapon's standing penalty, which is written as a Side Effect that always occurs."""
    effect = item.find("SIDEEFFECTS")
    found = effect and re.fullmatch(r"[-−]([0-9]{1,2}) ?OCV", _own_words(effect), re.I)
    if not effect or not found or [detail.kind for detail in effect.details] != ["ALWAYSOCCURS"]:
        return 0
    effect.explained = True
    return -int(found[1])


def _own_words(effect: Node) -> str:
    return "; ".join(effect.remarks) or effect.alias.removeprefix("Side Effects").strip()
