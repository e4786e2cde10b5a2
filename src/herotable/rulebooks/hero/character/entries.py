"""The entries on a HERO sheet: attacks, defenses, martial maneuvers, levels and skills."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, Field

from herotable.engine.errors import Malformed
from herotable.engine.models import MAX_NAME, Model
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE, Characteristic
from herotable.rulebooks.hero.character.limits import NO_LIMITS, Limits
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, Dice, parse_dice
from herotable.rulebooks.hero.resolution.three_dice import skill_roll

if TYPE_CHECKING:
    from herotable.rulebooks.hero.character.powers import Aimed

MAX_LEVELS = 200
MAX_ENTRIES = 1000
EVERY_LOCATION = frozenset(range(3, 19))

AttackEffect = Literal[
    "normal", "killing", "mental blast", "mind control", "telepathy", "mental illusions", "mind scan"
]
Against = Literal["PD", "ED", "mental", "power", "flash", "none"]
SenseGroup = Literal["sight", "hearing", "smell", "touch", "radio", "mental"]
Reduction = Literal[0, 25, 50, 75, 100]


def rare(default: object, title: str, description: str | None = None, **bounds: Any) -> Any:
    """A field that most characters leave alone, which forms tuck away."""
    return Field(default, title=title, description=description, json_schema_extra={"folded": True}, **bounds)


def amount(title: str, description: str | None = None, most: int = MAX_VALUE) -> Any:
    """A rare count, from 0 up."""
    return rare(0, title, description, ge=0, le=most)


def _name(default: str) -> Any:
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
    name: str = _name("Power")
    note: str = rare("", "Note", "What the GM must apply by hand, such as a limitation.")


class Power(Ability):
    framework: str = rare(
        "", "Framework", "The Multipower or pool that it is a slot of.", max_length=MAX_NAME
    )
    active_points: int = amount("Active points", "If 0, they are figured from its size.")
    limits: Limits | None = rare(None, "Limitations")

    @property
    def limited(self) -> Limits:
        return self.limits or NO_LIMITS

    @property
    def points(self) -> int:
        """Its active points."""
        return self.active_points


class Switchable(Power):
    """Entries with one name are one power, and switch together."""

    switch: Literal["always", "on", "off"] = rare(
        "always", "Switch", "“On” or “Off” is how it starts; it can be switched in play."
    )
    end: int = amount("END a Phase", "Paid while it is on.")
    persistent: bool | None = rare(
        None, "Persistent", "If blank, it drops when Stunned only if it costs END."
    )
    charges: int = amount("Charges", "One is spent each time that it is switched on.")
    activation: int = amount("Activation roll", "It works on 3d6 at or under this. 0 if it always does.", 18)

    @property
    def points(self) -> int:
        return self.active_points or 10 * self.end

    @property
    def drops(self) -> bool:
        """Whether it stops when its owner is Stunned or knocked out."""
        lasting = self.persistent if self.persistent is not None else not self.end
        return self.switch != "always" and not lasting and not self.limited.lasts


class Reaching(Power):
    """Where an attack reaches, and what it can touch."""

    area: str = rare("", "Area", "Such as “8 m radius”. Blank for one target.", max_length=MAX_NAME)
    max_range: int = rare(0, "Maximum range (m)", "0 is figured, and −1 is line of sight.", ge=-1, le=10**7)
    no_range_modifier: bool = rare(False, "No range modifier")
    affects_desolid: bool = rare(False, "Affects Desolidified")
    affects_physical: bool = rare(False, "Affects the physical world")
    indirect: bool = rare(False, "Indirect")


class Attack(Reaching):
    name: str = _name("Attack")
    dice: Annotated[str, AfterValidator(_spelled)] = Field(
        "1d6", title="Dice", description="Without STR: 8d6, 2.5d6, 1d6+1."
    )
    effect: AttackEffect = Field("normal", title="Effect")
    defense: Against = Field("PD", title="Against", description="“None” is No Normal Defense.")
    ranged: bool = Field(False, title="Ranged")
    adds_str: bool | None = rare(None, "Adds STR", "If blank, close attacks add it and ranged ones do not.")
    str_minimum: int = amount("STR Minimum", "Only STR above this adds damage.")
    ocv: int = rare(0, "OCV bonus", ge=-MAX_LEVELS, le=MAX_LEVELS)
    end: int | None = rare(
        None, "END", "Without STR. If blank, a tenth of its active points.", ge=0, le=MAX_VALUE
    )
    charges: int = amount("Charges", "0 if it has no limit.")
    clips: int = amount("Spare clips")
    activation: int = amount("Activation roll", "It works on 3d6 at or under this. 0 if it always does.", 18)
    armor_piercing: bool = rare(False, "Armor Piercing")
    penetrating: bool = rare(False, "Penetrating")
    stun_multiplier: int = rare(0, "STUN multiplier, increased by", ge=-MAX_LEVELS, le=MAX_LEVELS)
    stun_only: bool | None = rare(None, "STUN only", "If blank, only attacks against PD or ED do BODY.")
    knockback: Literal["normal", "none", "double"] = rare("normal", "Knockback")
    autofire: int = rare(1, "Autofire shots", ge=1, le=MAX_LEVELS)
    constant: bool = rare(False, "Constant", "After a hit, it strikes again each Phase, for END.")
    uncontrolled: bool = rare(False, "Uncontrolled")
    increments: int = amount("Damage Over Time: rolls", most=256)
    interval: int = amount("Damage Over Time: Segments apart")
    one_defense: bool = rare(False, "Defenses apply only once")
    mental_cv: bool = rare(False, "Aimed with OMCV", "Mental effects always are.")
    target_cv: Literal["usual", "DCV", "DMCV"] = rare("usual", "Aimed against")
    standard_effect: bool = rare(False, "Standard Effect", "Each die is 3, and 1 BODY.")
    cumulative: int = amount("Cumulative, up to", "For a mental effect: the most that its rolls add up to.")
    advantages: float = rare(
        0, "Damage advantages", "Their total, such as 0.5. Added damage is prorated by it.", ge=0, le=100
    )
    special_effect: str = rare(
        "", "Special effect", "Such as fire, for Vulnerabilities.", max_length=MAX_NAME
    )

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

    @cached_property
    def end_cost(self) -> int:
        """END for one use (one shot of autofire), without STR."""
        if self.end is not None:
            return self.end
        if self.charges:
            return 0
        return end_for(self.points)

    @cached_property
    def points(self) -> int:
        base = self.damage.points(killing=self.killing) * (2 if self.effect == "mental blast" else 1)
        return self.active_points or int(base * (1 + self.advantages))

    @property
    def classes(self) -> int:
        """Its dice, or for a killing attack its damage classes."""
        return self.damage.classes(killing=self.killing)

    @property
    def power(self) -> "Aimed | None":
        """The entry that says what a hit does, if that is not damage or a mental effect."""
        return None

    def at_strength(self, classes: int) -> "Attack":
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

    name: str = _name("Armor")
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
    impenetrable: bool = rare(False, "Impenetrable")
    physical_negation: int = amount("Physical Damage Negation (DCs)", most=MAX_LEVELS)
    energy_negation: int = amount("Energy Damage Negation (DCs)", most=MAX_LEVELS)
    mental_negation: int = amount("Mental Damage Negation (DCs)", most=MAX_LEVELS)
    physical_reduction: Reduction = rare(0, "Physical Damage Reduction (%)")
    energy_reduction: Reduction = rare(0, "Energy Damage Reduction (%)")
    mental_reduction: Reduction = rare(0, "Mental Damage Reduction (%)")
    knockback_resistance: int = amount("Knockback Resistance (m)")

    @property
    def points(self) -> int:
        return self.active_points or (self.pd + self.ed) * (3 if self.resistant else 2) // 2 or 10 * self.end

    def counts_against(self, special_effect: str) -> bool:
        if self.only_against:
            return names_effect(self.only_against, special_effect)
        return not names_effect(self.not_against, special_effect)

    @cached_property
    def covered(self) -> frozenset[int]:
        return parse_locations(self.locations)


class Boost(Switchable):
    """A characteristic bought as a power, or given by equipment."""

    characteristic: Characteristic = Field("STR", title="Characteristic")
    amount: int = Field(5, ge=-MAX_VALUE, le=MAX_VALUE, title="Amount")
    figured: bool = rare(True, "Adds to figured characteristics (5e)")


class Vulnerability(Ability):
    """Its name is what hurts, such as “Fire”."""

    name: str = _name("Vulnerability")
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


class MartialManeuver(Ability):
    """A martial maneuver."""

    name: str = _name("Maneuver")
    ocv: int = Field(0, ge=-MAX_LEVELS, le=MAX_LEVELS, title="OCV")
    dcv: int = Field(0, ge=-MAX_LEVELS, le=MAX_LEVELS, title="DCV")
    dc: int = Field(
        0,
        ge=0,
        le=MAX_LEVELS,
        title="DCs",
        description="Before 5e halves them for killing damage. In a grab, disarm or escape, each is 5 STR.",
    )
    effect: Literal["strike", "killing", "nnd", "block", "dodge", "grab", "disarm", "escape", "other"] = (
        Field(
            "strike",
            title="Effect",
            description="An NND does 1d6 for 2 DCs. “Other” only rolls to hit.",
            json_schema_extra={"labels": {"nnd": "NND"}},
        )
    )
    target_falls: bool = rare(False, "Target falls")
    you_fall: bool = rare(False, "You fall")
    adds_str: bool = rare(True, "Adds STR")
    velocity: int = amount("Metres of velocity for each DC", "0 if velocity adds nothing.", MAX_LEVELS)
    ranged: bool = rare(False, "Ranged")
    range_bonus: int = rare(0, "Bonus against range", ge=-MAX_LEVELS, le=MAX_LEVELS)


class CombatLevels(Ability):
    """Combat skill levels of one kind."""

    name: str = _name("Levels")
    count: int = Field(1, ge=1, le=MAX_LEVELS, title="Levels")
    cost: int = Field(3, ge=1, le=12, title="Points each", description="2-point levels add only OCV.")
    covers: Literal["all", "close", "ranged", "mental"] = Field("all", title="Kind of combat")
    attacks: tuple[str, ...] = Field(
        (), max_length=MAX_ENTRIES, title="Only with", description="Attacks and maneuvers, one a line."
    )
    only: Literal["any", "ocv", "dcv", "range", "location"] = Field(
        "any",
        title="Use",
        description="“Range” and “Location” levels only offset that penalty.",
        json_schema_extra={"folded": True, "labels": {"ocv": "OCV only", "dcv": "DCV only"}},
    )

    @cached_property
    def use(self) -> str:
        return "ocv" if self.only == "any" and self.cost <= 2 else self.only


class Skill(Ability):
    name: str = _name("Skill")
    characteristic: Literal["none", "STR", "DEX", "CON", "INT", "EGO", "PRE", "COM"] = Field(
        "none", title="Based on"
    )
    levels: int = Field(0, ge=-MAX_LEVELS, le=MAX_LEVELS, title="Levels")
    points: Literal[1, 2, 3] = rare(3, "Points", "Before levels. 1 is a familiarity, 2 a proficiency.")

    def roll(self, values: Mapping[str, int]) -> int:
        return skill_roll(values.get(self.characteristic), self.points, self.levels)


class Manual(Power):
    """Something that herotable does not automate. The GM applies it; its dice can be rolled."""

    dice: Annotated[str, AfterValidator(_spelled_if_any)] = Field("", title="Dice")
    note: str = Field("", title="What it does")
    end: int = amount("END")
    charges: int = amount("Charges", "0 if it has no limit.")
    used_on: Literal["foe", "anyone", "self"] = rare(
        "foe", "Its dice are for", "Only a foe takes an attack roll. Healing is for anyone."
    )
    extra_dc: int = amount("Damage classes it can add", "Such as Weapon Master's: a tick box on attacks.")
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
    fields = power.model_dump(include={"name", "dice", "end", "charges", "limits"})
    return Attack(**fields, defense="none", ranged=True, mental_cv=mental, no_range_modifier=mental)
