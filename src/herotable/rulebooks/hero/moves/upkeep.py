"""Looking after the sheet in play: levels, switches, clips, and powers that the GM applies."""

from collections.abc import Iterator
from textwrap import shorten
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Input, Move, Number, Pick
from herotable.rulebooks.hero.character.levels import LEVELS_PER_CLASS, all_on, movable, moved, splits
from herotable.rulebooks.hero.character.maneuvers import AIM_POWER
from herotable.rulebooks.hero.character.totals import Assignment
from herotable.rulebooks.hero.combat import limitations, switches
from herotable.rulebooks.hero.combat.defending import can_abort_to, must_abort, switch_on_now
from herotable.rulebooks.hero.combat.limitations import cannot_use, use
from herotable.rulebooks.hero.combat.on_hit import roll_for_the_gm
from herotable.rulebooks.hero.combat.switches import Maintained, Sustained
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.frameworks import Readied, crowded_out, readied_slots
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.lasting import end_effects
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind
from herotable.rulebooks.hero.fight.supplies import charges_of, clips_of
from herotable.rulebooks.hero.moves import attacking
from herotable.rulebooks.hero.moves.attack_inputs import OCV, SURPRISE, Setting, range_inputs
from herotable.rulebooks.hero.moves.attacking import AttackKind
from herotable.rulebooks.hero.moves.common import LEVELS, POWERS, needs, takes_a_moment, takes_a_while

BY_HAND = "Applied by the GM"
GIST = 60
"""How much of a note a button holds. The sheet has the rest."""
TIME = Pick(
    "time", "It takes", "2", {"2": "The rest of the Phase", "1": "A half Phase", "0": "No time"}, folded=False
)
END = Number("end", "END", 1, 0, 999, help="A tenth of its active points.", folded=False)
AIMED_WITH = Pick("cv", "Aimed with", "OCV", {"OCV": "OCV", "OMCV": "OMCV"}, remembered=True)


