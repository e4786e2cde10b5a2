"""The powers on a HERO sheet: attacks, defenses, boosts, and those that are left to the GM."""

import re
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, cast

from pydantic import AfterValidator, Field

from herotable.engine.errors import Malformed
from herotable.engine.models import MAX_NAME, Model
from herotable.rulebooks.hero.character.adjustments import price
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE, Characteristic, Reach
from herotable.rulebooks.hero.character.limits import NO_LIMITS, Limits
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, Dice, parse_dice

if TYPE_CHECKING:
    from herotable.rulebooks.hero.character.powers import AimedEntry

MAX_LEVELS = 200
MAX_ENTRIES = 1000
EVERY_LOCATION = frozenset(range(3, 19))

AttackEffect = Literal[
    "normal", "killing", "mental blast", "mind control", "telepathy", "mental illusions", "mind scan"
]
Against = Literal["PD", "ED", "mental", "power", "flash", "none"]
SenseGroup = Literal["sight", "hearing", "smell", "touch", "radio", "mental"]
Reduction = Literal[0, 25, 50, 75, 100]
_ATTACKS = {
    ("normal", False): ("Blast", "Energy Blast", "EB"),
    ("normal", True): ("Hand-To-Hand Attack", "Hand Attack", "HA"),
    ("killing", False): ("Killing Attack", "Ranged Killing Attack", "RKA"),
    ("killing", True): ("Killing Attack", "Hand-To-Hand Killing Attack", "HKA"),
    ("mental blast", False): ("Mental Blast", "Ego Attack"),
}
"""Their names, by their effect and whether they add STR."""
_NEGATIONS = ("physical_negation", "energy_negation", "mental_negation")


def rare(default: object, title: str, description: str | None = None, **bounds: Any) -> Any:
    """A field that most characters leave alone, which forms tuck away."""
    return Field(default, title=title, description=description, json_schema_extra={"folded": True}, **bounds)


def amount(title: str, description: str | None = None, most: int = MAX_VALUE) -> Any:
    """A rare count, from 0 up."""
    return rare(0, title, description, ge=0, le=most)


def named(default: str) -> Any:
    """A new row in a form is valid at once, so the totals stay in view while it is filled in."""
    return Field(default, min_length=1, max_length=MAX_NAME, title="Name")


def _spelled(dice: str) -> str:
    return str(parse_dice(dice))


def _spelled_if_any(dice: str) -> str:
    return dice and _spelled(dice)


def parse_locations(text: str) -> frozenset[int]:
    """The location rolls that `9-13, 15` names. No text means all of them."""
    covered: set[int] = set()
    for span in re.findall(r"[^\s,;]+", re.sub(r"\s*[-–−]\s*", "-", text)):
        match = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", span)
        if not match or not 3 <= int(match[1]) <= int(match[2] or match[1]) <= 18:
            raise Malformed(f"“{span[:20]}” is not a hit location. Give rolls from 3 to 18, like 3-5, 9-13.")
        covered.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return frozenset(covered) or EVERY_LOCATION


def _checked_locations(text: str) -> str:
    parse_locations(text)
    return text


class Ability(Model):
    name: str = named("Power")
    note: str = rare("", "Note", "What the GM must apply by hand, such as a limitation.")


class Power(Ability):
    sized: ClassVar[tuple[str, ...]] = ()
    """The fields that an Aid or a Drain changes. With none, it works until it is all Drained."""

    framework: str = Field(
        "",
        max_length=MAX_NAME,
        title="Framework",
        description="The Multipower or pool that it is a slot of.",
        json_schema_extra={"folded": True, "suggests": "frameworks"},
    )
    active_points: int = amount("Active points", "If 0, they are figured from its size.")
    limits: Limits | None = rare(None, "Limitations")
    charges: int = amount("Charges", "0 if it has no limit.")
    activation: int = amount("Activation roll", "It works on 3d6 at or under this. 0 if it always does.", 18)
    bought_as: str = rare(
        "",
        "Bought as",
        "For Aids and Drains, if its fields do not tell. Such as Growth.",
        max_length=MAX_NAME,
    )

    @cached_property
    def limited(self) -> Limits:
        return self.limits or NO_LIMITS

    @property
    def points(self) -> int:
        """Its active points."""
        return self.active_points or min(MAX_VALUE, self.figured_points)

    @property
    def figured_points(self) -> int:
        return 10 * self.end_cost

    @property
    def end_cost(self) -> int:
        """For one use, or for one Phase of a power that stays on."""
        return 0

    @property
    def known_as(self) -> tuple[str, ...]:
        """What the game calls it, whatever its owner does."""
        return ()

    def resized(self, share: Fraction) -> Self:
        """The power with this share of its points added, or taken away. Only whole units count."""
        sizes = {name: getattr(self, name) + int(getattr(self, name) * share) for name in self.sized}
        return cast("Self", self.model_construct(**self._fields() | sizes))


