"""Powers that do damage or attack the mind."""

import re
from collections.abc import Iterator

from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.deriving import limitations, reach, upkeep
from herotable.rulebooks.hero.building.deriving.items import Item, Node, shorten
from herotable.rulebooks.hero.building.deriving.names import words
from herotable.rulebooks.hero.building.deriving.switches import sustained_power
from herotable.rulebooks.hero.building.deriving.view import BuildView, Fields, Found, Reader
from herotable.rulebooks.hero.building.prices import first_number
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import Against, Attack, AttackEffect
from herotable.rulebooks.hero.character.powers import AimedEntry, PowerEntry
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, Dice

EFFECTS: dict[str, AttackEffect] = {
    "ENERGYBLAST": "normal",
    "HANDTOHANDATTACK": "normal",
    "HKA": "killing",
    "RKA": "killing",
    "EGOATTACK": "mental blast",
    "MINDCONTROL": "mind control",
    "MENTALILLUSIONS": "mental illusions",
    "TELEPATHY": "telepathy",
    "MINDSCAN": "mind scan",
}
AIMED = (
    *EFFECTS, "MANEUVER", "DISPEL", "DRAIN", "ENTANGLE", "FLASH", "SUPPRESS", "TELEKINESIS", "TRANSFER",
    "TRANSFORM",
)  # fmt: skip
SHIELDS = ("DISPEL", "DRAIN", "ENTANGLE", "FLASH", "MINDCONTROL", "MENTALILLUSIONS", "TRANSFER", "TRANSFORM")
"""What can be a Damage Shield without doing damage."""
_EFFECT = " (effect)"
_PAID_BY_THE_SHIELD = {"note": "", "framework": "", "area": "", "end": 0, "charges": 0}
_THROWN = " (thrown)"
_MISSILES = {"thrown": {"thrown"}, "arrows": {"arrow", "archery"}, "bullets": {"bullet", "gun", "firearm"}}
_ORDINARY_MINDS = ("", "human", "human class of minds")


def read_attack(item: Item, build: BuildView) -> Iterator[Attack | PowerEntry]:
    dice = upkeep.take_dice(item)
    if dice.empty:
        return
    item.take("HANDTOHANDATTACK")
    physical = "damage" in item.priced.traits
    if item.find("DAMAGESHIELD") and (physical or item.kind == "EGOATTACK"):
        yield _damage_shield(item, build, dice)
        return
    fields: Fields = {
        "dice": str(dice),
        "effect": EFFECTS[item.kind],
        "advantages": float(item.priced.damage_advantages),
        "armor_piercing": (piercing := item.take_levels("ARMORPIERCING", 1)) > 0,
        "more_piercing": max(0, piercing - 1),
        "reduced_negation": item.take_levels("REDUCEDNEGATION"),
        "penetrating": item.take_one_level("PENETRATING"),
        **item.flags(constant="CONTINUOUS", uncontrolled="UNCONTROLLED"),
        "one_defense": bool((over_time := item.find("DAMAGEOVERTIME")) and over_time.take("ONEDEFENSE")),
    }
    if physical:
        fields["ranged"] = reach.take_ranged(item)
        fields |= _strength(item, build) | _damage(item)
        if (hands := item.find("REQUIREDHANDS")) and fields.get("str_minimum"):
            hands.taken = hands.option in ("ONE", "ONEANDAHALF")
    elif item.kind == "EGOATTACK":
        fields["knockback"] = _knockback(item, stun_only=True) if item.find("DOESKB") else "normal"
    else:
        fields["cumulative"] = take_cumulative(item, dice)
    if not physical and item.subject.lower() not in _ORDINARY_MINDS:
        item.left.append(f"minds: {item.subject}")
    attack = item.entry(Attack, **fields, **take_aimed(item, build, constant=bool(fields["constant"])))
    if thrown := thrown_name(item):
        yield attack.but(ranged=False, max_range=0)
        yield attack.but(name=thrown)
    else:
        yield attack


def aimed_power(item: Item, build: BuildView, kind: str, /, **own: object) -> PowerEntry:
    """An entry of this kind. Telekinesis is constant only in its grip, which has rules of its own."""
    ranged = reach.take_ranged(item)
    constant = bool(own.get("maintained")) or ("constant" in item.priced.traits and kind != "telekinesis")
    if "dice" in own and not constant:
        own |= item.flags(continuous="CONTINUOUS", uncontrolled="UNCONTROLLED")
    shared = take_aimed(item, build, constant=constant or bool(own.get("continuous")), rolled="dice" in own)
    area = shared["area"] or own.get("area", "")
    return item.entry(PowerEntry.kinds()[kind], **shared | own | {"ranged": ranged, "area": area})


