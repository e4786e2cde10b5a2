"""Armor, force fields and the other powers that protect, and Vulnerabilities."""

import re
from collections.abc import Iterator

from herotable.engine.errors import Malformed
from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving.items import Item, shorten
from herotable.rulebooks.hero.building.deriving.limitations import condition
from herotable.rulebooks.hero.building.deriving.powers.senses import group_of
from herotable.rulebooks.hero.building.deriving.switches import switching
from herotable.rulebooks.hero.building.deriving.view import BuildView, Fields
from herotable.rulebooks.hero.building.prices import first_number
from herotable.rulebooks.hero.character.characteristics import share
from herotable.rulebooks.hero.character.entries import Defense, Vulnerability, parse_locations

_PARTS = {
    "pd": "PDLEVELS",
    "ed": "EDLEVELS",
    "mental": "MDLEVELS",
    "power": "POWDLEVELS",
    "flash": "FDLEVELS",
}
_SINGLE = {
    "MENTALDEFENSE": "mental",
    "POWERDEFENSE": "power",
    "FLASHDEFENSE": "flash",
    "PD": "pd",
    "ED": "ed",
}
_TOUGHENING = ("RESISTANT", "HARDENED", "IMPENETRABLE")
_KINDS_OF_DAMAGE = ("physical", "energy", "mental")

_ROLLS = ("ACTIVATIONROLL", "REQUIRESASKILLROLL")

_AGAINST = r"(?:\w+ )?(?:against|vs\b\.?|versus) ?([^;.()]+)"
_ONLY_AGAINST = re.compile(rf"\bonly {_AGAINST}", re.I)
_NOT_AGAINST = re.compile(rf"(?:\bnot|n't) {_AGAINST}", re.I)
# Such a defense is switched by hand, since no attack's special effect would ever name these.
_NO_SPECIAL_EFFECT = re.compile(
    r"\b(limited type|common|uncommon|rare|killing|normal|ranged|hth|melee|stun|body|front|behind|aware)\b",
    re.I,
)

_SPAN = r"[0-9]{1,2}(?: ?[-–] ?[0-9]{1,2})?"
_LOCATIONS = re.compile(rf"\bloc(?:ation)?s?\b[.: ]*({_SPAN}(?:(?:,? and |[,&/ ]+){_SPAN}){{0,15}})", re.I)


def read_armor(item: Item, build: BuildView) -> Iterator[Defense]:
    """Armor, Force Field, Resistant Protection and Damage Resistance. Their `LEVELS` is only a sum."""
    points = {field: item.whole(attribute) for field, attribute in _PARTS.items()}
    group = "sight"
    if flash := item.take("FLASHDEFENSE"):
        points["flash"] += flash.levels
        group = group_of(flash.option) or group
    if any(points.values()):
        yield _defense(item, build, **points, flash_group=group, converts=item.kind == "DAMAGERESISTANCE")


def read_hull(item: Item, build: BuildView) -> Iterator[Defense]:
    """A 5e vehicle's DEF, bought as a power."""
    if item.levels > 0:
        yield _defense(item, build, pd=item.levels, ed=item.levels)


def read_combat_luck(item: Item, build: BuildView) -> Iterator[Defense]:
    points = 3 * max(item.levels, 1)
    gives = {"pd": points, "ed": points, "hardened": True, "impenetrable": build.edition == 6}
    gives["more_hardened"] = item.take_levels("HARDENED", 1)
    item.left.append("switch it off when caught unawares")
    yield _defense(item, build, **gives)


def read_single_defense(item: Item, build: BuildView) -> Iterator[Defense]:
    """Mental, Power or Flash Defense, or PD or ED bought as a power."""
    field, points = _SINGLE[item.kind], item.levels
    if item.kind == "MENTALDEFENSE" and build.edition == 5 and item is build.all_of(item.kind)[0]:
        points += share(build.bought()["EGO"], 5)
    resistant = item.take("RESISTANT") is not None
    if points > 0:
        group = group_of(item.option)
        if item.option_text and not group:
            item.left.append(f"protects: {item.option_text}")
        yield _defense(item, build, **{field: points}, flash_group=group or "sight", resistant=resistant)
    if item.kind in ("PD", "ED") and item.says("ADD_MODIFIERS_TO_BASE"):
        yield from read_toughened(item, build)


def read_toughened(item: Item, build: BuildView) -> Iterator[Defense]:
    """Resistant or Hardened, put on the character's own PD or ED."""
    if item.find(*_TOUGHENING) and (own := _toughened(item, build)):
        resistant = item.take("RESISTANT") is not None
        yield _defense(item, build, **own, converts=True, resistant=resistant).but(end=0)