class PaidPower(Power):
    """One whose END is given, and not figured."""

    end: int = amount("END")

    @property
    def end_cost(self) -> int:
        return self.end


class Switchable(PaidPower):
    """Entries with one name are one power, and switch together. Switching it on spends a charge."""

    defends: ClassVar[bool] = False
    """Its owner can abort to switching it on."""

    switch: Literal["always", "on", "off"] = rare(
        "always", "Switch", "“On” or “Off” is how it starts; it can be switched in play."
    )
    end: int = amount("END a Phase", "Paid while it is on.")
    persistent: bool | None = rare(
        None, "Persistent", "If blank, it drops when Stunned only if it costs END."
    )

    @property
    def drops(self) -> bool:
        """Whether it stops when its owner is Stunned or knocked out."""
        lasting = self.persistent if self.persistent is not None else not self.end
        return self.switch != "always" and not lasting and not self.limited.lasts


class Reaching(Power):
    """What all that goes down the attack path has: how it is aimed and paid for, and how long it goes on."""

    end: int | None = rare(
        None, "END", "Without STR. If blank, a tenth of its active points.", ge=0, le=MAX_VALUE
    )
    clips: int = amount("Spare clips")
    ocv: int = rare(0, "OCV bonus", ge=-MAX_LEVELS, le=MAX_LEVELS)
    area: str = rare("", "Area", "Such as “8 m radius”. Blank for one target.", max_length=MAX_NAME)
    max_range: int = rare(0, "Maximum range (m)", "0 is figured, and −1 is line of sight.", ge=-1, le=10**7)
    no_range_modifier: bool = rare(False, "No range modifier")
    affects_desolid: bool = rare(False, "Affects Desolidified")
    affects_physical: bool = rare(False, "Affects the physical world")
    indirect: bool = rare(False, "Indirect")
    mental_cv: bool = rare(False, "Aimed with OMCV", "Mental effects always are.")
    target_cv: Literal["usual", "DCV", "DMCV"] = rare("usual", "Aimed against")
    special_effect: str = rare(
        "", "Special effect", "Such as fire, for Vulnerabilities.", max_length=MAX_NAME
    )
    missile: Literal["usual", "thrown", "arrows", "bullets", "other"] = rare(
        "usual", "Deflected as", "Usually thrown if it adds STR, bullets if it is against PD, and else other."
    )

    @cached_property
    def end_cost(self) -> int:
        """For one use (one shot of autofire), without STR."""
        if self.end is not None:
            return self.end
        return 0 if self.charges else end_for(self.points)


class Rolling(Reaching):
    """One that has dice to roll, once or again and again."""

    autofire: int = rare(1, "Autofire shots", ge=1, le=MAX_LEVELS)
    uncontrolled: bool = rare(False, "Uncontrolled")
    increments: int = amount("Damage Over Time: rolls", most=256)
    interval: int = amount("Damage Over Time: Segments apart")
    standard_effect: bool = rare(False, "Standard Effect", "Each die is 3, and 1 BODY.")
    advantages: float = rare(
        0, "Damage advantages", "Their total, such as 0.5. Added damage is prorated by it.", ge=0, le=100
    )