def read_as_shield(item: Item, build: BuildView, reader: Reader) -> Iterator[Found]:
    """A Damage Shield that does no damage is a shield with no dice, and a power that is Linked to it."""
    _take_shield(item)
    for found in reader(item, build):
        if not isinstance(found, AimedEntry | Attack):
            yield found
            continue
        if (area := item.find("AOE", "EXPLOSION")) and area.option != "SURFACE":
            area.taken = False
        shield = sustained_power(item, build, "damage shield", dice="0d6")
        steady = {"continuous" if isinstance(found, AimedEntry) else "constant": False}
        name = shorten(shield.name, MAX_NAME - len(_EFFECT)) + _EFFECT
        yield shield
        yield found.but(name=name, limits={"linked_to": shield.name}, **_PAID_BY_THE_SHIELD, **steady)


def _take_shield(item: Item) -> None:
    for implied in ("DAMAGESHIELD", "CONTINUOUS", "NORANGE"):
        item.take(implied)
    item.take_option("AOE", "SURFACE")


def _damage_shield(item: Item, build: BuildView, dice: Dice) -> PowerEntry:
    _take_shield(item)
    fields: Fields = {
        "dice": str(dice),
        "effect": EFFECTS[item.kind],
        "defense": "mental" if item.kind == "EGOATTACK" else _alternative_defense(item) or _defense(item),
        "armor_piercing": item.take_one_level("ARMORPIERCING"),
        "penetrating": item.take_one_level("PENETRATING"),
        "special_effect": special_effect(item),
    }
    return sustained_power(item, build, "damage shield", **fields)


def _defense(item: Item) -> str:
    chosen = item.subject.upper()
    return chosen if chosen in ("PD", "ED") else "ED" if item.kind == "ENERGYBLAST" else "PD"


def take_cumulative(item: Item, dice: Dice) -> int:
    """The most that its rolls add up to: the dice's maximum, doubled for each level."""
    cumulative = item.take("CUMULATIVE")
    return min(MAX_VALUE, dice.highest << min(max(cumulative.levels, 0), 14)) if cumulative else 0


def take_aimed(item: Item, build: BuildView, *, constant: bool = False, rolled: bool = True) -> Fields:
    """The fields of all that goes down the attack path. It writes the note, so it follows every `take`."""
    fields = {
        "end": upkeep.take_end(item, build) if item.priced.has_price else None,
        "ocv": limitations.take_side_ocv(item),
        "charges": upkeep.take_charges(item),
        "clips": upkeep.take_spare_clips(item),
        "special_effect": special_effect(item),
        "missile": _missile(item),
        **reach.take_reach(item, build),
    }
    if rolled:
        item.taken = item.says("USESTANDARDEFFECT")
        fields |= {"autofire": take_shots(item), "standard_effect": item.taken, **_over_time(item)}
    limits = {"linked_to": _goes_with(item, build), "lasts": constant and limitations.take_continuing(item)}
    if hands := item.find("REQUIREDHANDS"):
        limits["hand_and_a_half"] = hands.taken and hands.option == "ONEANDAHALF"
    return fields | limitations.take_power(item, build, aimed=True, **limits)


def _missile(item: Item) -> str:
    """What Deflection takes it for. Its special effect may say, and its name never does."""
    if reach.thrown(item):
        return "thrown"
    said = words(special_effect(item))
    return next((kind for kind, its in _MISSILES.items() if said & its), "usual")


def _goes_with(item: Item, build: BuildView) -> str:
    """The attack that this is Linked to, or the leading one of its compound power."""
    if linked := item.find("LINKED"):
        others = (other for other in build.items if other is not item and other.kind in AIMED)
        if main := next((other for other in others if _is_named_by(linked, other)), None):
            linked.taken = True
            return main.name
    # The sheet lists damage before other powers, so damage keeps the name that the parts share.
    parts = sorted(aimed_parts(item, build), key=lambda part: part.kind not in EFFECTS)
    return parts[0].name if parts and parts[0] is not item and item.kind in AIMED else ""


def _is_named_by(linked: Node, other: Item) -> bool:
    if id := linked.text("LINKED_ID"):
        return other.text("ID") == id
    return other.name.casefold() == linked.subject.casefold()