def _assignments(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    inputs: list[Input[Any]] = []
    now = splits(fighter.sheet, fighter.levels)
    for n, (name, count) in enumerate(movable(fighter.sheet).items(), 1):
        inputs.append(Number(f"dcv{n}", f"{name}: on DCV, of {count}", now[name].dcv, 0, count, folded=False))
        if most := count // LEVELS_PER_CLASS:
            label = f"{name}: damage classes, of {most} (2 levels each)"
            inputs.append(Number(f"dc{n}", label, now[name].classes, 0, most, folded=False))
    if inputs:
        detail = "Those not on DCV or damage add to OCV"
        yield Move("levels", "Assign levels", "", detail, inputs=tuple(inputs))
        uses = (use for levels, use in all_on(fighter.sheet).items() if levels != fighter.levels)
        yield from (Move("levels", f"All levels on {use}", use, "It takes no time", LEVELS) for use in uses)


def _wanted(fighter: Fighter, action: Action) -> list[Assignment]:
    if action.using:
        return next([*levels] for levels, use in all_on(fighter.sheet).items() if use == action.using)
    return [
        Assignment(name, int(action.inputs.get(f"dcv{n}", 0)), int(action.inputs.get(f"dc{n}", 0)))
        for n, name in enumerate(movable(fighter.sheet), 1)
    ]


def _cannot_assign(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    counts = movable(fighter.sheet)
    for name, dcv, classes in _wanted(fighter, action):
        if dcv + LEVELS_PER_CLASS * classes > counts[name]:
            return f"That is more levels than the {counts[name]} of {name}."
        if dcv and (reason := lacks(fighter, "calm")):
            return reason
    return phases.no_moment(fight, fighter)


def _assign(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    levels = tuple(wanted for wanted in _wanted(fighter, action) if wanted.dcv or wanted.classes)
    where = "; ".join(moved(fighter.sheet, fighter.levels, levels))
    ask.confide("{0} moves levels. {where}." if where else "{0} moves no levels.", fighter.id, where=where)
    return fight.put(fighter._replace(levels=levels))


def _switches(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    for name in fighter.sheet.switches:
        power, off = switches.entry(fighter, name), name in fighter.off
        crowded = crowded_out(fighter, power) if off else ()
        parts = (
            "Aborts your next Phase" if off and must_abort(fight, fighter) else "It takes no time",
            off and power.end and f"{power.end} END",
            crowded and f"stops {', '.join(crowded)}",
        )
        detail = " · ".join(str(part) for part in parts if part)
        # A power that has dropped, or one with a rule of its own, is wanted often.
        common = off and (name not in fighter.sheet.starts_off or isinstance(power, Sustained))
        yield Move(
            "switch", f"Switch {'on' if off else 'off'} “{name}”", name, detail, "" if common else POWERS
        )


def _no_time_to_switch(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    if fight.under_way and action.using in fighter.off and can_abort_to(fighter, action.using):
        return phases.no_abort(fight, fighter) if must_abort(fight, fighter) else phases.unfit(fighter)
    return phases.no_moment(fight, fighter)


def _cannot_switch(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return cannot_use(fighter, switches.entry(fighter, action.using)) if action.using in fighter.off else None


def _switch(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    if action.using in fighter.off:
        return switch_on_now(fight, fighter, action.using, ask)
    ask.confide("{0} switches off “{power}”.", fighter.id, power=action.using)
    return switches.switch_off(fight, fighter, [action.using])


def _pool_changes(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    for name, attack in fighter.sheet.attacks_by_name.items():
        pool = fighter.sheet.framework_of(attack)
        if pool and (pool.takes_a_phase or pool.skill) and name not in readied_slots(fighter, pool):
            detail = "A full Phase" if pool.takes_a_phase else "It takes no time"
            yield Move("reallocate", f"Change {pool.name} to {name}", f"slot:{name}", detail, POWERS)


def _change_pool(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    name = action.using.removeprefix("slot:")
    slot = fighter.sheet.attacks_by_name[name]
    pool = fighter.sheet.framework_of(slot)
    assert pool
    changed = not pool.skill or limitations.skill_succeeds(fight, fighter, pool.skill, slot.points, 10, ask)
    text = "{0} changes {pool} to {slot}." if changed else "{0} fails to change {pool}."
    ask.confide(text, fighter.id, pool=pool.name, slot=name)
    fighter = fighter.gaining(Readied(name)) if changed else fighter
    return fight.put(phases.spend(fight, fighter, FULL_PHASE) if pool.takes_a_phase else fighter)


def reloads(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    for name, attack in fighter.sheet.attacks_by_name.items():
        if not attack.clips:
            continue
        charges, spare = charges_of(fighter.sheet, attack), clips_of(attack).left(fighter)
        if spare and charges and charges.left(fighter) < charges.full:
            group = POWERS if charges.left(fighter) else ""
            yield Move("reload", f"Reload {name}", name, f"A full Phase · {spare} spare", group)


def _reload(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} reloads.", fighter.id)
    attack = fighter.sheet.attacks_by_name[action.using]
    charges = charges_of(fighter.sheet, attack)
    assert charges
    return fight.put(
        phases.spend(fight, clips_of(attack).use(charges.leave(fighter, charges.full)), FULL_PHASE)
    )


def _pickups(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    return (Move("pick_up", f"Pick up {name}", name, "A half Phase") for name in sorted(fighter.dropped))


def _pick_up(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} picks up what was dropped.", fighter.id)
    return fight.put(phases.spend(fight, fighter, 1)._replace(dropped=fighter.dropped - {action.using}))


def _usable(fighter: Fighter) -> Iterator[tuple[str, str]]:
    """The powers left to the GM that have anything to roll or to pay, each with a line on it."""
    for name, power in fighter.sheet.manual_by_name.items():
        parts = (
            power.damage and power.damage.written,
            "END as you say" if power.asks_end else power.end and f"{power.end} END",
            (charges := charges_of(fighter.sheet, power)) and f"{charges.left(fighter)} left",
        )
        if any(parts):
            gist = shorten(power.note.partition("; ")[0], GIST, placeholder="…")
            yield name, " · ".join(str(part) for part in (*parts, gist) if part)


def _powers(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    for name, detail in _usable(fighter):
        power = fighter.sheet.manual_by_name[name]
        targets = (fighter.id, *fight.others(fighter)) if power.used_on == "anyone" else ()
        yield Move(
            "power", f"Use {name}", name, detail, BY_HAND, targets, inputs=(TIME, *[END] * power.asks_end)
        )


def _aimed_powers(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    targets = fight.others(fighter)
    inputs: tuple[Input[Any], ...] = (
        OCV,
        AIMED_WITH,
        *range_inputs(Setting.of(fight)),
        SURPRISE,
    )
    for name, detail in _usable(fighter):
        power = fighter.sheet.manual_by_name[name]
        if targets and power.damage and power.used_on == "foe":
            yield Move(AIM_POWER, f"Attack with {name}", name, detail, BY_HAND, targets, 1, inputs)


def _spent(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return cannot_use(fighter, fighter.sheet.manual_by_name[action.using])


def _use(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    power = fighter.sheet.manual_by_name[action.using]
    if action.targets and fighter.id not in action.targets:
        ask.announce("{0} uses {power} on {1}.", fighter.id, *action.targets, power=action.using)
    else:
        ask.announce("{0} uses {power}.", fighter.id, power=action.using)
    ask.mark(action.using, fighter.id)
    if halves := int(TIME.of(action)):
        fighter = phases.spend(fight, fighter, halves)
    fight, works = use(fight, fighter, power.but(end=END.of(action)) if power.asks_end else power, ask)
    if works and power.damage:
        roll_for_the_gm(power.damage, fighter.id, ask)
    return fight


def _offer_stop(fight: Fight, me: Fighter) -> Iterator[Move]:
    for effect in me.effects_of(Maintained):
        yield Move("stop", f"Stop {effect.name}", f"stop:{effect.name}", "It takes no time")


def _stop(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    name = action.using.removeprefix("stop:")
    ask.announce("{0} stops {power}.", me.id, power=name)
    return end_effects(fight, me, [e for e in me.effects_of(Maintained) if e.name == name], ask)


KINDS = {
    "stop": Kind(_offer_stop, _stop),
    "pick_up": Kind(_pickups, _pick_up, takes_a_moment, needs("limbs", "substance")),
    "levels": Kind(_assignments, _assign, _cannot_assign),
    "switch": Kind(_switches, _switch, _no_time_to_switch, _cannot_switch),
    "reallocate": Kind(_pool_changes, _change_pool, takes_a_moment, group=POWERS),
    "reload": Kind(reloads, _reload, takes_a_while),
    AIM_POWER: AttackKind(_aimed_powers, attacking.declare, takes_a_moment, attacking.obstacle),
    "power": Kind(_powers, _use, takes_a_moment, _spent),
}