class Attack(Rolling):
    name: str = named("Attack")
    dice: Annotated[str, AfterValidator(_spelled)] = Field(
        "1d6", title="Dice", description="Without STR: 8d6, 2.5d6, 1d6+1."
    )
    effect: AttackEffect = Field("normal", title="Effect")
    defense: Against = Field("PD", title="Against", description="“None” is No Normal Defense.")
    ranged: bool = Field(False, title="Ranged")
    adds_str: bool | None = rare(None, "Adds STR", "If blank, close attacks add it and ranged ones do not.")
    str_minimum: int = amount("STR Minimum", "Only STR above this adds damage.")
    armor_piercing: bool = rare(False, "Armor Piercing")
    more_piercing: int = amount(
        "Further levels of Armor Piercing", "Each cancels one of Hardened.", MAX_LEVELS
    )
    penetrating: bool = rare(False, "Penetrating")
    resistant_only: bool = rare(False, "Only resistant defense counts")
    reduced_negation: int = amount("Reduced Negation (DCs)", most=MAX_LEVELS)
    stun_multiplier: int = rare(0, "STUN multiplier, increased by", ge=-MAX_LEVELS, le=MAX_LEVELS)
    stun_only: bool | None = rare(None, "STUN only", "If blank, only attacks against PD or ED do BODY.")
    knockback: Literal["normal", "none", "double", "always"] = rare(
        "normal", "Knockback", "With “Always” or “Double”, it does knockback even if it does no BODY."
    )
    constant: bool = rare(False, "Constant", "After a hit, it strikes again each Phase, for END.")
    one_defense: bool = rare(False, "Defenses apply only once")
    cumulative: int = amount("Cumulative, up to", "For a mental effect: the most that its rolls add up to.")

    @cached_property
    def damage(self) -> Dice:
        return parse_dice(self.dice)

    @cached_property
    def killing(self) -> bool:
        return self.effect == "killing"

    @cached_property
    def mental(self) -> bool:
        return self.effect not in ("normal", "killing")

    @cached_property
    def against(self) -> Against:
        return "mental" if self.mental else self.defense

    @cached_property
    def does_body(self) -> bool:
        return self.against in ("PD", "ED") if self.stun_only is None else not (self.stun_only or self.mental)

    @cached_property
    def uses_str(self) -> bool:
        return not (self.ranged or self.mental) if self.adds_str is None else self.adds_str

    @property
    def lingers(self) -> bool:
        return bool(self.constant or self.uncontrolled or self.increments)

    @property
    def class_points(self) -> int:
        """What a die costs before advantages, or a damage class of a killing attack."""
        return CLASS_POINTS * (2 if self.effect == "mental blast" else 1)

    @property
    def base_points(self) -> int:
        return self.damage.points(killing=self.killing) * self.class_points // CLASS_POINTS

    @cached_property
    def figured_points(self) -> int:
        return int(self.base_points * (1 + self.advantages))

    @property
    def known_as(self) -> tuple[str, ...]:
        return _ATTACKS.get((self.effect, self.uses_str), (self.effect,))

    @property
    def classes(self) -> int:
        """Its dice, or for a killing attack its damage classes."""
        return self.damage.classes(killing=self.killing)

    @property
    def power(self) -> "AimedEntry | None":
        """The entry that says what a hit does, if that is not damage or a mental effect."""
        return None

    def resized(self, share: Fraction) -> Self:
        return self.at_strength(max(0, self.classes + int(self.classes * share)))

    def at_strength(self, classes: int) -> Self:
        """The same attack with fewer or more dice. Its points and END follow them."""
        if classes == self.classes or not self.classes:
            return self
        dice = self.damage.plus(CLASS_POINTS * (classes - self.classes), killing=self.killing)
        points = max(1, self.points * classes // self.classes)
        end = -(-self.end_cost * end_for(points) // max(1, end_for(self.points)))
        return self.but(dice=str(dice), active_points=min(points, MAX_VALUE), end=min(end, MAX_VALUE))


def end_for(active_points: float) -> int:
    """A tenth of the active points: halves down, and at least 1."""
    return max(1, (int(active_points) + 4) // 10) if active_points > 0 else 0


class Defense(Switchable):
    """Armor, a force field or any other protection, on top of the character's own PD and ED."""

    defends = True
    sized = ("pd", "ed", "mental", "power", "flash", *_NEGATIONS, "knockback_resistance")

    name: str = named("Armor")
    pd: int = Field(0, ge=0, le=MAX_VALUE, title="PD")
    ed: int = Field(0, ge=0, le=MAX_VALUE, title="ED")
    resistant: bool = Field(True, title="Resistant")
    locations: Annotated[str, AfterValidator(_checked_locations)] = rare(
        "", "Locations covered", "Such as 3-5, 9-13. Blank for all.", max_length=MAX_NAME
    )
    mental: int = amount("Mental Defense")
    power: int = amount("Power Defense")
    flash: int = amount("Flash Defense")
    flash_group: SenseGroup = rare("sight", "Flash Defense guards")
    only_against: str = rare("", "Only against", "A special effect, such as fire.", max_length=MAX_NAME)
    not_against: str = rare("", "Not against", "A special effect, such as magic.", max_length=MAX_NAME)
    converts: bool = rare(
        False, "Damage Resistance", "Adds nothing: makes this much other defense resistant."
    )
    hardened: bool = rare(False, "Hardened")
    more_hardened: int = amount("Further levels of Hardened", most=MAX_LEVELS)
    impenetrable: bool = rare(False, "Impenetrable")
    physical_negation: int = amount("Physical Damage Negation (DCs)", most=MAX_LEVELS)
    energy_negation: int = amount("Energy Damage Negation (DCs)", most=MAX_LEVELS)
    mental_negation: int = amount("Mental Damage Negation (DCs)", most=MAX_LEVELS)
    physical_reduction: Reduction = rare(0, "Physical Damage Reduction (%)")
    energy_reduction: Reduction = rare(0, "Energy Damage Reduction (%)")
    mental_reduction: Reduction = rare(0, "Mental Damage Reduction (%)")
    knockback_resistance: int = rare(
        0, "Knockback Resistance (m)", "Below 0 for Shrinking.", ge=-MAX_VALUE, le=MAX_VALUE
    )

    @property
    def _by_power(self) -> dict[tuple[str, ...], int]:
        """The points of each power that it may be made of, under that power's names."""
        armor, resistant = self.pd + self.ed, self.resistant and not self.converts
        reductions = self.physical_reduction + self.energy_reduction + self.mental_reduction
        return {
            ("Resistant Protection", "Armor", "Force Field"): 3 * armor // 2 * resistant,
            ("Damage Resistance",): armor // 2 * self.converts,
            ("Defense",): armor * (not self.resistant),
            ("Mental Defense",): self.mental,
            ("Power Defense",): self.power,
            ("Flash Defense",): self.flash,
            ("Damage Negation",): CLASS_POINTS * sum(getattr(self, name) for name in _NEGATIONS),
            ("Damage Reduction",): reductions * 3 // 5,
            ("Knockback Resistance",): max(0, self.knockback_resistance),
        }

    @property
    def figured_points(self) -> int:
        return sum(self._by_power.values()) or super().figured_points

    @property
    def known_as(self) -> tuple[str, ...]:
        return tuple(name for names, points in self._by_power.items() if points for name in names)

    @property
    def is_conditional(self) -> bool:
        return bool(self.only_against or self.not_against)

    def counts_against(self, special_effect: str) -> bool:
        if self.only_against:
            return names_effect(self.only_against, special_effect)
        return not names_effect(self.not_against, special_effect)

    @cached_property
    def covered(self) -> frozenset[int]:
        return parse_locations(self.locations)


class Boost(Switchable):
    """A characteristic bought as a power, or given by equipment. So is movement that has modifiers."""

    sized = ("amount", "doubles_weight")

    characteristic: Literal[Characteristic, Reach] = Field("STR", title="Characteristic")
    amount: int = Field(5, ge=-MAX_VALUE, le=MAX_VALUE, title="Amount")
    figured: bool = rare(True, "Adds to figured characteristics (5e)")
    end_times: float | None = rare(
        None, "END to move, times", "If blank, 0 with charges and else 1.", ge=0, le=MAX_LEVELS
    )
    position_shift: bool = rare(False, "Position Shift", "While it is on, getting up takes no time.")
    doubles_weight: int = rare(0, "Doublings of weight", "As Density Increase gives.", ge=-40, le=40)

    @property
    def figured_points(self) -> int:
        return max(0, int(self.amount * price(self.characteristic, 6))) or super().figured_points


class Vulnerability(Ability):
    """Its name is what hurts, such as “Fire”."""

    name: str = named("Vulnerability")
    stun: float = Field(1.5, ge=1, le=10, title="STUN times")
    body: float = Field(1, ge=1, le=10, title="BODY times")

    def catches(self, attack: Attack) -> bool:
        """Whether the attack's special effect is what this names. Anything subtler is the GM's call."""
        return names_effect(self.name, attack.special_effect)


@lru_cache(maxsize=1024)
def names_effect(text: str, special_effect: str) -> bool:
    return not _words(special_effect).isdisjoint(_words(text))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", text.casefold())) - {"and", "the", "attack", "attacks", "energy"}


class Manual(PaidPower):
    """Something that herotable does not automate. The GM applies it; its dice can be rolled."""

    dice: Annotated[str, AfterValidator(_spelled_if_any)] = Field("", title="Dice")
    note: str = Field("", title="What it does")
    used_on: Literal["foe", "anyone", "self"] = rare(
        "foe", "Its dice are for", "Only a foe takes an attack roll. Healing is for anyone."
    )
    extra_dc: int = amount("Damage classes it can add", "Such as Weapon Master's: a tick box on attacks.")
    asks_end: bool = rare(False, "Ask for its END at each use")
    background: bool = rare(
        False, "Background", "A language, perk or complication: listed apart from powers."
    )

    @cached_property
    def damage(self) -> Dice | None:
        return parse_dice(self.dice) if self.dice else None

    def as_attack(self, mental: bool) -> Attack:
        """What the attack path needs to aim it and pay for it."""
        return _as_attack(self, mental)


@lru_cache(maxsize=256)
def _as_attack(power: Manual, mental: bool) -> Attack:
    fields = power.model_dump(include={"dice", *PaidPower.model_fields})
    return Attack(**fields, defense="none", ranged=True, mental_cv=mental, no_range_modifier=mental)