def _over_time(item: Item) -> Fields:
    over_time = item.find("DAMAGEOVERTIME")
    if not over_time:
        return {}
    rolls, between = over_time.find("INCREMENTS"), over_time.find("TIMEBETWEEN")
    count = rolls and first_number(rolls.option_text or rolls.option)
    if not (rolls and count and between and 0 < (interval := limitations.segments(between)) <= MAX_VALUE):
        return {}
    over_time.taken = rolls.taken = between.taken = True
    return {"increments": count, "interval": interval}


def aimed_parts(item: Item, build: BuildView) -> list[Item]:
    """The attacks in the compound power that this item is part of."""
    whole = item.whole_power and item.outermost
    return [part for part in build.items if part.outermost is whole and part.kind in AIMED] if whole else []


def thrown_name(item: Item) -> str:
    """A weapon that can be wielded or thrown is two attacks. This names the second, if there is one."""
    if "strength" in item.priced.traits and reach.thrown(item) and not item.find("CHARGES"):
        return shorten(item.name, MAX_NAME - len(_THROWN)) + _THROWN
    return ""


def _strength(item: Item, build: BuildView) -> Fields:
    stock = item.find("STRMINIMUM")
    adds = "strength" in item.priced.traits and not item.take("NOSTRBONUS")
    adds = not (stock and stock.take("CANNOTADD")) and adds
    for minimum in item.modifiers:
        if minimum is stock:
            # The label is the number, or still the price band (6-14), of which the lowest is used.
            text = minimum.option_text or minimum.option
            if not (numbers := [int(number) for number in re.findall("[0-9]{1,4}", text)]):
                continue
            spare = [build.bought()["STR"] - number for number in numbers]
            same = len({each // CLASS_POINTS if adds and item.kind == "HKA" else each for each in spare}) == 1
            minimum.taken = text.isdecimal() or (
                len(numbers) > 1 and (same or (not adds and min(spare) >= 0))
            )
            return {"adds_str": adds, "str_minimum": numbers[0]}
        if least := limitations.typed_minimum(minimum):
            minimum.taken = minimum.explained = True
            return {"adds_str": adds, "str_minimum": least}
    return {"adds_str": adds}


def _damage(item: Item) -> Fields:
    alternative = _alternative_defense(item)
    stun_only = bool(item.take("STUNONLY")) or (alternative is not None and not item.take("DOESBODY"))
    more, less = (item.take_levels(f"{change}STUNMULTIPLIER", 1) for change in ("INCREASED", "DECREASED"))
    return {
        "defense": alternative or _defense(item),
        "resistant_only": _take_named_defense(item),
        "stun_only": stun_only,
        "knockback": _knockback(item, stun_only=stun_only),
        "stun_multiplier": more - less,
    }


def _alternative_defense(item: Item) -> Against | None:
    """The modifier stays in the note, which is where its defense is named in full."""
    modifier = item.find("NND") or item.find("AVAD", "AVLD")
    if not modifier:
        by_ego = item.find("BOECV")
        return "mental" if by_ego and by_ego.option == "MENTAL" else None
    if modifier.kind == "NND" or modifier.find("NND"):
        return "none"
    said = " ".join((modifier.subject, modifier.option_text, *modifier.remarks)).lower()
    named: dict[str, Against] = {"mental def": "mental", "power def": "power", "flash def": "flash"}
    return next((against for phrase, against in named.items() if phrase in said), "none")


def _take_named_defense(item: Item) -> bool:
    """An alternate defense whose words are just its name needs no note. True if it has to be resistant."""
    modifier = item.find("AVAD", "AVLD")
    found = modifier and re.fullmatch(r"(resistant )?(mental|power) def(en[sc]e)?", modifier.subject, re.I)
    if not modifier or not found or _alternative_defense(item) == "none":
        return False
    modifier.taken = True
    return bool(found[1])


def _knockback(item: Item, *, stun_only: bool) -> str:
    if item.take("NOKB") or (stun_only and not item.take("DOESKB")):
        return "none"
    return (
        "double" if item.take_unless("DOUBLEKB", "ONEANDAHALFTIMES") else "always" if stun_only else "normal"
    )


def take_shots(item: Item) -> int:
    autofire = item.find("AUTOFIRE")
    shots = autofire and first_number(autofire.option_text)
    if not autofire or not shots:
        return 1
    autofire.taken = True
    autofire.take("ODDPOWER")
    return shots


def special_effect(item: Item) -> str:
    holders: tuple[Node | None, ...] = (item, item.whole_power, item.group)
    named = (holder.text("SFX") for holder in holders if holder)
    return shorten(next((effect for effect in named if effect not in ("", "Default")), ""), MAX_NAME)
