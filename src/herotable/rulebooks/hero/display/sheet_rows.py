"""The words for each of a sheet's entries, as a row of its section."""

from collections.abc import Iterator
from itertools import groupby

from herotable.engine.errors import spelling
from herotable.engine.text import counted
from herotable.rulebooks.hero.character.entries import Ability, Attack, Defense, Manual, Power, Switchable
from herotable.rulebooks.hero.character.limits import Framework
from herotable.rulebooks.hero.character.maneuvers import STANDARD
from herotable.rulebooks.hero.character.powers import AimedEntry
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.character.training import MartialManeuver
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.dice.locations import LOCATIONS

Row = tuple[int | str, ...]
_LEVELS_FOR = {
    "ocv": "OCV only",
    "dcv": "DCV only",
    "range": "against range only",
    "location": "for placed shots only",
}


def location_rows(sheet: Sheet) -> Iterator[Row]:
    """The location table with this character's own defenses: a row wherever its armor changes."""
    totals = sheet.totals()
    for place in LOCATIONS:
        for guards, run in groupby(place.rolls, lambda at: (totals.guard("PD", at), totals.guard("ED", at))):
            rolls = list(run)
            yield (
                f"{rolls[0]}–{rolls[-1]}" if rolls[1:] else rolls[0],
                place.name,
                place.ocv,
                f"×{place.stun_x}",
                *(f"×{share / 100:g}" for share in (place.normal_stun, place.body_x)),
                *(f"{guard.total} ({guard.resistant})" for guard in guards),
            )


def listed(*parts: object) -> str:
    """The parts that apply, with commas between them."""
    return ", ".join(str(part) for part in parts if part)


def attack_row(profile: AttackProfile) -> Row:
    """The dice that are rolled and the END that is paid, STR included."""
    attack, dice = profile.weapon, profile.blow.dice
    against = "No Normal Defense" if attack.against == "none" else attack.against
    details = listed(
        profile.declared.weapon and dice != attack.damage and f"{attack.damage.written} without STR",
        attack.ranged and "ranged",
        attack.str_minimum and f"STR Minimum {attack.str_minimum}",
        attack.armor_piercing and _levelled("Armor Piercing", attack.more_piercing),
        attack.resistant_only and "only resistant defense counts",
        attack.reduced_negation and f"Reduced Negation {attack.reduced_negation}",
        attack.penetrating and "Penetrating",
        attack.stun_multiplier and f"STUN multiplier {attack.stun_multiplier:+}",
        not (attack.does_body or attack.mental) and "no BODY",
        {"none": "no knockback", "double": "double knockback", "always": "does knockback"}.get(
            attack.knockback
        ),
        attack.constant and "Constant",
        attack.uncontrolled and "Uncontrolled",
        attack.one_defense and "defenses count once",
        attack.cumulative and f"adds up to {attack.cumulative}",
        *_aiming(attack),
    )
    effect = listed(attack.effect, not attack.mental and against)
    return profile.label, dice.written, effect, profile.end(1), details


def _levelled(name: str, more: int) -> str:
    return f"{name} {more + 1}" if more else name


def _aiming(attack: Attack) -> tuple[object, ...]:
    return (
        attack.ocv and f"{attack.ocv:+} OCV",
        attack.autofire > 1 and f"autofire {attack.autofire}",
        attack.increments and f"{attack.increments} rolls, {counted(attack.interval, 'Segment')} apart",
        attack.area,
        attack.max_range and ("line of sight" if attack.max_range < 0 else f"reaches {attack.max_range} m"),
        attack.no_range_modifier and "no range modifier",
        attack.mental_cv and "aimed as a mental power",
        attack.target_cv != "usual" and f"against {attack.target_cv}",
        attack.standard_effect and "Standard Effect",
        attack.affects_desolid and "affects the Desolidified",
        attack.affects_physical and "affects the physical world",
        attack.indirect and "Indirect",
        attack.special_effect,
        attack.missile != "usual" and f"deflected as {attack.missile}",
        attack.activation and f"works on {attack.activation}-",
        attack.charges and f"charges {attack.charges}",
        attack.clips and f"spare clips {attack.clips}",
        *_limits(attack),
    )


