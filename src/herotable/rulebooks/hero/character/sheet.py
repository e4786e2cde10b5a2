"""A HERO System character, of either edition."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any, ClassVar, Literal, TypeVar, cast

from pydantic import Field

from herotable.engine import models
from herotable.engine.errors import Refusal, spelling
from herotable.rulebooks.hero.character import references
from herotable.rulebooks.hero.character.adjustments import Adjustments
from herotable.rulebooks.hero.character.build import Build
from herotable.rulebooks.hero.character.characteristics import Characteristics, Edition
from herotable.rulebooks.hero.character.complications import Complication
from herotable.rulebooks.hero.character.entries import (
    MAX_ENTRIES,
    MAX_LEVELS,
    Ability,
    Attack,
    Boost,
    Defense,
    Manual,
    Power,
    SenseGroup,
    Switchable,
    Vulnerability,
    amount,
    rare,
)
from herotable.rulebooks.hero.character.ledger import MAX_LEDGER, LedgerEntry
from herotable.rulebooks.hero.character.limits import Framework, Reserve
from herotable.rulebooks.hero.character.powers import AimedEntry, AnyPower, PowerEntry, SwitchedEntry
from herotable.rulebooks.hero.character.totals import Assignment, Totals, add_up
from herotable.rulebooks.hero.character.training import CombatLevels, MartialManeuver, Skill

A = TypeVar("A", bound=Ability)
N = TypeVar("N", Framework, Reserve)
MOST_IN_PLAY = 250


def _entries(title: str, description: str | None = None, *, folded: bool = True) -> Any:
    return Field(
        (), max_length=MAX_ENTRIES, title=title, description=description, json_schema_extra={"folded": folded}
    )


class Sheet(models.Sheet):
    edition: Edition = Field(6, title="Edition")
    concept: str = rare("", "Concept", "A few words on who this is.", max_length=200)
    characteristics: Characteristics = Field(
        Characteristics(),
        title="Characteristics",
        description="Before powers and armor. A blank one is figured (5e) or has its base value (6e).",
    )
    attacks: tuple[Attack, ...] = _entries("Attacks", "A plain punch needs no row.", folded=False)
    defenses: tuple[Defense, ...] = _entries("Armor and other defenses", folded=False)
    powers: tuple[AnyPower, ...] = _entries("Other powers", folded=False)
    minor: bool = Field(False, title="Mook or normal", description="House rules may fell these in one hit.")

    boosts: tuple[Boost, ...] = _entries("Characteristics from powers and equipment")
    frameworks: tuple[Framework, ...] = _entries("Multipowers and pools")
    reserves: tuple[Reserve, ...] = _entries("END Reserves")
    senses: tuple[SenseGroup, ...] = rare(("sight",), "Sense groups that can target", max_length=6)
    weight: int = rare(100, "Weight (kg)", "It decides how far the character can be thrown.", ge=1, le=10**9)
    teleportation: int = amount("Teleportation (m)")
    swinging: int = amount("Swinging (m)")
    gliding: int = amount("Gliding (m)")
    tunneling: int = amount("Tunneling (m)")
    tunneling_defense: int = amount("Tunneling: extra defense that it digs through")
    stretching: int = amount("Stretching (m)")
    no_turn_mode: bool = rare(False, "Flight has no turn mode")
    noncombat: int = amount("Extra doublings of noncombat movement", most=30)
    perception: int = amount("Enhanced Perception", "Added to Perception rolls.", MAX_LEVELS)
    luck: int = amount("Dice of Luck", most=MAX_LEVELS)
    presence_dice: int = amount("Extra Presence dice", "From Reputation or Striking Appearance.", MAX_LEVELS)
    maneuvers: tuple[MartialManeuver, ...] = _entries("Martial maneuvers")
    extra_dc: int = amount("Extra DCs with close martial maneuvers", most=MAX_LEVELS)
    extra_ranged_dc: int = amount("Extra DCs with ranged martial maneuvers", most=MAX_LEVELS)
    levels: tuple[CombatLevels, ...] = _entries("Combat skill levels")
    skills: tuple[Skill, ...] = _entries("Skills")
    lightning_reflexes: int = amount("Lightning Reflexes", "Added to DEX for acting first.", MAX_LEVELS)
    find_weakness: int | None = rare(
        None, "Find Weakness levels", "0 is the base roll. Blank if it lacks the power.", ge=0, le=MAX_LEVELS
    )
    lack_of_weakness: int = amount("Lack of Weakness, normal defenses", most=MAX_LEVELS)
    lack_of_weakness_resistant: int = amount("Lack of Weakness, resistant defenses", most=MAX_LEVELS)
    vulnerabilities: tuple[Vulnerability, ...] = _entries(
        "Vulnerabilities", "Name each for the special effect that hurts, such as Fire."
    )
    complications: tuple[Complication, ...] = _entries(
        "Luck, and complications to roll", "Any that were bought in points are rolled with no row here."
    )
    automaton: Literal["no", "cannot be stunned", "takes no stun"] = rare(
        "no", "Automaton", "Vehicles and bases take no STUN."
    )
    does_not_bleed: bool = rare(False, "Does not bleed")
    no_hit_locations: bool = rare(False, "Has no hit locations")
    strength_per_end: int = amount(
        "Its campaign's STR for each END", "The table's house rule counts; it is told if this differs."
    )
    manual: tuple[Manual, ...] = _entries(
        "For the GM to apply", "Anything else. Its dice can be rolled in play."
    )
    build: Build | None = Field(None, title="Build", json_schema_extra={"hidden": True})
    """What was bought, from which the numbers above were derived. None if they were typed."""
    derived: str = Field("", max_length=64, json_schema_extra={"hidden": True})
    """The `fingerprint` that it had when they were."""
    ledger: tuple[LedgerEntry, ...] = Field(
        (),
        max_length=MAX_LEDGER,
        title="Experience",
        json_schema_extra={"hidden": True, "referee": True, "reward": True},
    )

    UNBOUGHT: ClassVar[tuple[str, ...]] = ("name", "concept", "minor", "ledger", "complications")
    """The fields that no build decides."""

    @cached_property
    def fingerprint(self) -> str:
        """Of all that a build decides. Defaults are left out, so that a new field changes nothing."""
        numbers = self.model_dump(
            mode="json", exclude={*self.UNBOUGHT, "build", "derived"}, exclude_defaults=True
        )
        blank = numbers.keys() <= {"edition"}
        return "" if blank else sha256(json.dumps(numbers, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def experience(self) -> int:
        """All that it has earned. Once it has a ledger, that holds what its build came with."""
        if self.ledger or not self.build:
            return sum(entry.earned for entry in self.ledger)
        return self.build.experience

    @property
    def edited(self) -> bool:
        """Whether its numbers were changed by hand, so that its build no longer accounts for them."""
        return self.build is not None and self.derived != self.fingerprint

    @cached_property
    def bought(self) -> Mapping[str, int]:
        """Every characteristic, before powers and equipment."""
        return self.characteristics.filled(self.edition)

    def worked_out(self, field: str) -> int | None:
        return self.bought.get(field)

    @cached_property
    def switches(self) -> tuple[str, ...]:
        """The names of the powers that can be switched on and off. A slot of a Multipower always can."""
        switched = (p for p in self.switchable if p.switch != "always" or self.limiting(p))
        return tuple(dict.fromkeys(power.name for power in switched))

    @cached_property
    def starts_off(self) -> frozenset[str]:
        """Those that say so, and the slots for which earlier ones leave no room."""
        off = {power.name for power in self.switchable if power.switch == "off"}
        taken: Counter[str] = Counter()
        for name in self.switches:
            power = self.parts[name][0]
            if name not in off and (framework := self.limiting(power)) and not power.limited.lasts:
                if taken[framework.name] + self.slot_points(power) > framework.points:
                    off.add(name)
                else:
                    taken[framework.name] += self.slot_points(power)
        return frozenset(off)

    @cached_property
    def switchable(self) -> tuple[Switchable, ...]:
        return (*self.defenses, *self.boosts, *(p for p in self.powers if isinstance(p, SwitchedEntry)))

    def totals(
        self,
        off: frozenset[str] | None = None,
        levels: tuple[Assignment, ...] = (),
        adjusted: Adjustments = (),
    ) -> Totals:
        """Characteristics and defenses with these switches off; by default, those that start so."""
        return add_up(self, self.starts_off if off is None else off, levels, adjusted)

    @cached_property
    def attacks_by_name(self) -> Mapping[str, Attack]:
        """All that goes down the attack path."""
        aimed = [power for power in self.powers if isinstance(power, AimedEntry)]
        found: dict[str, Attack] = {}
        for name, entry in by_name((*self.attacks, *aimed)).items():
            shared = self.framework_of(entry)
            free = (shared and shared.charges) or (
                isinstance(entry, AimedEntry) and not entry.costs_end(self.edition)
            )
            attack = entry.attack if isinstance(entry, AimedEntry) else cast("Attack", entry)
            found[name] = attack.but(end=0) if free and attack.end is None else attack
        return found

    @cached_property
    def powers_by_name(self) -> Mapping[str, PowerEntry]:
        """Those that are neither aimed nor switched."""
        return by_name(p for p in self.powers if not isinstance(p, AimedEntry | SwitchedEntry))

    @cached_property
    def parts(self) -> Mapping[str, Sequence[Power]]:
        """Every automated power, as the entries that it is made of."""
        found: dict[str, list[Power]] = {}
        for power in (*self.switchable, *self.attacks_by_name.values(), *self.powers_by_name.values()):
            found.setdefault(power.name, []).append(power)
        return found

    def points_of(self, power: Power) -> int:
        """With its other parts. Active points that are given are those of the whole."""
        parts = self.parts.get(power.name, [power])
        return max(part.active_points for part in parts) or sum(part.points for part in parts)

    @cached_property
    def has_conditional_defense(self) -> bool:
        return any(defense.is_conditional for defense in self.defenses)

    def framework_of(self, power: Power) -> Framework | None:
        return _named(self.frameworks, power.framework) if power.framework else None

    def reserve_of(self, power: Power) -> Reserve | None:
        return _named(self.reserves, name) if (name := power.limited.reserve) else None

    def limiting(self, power: Power) -> Framework | None:
        """The framework whose points the power has to fit in."""
        framework = self.framework_of(power)
        return framework if framework and framework.kind in ("multipower", "pool") else None

    def slot_points(self, power: Power) -> int:
        """What a power takes of its framework. One that is larger than the whole takes it all."""
        if not (framework := self.limiting(power)):
            return 0
        points = self.points_of(power) if isinstance(power, Switchable) else power.points
        return min(framework.points, (framework.kind == "pool" and power.limited.real_cost) or points)

    @cached_property
    def linked(self) -> Mapping[str, Sequence[str]]:
        """The attacks that go with another, or with a Damage Shield, under its name."""
        carriers = (power for power in self.powers if power.carries_riders)
        mains = {spelling(p.name): p.name for p in (*self.attacks_by_name.values(), *carriers)}
        riders: dict[str, list[str]] = {}
        for name, attack in self.attacks_by_name.items():
            if (
                attack.limited.linked_to
                and (main := mains.get(spelling(attack.limited.linked_to), name)) != name
            ):
                riders.setdefault(main, []).append(name)
        return riders

    @cached_property
    def maneuvers_by_name(self) -> Mapping[str, MartialManeuver]:
        return by_name(self.maneuvers)

    @cached_property
    def levels_by_name(self) -> Mapping[str, CombatLevels]:
        return by_name(self.levels)

    @cached_property
    def skills_by_name(self) -> Mapping[str, Skill]:
        return by_name(self.skills)

    @cached_property
    def manual_by_name(self) -> Mapping[str, Manual]:
        return by_name(self.manual)

    @cached_property
    def every_power(self) -> Sequence[Power]:
        return (*(part for parts in self.parts.values() for part in parts), *self.manual_by_name.values())

    @cached_property
    def extra_damage(self) -> Mapping[int, Manual]:
        """The talents that add damage when their owner says that they apply, numbered from 1."""
        return dict(enumerate((entry for entry in self.manual if entry.extra_dc), 1))

    def check_references(self) -> None:
        if self.build is None or self.edited:
            references.check(self)

    def suggestions(self) -> Mapping[str, Sequence[str]]:
        return references.suggestions(self)

    def check_size(self) -> None:
        """A menu grows with these lists. Stored sheets may be longer, so this is asked only on joining."""
        for name in ("attacks", "powers", "maneuvers", "levels"):
            if len(getattr(self, name)) > MOST_IN_PLAY:
                raise Refusal(f"A character in a fight has at most {MOST_IN_PLAY} {name}.")


def by_name(entries: Iterable[A]) -> dict[str, A]:
    """Entries under names that tell them apart: a second “Blast” is “Blast (2)”."""
    named: dict[str, A] = {}
    reached: dict[str, int] = {}
    for entry in entries:
        name = entry.name
        while name in named:
            reached[entry.name] = reached.get(entry.name, 1) + 1
            name = f"{entry.name[: models.MAX_NAME - 7]} ({reached[entry.name]})"
        named[name] = entry if name == entry.name else entry.but(name=name)
    return named


def _named(entries: Iterable[N], name: str) -> N | None:
    """In any letter case."""
    for entry in entries:
        if entry.name == name or spelling(entry.name) == spelling(name):
            return entry
    return None