def _toughened(item: Item, build: BuildView) -> dict[str, int]:
    """A Naked Advantage is on “15 PD/10 ED”, or else its points are shared among those that it names."""
    if item.kind in ("PD", "ED"):
        return {item.kind.lower(): build.bought()[item.kind]}
    named = re.findall(r"(?:\b([0-9]{1,3}) ?|\b)([PE]D)\b", item.subject.upper())
    return {kind.lower(): int(points or item.levels // len(named)) for points, kind in named}


def read_reduction(item: Item, build: BuildView) -> Iterator[Defense]:
    kind = item.subject.lower()
    percent = first_number(item.option) or first_number(item.option_text)
    if kind in _KINDS_OF_DAMAGE and percent in (25, 50, 75, 100):
        resistant = "RESISTANT" in item.option or kind == "mental"
        yield _defense(item, build, **{f"{kind}_reduction": percent}, resistant=resistant)


def read_negation(item: Item, build: BuildView) -> Iterator[Defense]:
    adders = {kind: item.take(kind.upper()) for kind in _KINDS_OF_DAMAGE}
    classes = {f"{kind}_negation": adder.levels for kind, adder in adders.items() if adder}
    if any(classes.values()):
        yield _defense(item, build, **classes)


def read_knockback_resistance(item: Item, build: BuildView) -> Iterator[Defense]:
    if item.levels > 0:
        yield _defense(item, build, knockback_resistance=item.levels * build.metres, resistant=False)


def _defense(item: Item, build: BuildView, /, **gives: object) -> Defense:
    fields: Fields = {
        "hardened": (hardened := item.take_levels("HARDENED", 1)) > 0,
        "more_hardened": max(0, hardened - 1),
        "impenetrable": item.take_one_level("IMPENETRABLE"),
        "locations": _locations(item),
        **_conditions(item),
    }
    fields |= gives | switching(item, build)
    if any(roll.explained and roll.kind in _ROLLS and roll.option.isdecimal() for roll in item.modifiers):
        fields["activation"] = 0  # The roll only stood for the locations, in games without them.
    return item.entry(Defense, **fields)


def _conditions(item: Item) -> Fields:
    """The special effects that it counts against, or does not."""
    holders = (*item.modifiers, item)
    for field, pattern in (("only_against", _ONLY_AGAINST), ("not_against", _NOT_AGAINST)):
        for holder in holders:
            for text in (*holder.texts(), holder.own_name):
                if (found := pattern.search(text)) and not _NO_SPECIAL_EFFECT.search(found[1]):
                    holder.explained = True
                    return {field: shorten(found[1].strip(), MAX_NAME)}
    limited = item.find("ONLYAGAINSTLIMITEDTYPE")
    named = limited and (limited.comments or limited.subject or limited.option_text)
    if limited and named and not _NO_SPECIAL_EFFECT.search(named):
        limited.explained = True
        return {"only_against": shorten(named, MAX_NAME)}
    # Words that are not plainly a place or a time may still be one, so they stay in the note.
    conditional = item.find("CONDITIONALPOWER")
    return (
        {"not_against": shorten(conditional.comments, MAX_NAME)}
        if conditional and not condition(conditional)
        else {}
    )


def _locations(item: Item) -> str:
    """Coverage is only ever free text. What the author typed comes before a stock label."""
    typed = [(holder, text) for holder in (*item.modifiers, item, item.outermost) for text in holder.remarks]
    labels = [(modifier, modifier.heading()) for modifier in item.modifiers]
    for holder, text in (*typed, *labels, (None, item.name)):
        if found := _LOCATIONS.search(text):
            locations = ", ".join(re.findall(_SPAN, found[1]))
            try:
                parse_locations(locations)
            except Malformed:
                continue
            if len(locations) <= MAX_NAME:
                if holder and not re.search(r"[0-9]|\bonly\b", text.replace(found[0], ""), re.I):
                    holder.explained = True
                return locations
    return ""


def read_vulnerability(item: Item, build: BuildView) -> Iterator[Vulnerability]:
    item.take("ATTACK")  # How common the attack is changes only the price.
    times = {}
    for multiplier in item.modifiers:
        if found := re.fullmatch("(HALF|TWICE)(STUN|BODY)", multiplier.option):
            multiplier.taken = True
            times[found[2].lower()] = 1.5 if found[1] == "HALF" else 2.0
    # A multiplier of effect, as of a Drain, is the GM's to apply. With none given, it is 1½ times STUN.
    if item.subject and (times or not item.find("MULTIPLIER")):
        name = shorten(item.subject.removeprefix("from "), MAX_NAME)
        stun = times.get("stun", 1 if times else 1.5)
        yield item.entry(Vulnerability, name=name, stun=stun, body=times.get("body", 1), note=item.note())