def _limits(power: Power) -> tuple[object, ...]:
    limits = power.limited
    slot = "a variable slot of" if limits.variable_slot else "in"
    return (
        limits.failure != "fails" and {"burnout": "Burnout", "jams": "can jam"}[limits.failure],
        limits.boostable and "boostable",
        limits.recoverable and "recoverable",
        limits.lasts and f"a charge lasts {_duration(limits.lasts)}",
        limits.skill and f"needs a roll of {limits.skill}",
        limits.focus != "none" and f"{limits.focus} Focus",
        limits.breakability != "usual" and limits.breakability,
        limits.restrainable and "Restrainable",
        *limits.conditions,
        limits.hand_and_a_half and "one-and-a-half-handed",
        limits.end_a_turn and f"{limits.end_a_turn} END a Turn",
        limits.extra_time != "none" and f"Extra Time ({limits.extra_time})",
        limits.concentration != "no" and f"Concentration ({limits.concentration} DCV)",
        limits.throughout and "concentrating throughout",
        limits.full_power and "full power only",
        limits.side_effect and f"side effect: {limits.side_effect}",
        limits.side_effect_dice and f"{limits.side_effect_dice}d6 of side effect",
        limits.difficult_to_dispel and "Difficult To Dispel",
        limits.linked_to and f"goes with {limits.linked_to}",
        limits.reserve and f"END from {limits.reserve}",
        power.framework and f"{slot} {power.framework}",
    )


