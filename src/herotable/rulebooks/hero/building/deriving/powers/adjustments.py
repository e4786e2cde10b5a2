"""Aid, Drain, Healing and the other powers that change a characteristic or a power."""

import re
from collections.abc import Iterator

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving import upkeep
from herotable.rulebooks.hero.building.deriving.items import Item, Node, shorten
from herotable.rulebooks.hero.building.deriving.limitations import segments
from herotable.rulebooks.hero.building.deriving.powers.attacks import aimed_power, take_cumulative
from herotable.rulebooks.hero.building.deriving.switches import sustained_power
from herotable.rulebooks.hero.building.deriving.view import BuildView, Fields, Found
from herotable.rulebooks.hero.catalogue import catalogue
from herotable.rulebooks.hero.character.characteristics import CHARACTERISTICS, MAX_VALUE

TURN = 12
_MOST_ABILITIES = 30


def read_aid(item: Item, build: BuildView) -> Iterator[Found]:
    """Aid, or 5e's Succor."""
    yield from _adjusting(item, build, "aid", **_lasting(item), self_only=_self_only(item), **_cap(item))


def read_drain(item: Item, build: BuildView) -> Iterator[Found]:
    """Drain, or 5e's Suppress."""
    yield from _adjusting(item, build, "drain", **_lasting(item))


def _lasting(item: Item) -> Fields:
    return {
        "maintained": "constant" in item.priced.traits or upkeep.take_maintained(item),
        "fades": _fades(item),
    }


def read_transfer(item: Item, build: BuildView) -> Iterator[Found]:
    taken, *given = re.split(r"-+>|→|\bto\b", item.subject, maxsplit=1, flags=re.I)
    if to := _abilities(given[0] if given else taken):
        fades = {"fades": _fades(item), "gain_fades": _fades(item, "DELAYEDRETURNRATE2")}
        yield from _adjusting(item, build, "transfer", taken, to=to, **fades, **_cap(item))


def read_dispel(item: Item, build: BuildView) -> Iterator[Found]:
    yield from _adjusting(item, build, "dispel", cumulative=take_cumulative(item, upkeep.take_dice(item)))


def read_healing(item: Item, build: BuildView) -> Iterator[Found]:
    if period := item.take("REGENEXTRATIME"):
        item.take("SELFONLY")
        yield from read_regeneration(item, build, period)
        return
    sooner, simplified = item.take("DECREASEDREUSE"), "simplified" in item.subject.lower()
    fields: Fields = {"simplified": simplified, "reuse": min(segments(sooner), 10**6) if sooner else 0}
    text = "BODY" if simplified else item.subject or "BODY"
    yield from _adjusting(item, build, "healing", text, **fields, self_only=_self_only(item))


def read_regeneration(item: Item, build: BuildView, period: Node | None = None) -> Iterator[Found]:
    if item.levels > 0 and (time := segments(period or item)):
        yield sustained_power(item, build, "regeneration", body=item.levels, turns=max(1, time // TURN))


def read_absorption(item: Item, build: BuildView) -> Iterator[Found]:
    dice = upkeep.take_dice(item)
    if not dice.empty and (affects := _abilities(item.subject)):
        fields: Fields = {
            "against": "ED" if item.option == "ENERGY" else "PD",
            "affects": affects,
            "fades": _fades(item),
        }
        if build.edition == 5:
            fields |= {"dice": str(dice), "body": 0, **_cap(item)}
        else:  # Each level doubles a cap of twice the BODY.
            times = 1 << min(item.take_levels("INCREASEDMAX", 1), 14)
            fields |= {"body": item.levels, "extra_max": min(MAX_VALUE, 2 * item.levels * (times - 1))}
        if len(affects) > 1:
            item.take("EXPANDEDEFFECT")
        yield sustained_power(item, build, "absorption", **fields)


def _adjusting(
    item: Item, build: BuildView, kind: str, text: str = "", /, **fields: object
) -> Iterator[Found]:
    dice, affects = upkeep.take_dice(item), _abilities(text or item.subject)
    together = bool(item.find("EXPANDEDEFFECT"))
    if variable := item.find("VARIABLEEFFECT"):
        together |= build.edition == 5 and variable.option not in ("ONE", "SINGLE", "ANY")
        listed = [word for word in re.findall(r"[A-Z]+", variable.option_text) if word in CHARACTERISTICS]
        affects = list(dict.fromkeys((*affects, *listed)))[:_MOST_ABILITIES]
    if len(affects) > 1:  # Otherwise the file does not say what else it can affect.
        item.take("EXPANDEDEFFECT")
        item.explain("VARIABLEEFFECT")
    if affects:
        fields |= {"affects": affects, "one_at_a_time": len(affects) > 1 and not together}
    if not dice.empty and (affects or kind == "dispel"):
        yield aimed_power(item, build, kind, dice=str(dice), **fields)


def _abilities(text: str) -> list[str]:
    """What `DEX, STR and Running` names. Anything but a characteristic is a power or a special effect."""
    names = (name.strip() for name in re.split(r"[,;&+]|\band\b|\bor\b", text, flags=re.I))
    return list(dict.fromkeys(map(_ability, filter(None, names))))[:_MOST_ABILITIES]


def _ability(name: str) -> str:
    if name.upper() in CHARACTERISTICS:
        return name.upper()
    power = catalogue(6).abilities.get(name)  # Foundry's users name a power by its XMLID.
    return power.name if power else shorten(name, MAX_NAME)


def _fades(item: Item, kind: str = "DELAYEDRETURNRATE") -> int:
    """The Turns for each 5 points."""
    rate = item.find(kind)
    if not rate:
        return 1
    rate.taken = bool(time := segments(rate))
    return max(1, time // TURN)


def _cap(item: Item) -> Fields:
    return {"extra_max": min(item.take_levels("INCREASEDMAX"), MAX_VALUE)}


def _self_only(item: Item) -> bool:
    """People also write it as a limitation of their own."""
    found = [each for each in item.modifiers if each.kind == "SELFONLY" or each.alias.lower() == "self only"]
    for each in found:
        each.taken = True
    return bool(found)