def _duration(segments: int) -> str:
    units = {"day": 86_400, "hour": 3600, "minute": 60, "Turn": 12, "Segment": 1}
    return next(counted(segments // size, unit) for unit, size in units.items() if not segments % size)


def power_rows(sheet: Sheet) -> Iterator[Row]:
    """An aimed power goes by the name that its move has."""
    for name, attack in sheet.attacks_by_name.items():
        if power := attack.power:
            yield name, power.summary, attack.end_cost, listed(attack.ranged and "ranged", *_aiming(attack))
    for other in sheet.powers:
        if not isinstance(other, AimedEntry):
            details = switching(other) if isinstance(other, Switchable) else _limits(other)
            yield other.name, other.summary, other.end_cost, listed(*details)


def supply_rows(sheet: Sheet) -> Iterator[Row]:
    powers: tuple[Power, ...] = (*sheet.attacks, *sheet.powers, *sheet.defenses, *sheet.boosts, *sheet.manual)
    for framework in sheet.frameworks:
        slots = dict.fromkeys(power.name for power in powers if sheet.framework_of(power) is framework)
        yield framework.name, _holds(framework), listed(*slots)
    for reserve in sheet.reserves:
        users = dict.fromkeys(power.name for power in powers if sheet.reserve_of(power) is reserve)
        yield reserve.name, f"{reserve.end} END, {reserve.rec} REC", listed(*users)


def _holds(framework: Framework) -> str:
    return listed(
        framework.kind.title() + f" of {framework.points} points" * bool(framework.points),
        framework.charges and f"shared charges {framework.charges}",
        framework.takes_a_phase and "a full Phase to change",
        framework.skill and f"changed by a roll of {framework.skill}",
    )


def defense_gives(defense: Defense) -> str:
    points = listed(
        defense.pd and f"{defense.pd} PD",
        defense.ed and f"{defense.ed} ED",
        defense.mental and f"{defense.mental} Mental Defense",
        defense.power and f"{defense.power} Power Defense",
        defense.flash and f"{defense.flash} Flash Defense ({defense.flash_group})",
    )
    return listed(
        f"makes resistant {points}" if defense.converts else points,
        defense.physical_negation and f"negates {defense.physical_negation} physical DC",
        defense.energy_negation and f"negates {defense.energy_negation} energy DC",
        defense.mental_negation and f"negates {defense.mental_negation} mental DC",
        defense.physical_reduction and f"{defense.physical_reduction}% physical reduction",
        defense.energy_reduction and f"{defense.energy_reduction}% energy reduction",
        defense.mental_reduction and f"{defense.mental_reduction}% mental reduction",
        (metres := defense.knockback_resistance)
        and f"{abs(metres)} m {'less' if metres > 0 else 'more'} knockback",
    )


def defense_details(defense: Defense) -> str:
    return listed(
        defense.resistant and not defense.converts and "resistant",
        defense.hardened and _levelled("Hardened", defense.more_hardened),
        defense.impenetrable and "Impenetrable",
        defense.locations and f"locations {defense.locations}",
        defense.only_against and f"only against {defense.only_against}",
        defense.not_against and f"not against {defense.not_against}",
        *switching(defense),
    )


def switching(power: Switchable) -> tuple[object, ...]:
    return (
        power.switch != "always" and f"starts {power.switch}",
        power.end and f"{power.end} END {'to switch on' if power.limited.end_once else 'a Phase'}",
        power.activation and f"works on {power.activation}-",
        power.charges and f"charges {power.charges}",
        *_limits(power),
    )


def maneuver_row(maneuver: MartialManeuver) -> Row:
    effect = listed(
        {"nnd": "No Normal Defense", "other": ""}.get(maneuver.effect, maneuver.effect),
        maneuver.dc and f"+{maneuver.dc} DC",
        maneuver.velocity and f"+1 DC for each {maneuver.velocity} m of velocity",
        maneuver.target_falls and "target falls",
        maneuver.you_fall and "you fall",
        maneuver.ranged and "ranged",
        maneuver.range_bonus and f"{maneuver.range_bonus:+} against range",
    )
    return maneuver.name, f"{maneuver.ocv:+}", f"{maneuver.dcv:+}", effect


def levels_rows(sheet: Sheet) -> Iterator[Row]:
    aimed: tuple[Ability, ...] = (*sheet.attacks, *sheet.powers, *sheet.maneuvers, *sheet.manual)
    known = {spelling(entry.name) for entry in aimed} | {spelling(how.name) for how in STANDARD.values()}
    for levels in sheet.levels:
        use = _LEVELS_FOR.get(levels.use)
        covered = [name if spelling(name) in known else f"{name} (no such attack)" for name in levels.attacks]
        yield (
            levels.name,
            levels.count,
            listed(*covered or [f"{levels.covers} combat"], use, f"{levels.cost}-point"),
        )


def trait_rows(sheet: Sheet) -> Iterator[Row]:
    traits = {
        "Extra DCs": listed(
            sheet.extra_dc and f"+{sheet.extra_dc} with close martial maneuvers",
            sheet.extra_ranged_dc and f"+{sheet.extra_ranged_dc} with ranged martial maneuvers",
        ),
        "Lightning Reflexes": sheet.lightning_reflexes and f"+{sheet.lightning_reflexes} DEX to act first",
        "Find Weakness": sheet.find_weakness is not None and f"{sheet.find_weakness:+} to the roll",
        "Lack of Weakness": listed(
            sheet.lack_of_weakness and f"{sheet.lack_of_weakness} for normal defenses",
            sheet.lack_of_weakness_resistant and f"{sheet.lack_of_weakness_resistant} for resistant defenses",
        ),
        "Automaton": listed(
            {"cannot be stunned": "cannot be Stunned", "takes no stun": "takes no STUN"}.get(sheet.automaton),
            sheet.does_not_bleed and "does not bleed",
            sheet.no_hit_locations and "has no hit locations",
        ),
        "Targeting senses": sheet.senses != ("sight",) and (listed(*sheet.senses) or "none"),
        "Luck": sheet.luck and f"{sheet.luck}d6",
        "Enhanced Perception": sheet.perception and f"+{sheet.perception} to PER rolls",
        "Presence Attacks": sheet.presence_dice and f"+{sheet.presence_dice}d6",
        **{
            name.title(): metres and f"{metres} m"
            for name in ("teleportation", "swinging", "gliding", "tunneling", "stretching")
            if (metres := getattr(sheet, name))
        },
        "Noncombat movement": sheet.noncombat and f"×{2 << sheet.noncombat}",
        "Its campaign": sheet.strength_per_end and f"STR costs 1 END for each {sheet.strength_per_end}",
        "Mook": sheet.minor and "house rules for mooks and normals apply",
    }
    yield from ((trait, effect) for trait, effect in traits.items() if effect)
    for talent in sheet.extra_damage.values():
        yield talent.name, talent.note or f"+{talent.extra_dc} DCs, where it applies"
    for weakness in sheet.vulnerabilities:
        yield f"Vulnerable to {weakness.name}", f"STUN ×{weakness.stun:g}, BODY ×{weakness.body:g}"


def manual_row(entry: Manual) -> Row:
    costs = listed(
        entry.end and f"{entry.end} END",
        entry.charges and f"charges {entry.charges}",
        entry.framework and f"in {entry.framework}",
    )
    return (
        entry.name,
        entry.damage.written if entry.damage else "",
        "; ".join(filter(None, (entry.note, costs))),
    )
