"""Looking after the sheet in play: levels, switches, clips, and powers that the GM applies."""

from collections.abc import Iterator
from textwrap import shorten
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Input, Move, Number, Pick
from herotable.rulebooks.hero.character.levels import LEVELS_PER_CLASS, moved, splits
from herotable.rulebooks.hero.character.maneuvers import AIM_POWER
from herotable.rulebooks.hero.character.totals import Assignment
from herotable.rulebooks.hero.combat import limitations, switches
from herotable.rulebooks.hero.combat.frameworks import crowded_out
from herotable.rulebooks.hero.combat.supplies import Supply
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind
from herotable.rulebooks.hero.moves import attacking
from herotable.rulebooks.hero.moves.attacking import OCV
from herotable.rulebooks.hero.moves.common import POWERS, takes_a_moment
from herotable.rulebooks.hero.powers.manual import roll_for_the_gm

BY_HAND = "Applied by the GM"
GIST = 60
"""How much of a note a button holds. The sheet has the rest."""
TIME = Pick(
    "time", "It takes", "2", {"2": "The rest of the Phase", "1": "A half Phase", "0": "No time"}, folded=False
)
AIMED_WITH = Pick("cv", "Aimed with", "OCV", {"OCV": "OCV", "OMCV": "OMCV"}, remembered=True)


def _movable(fighter: Fighter) -> dict[str, int]:
    """The levels that can be put elsewhere, with how many there are."""
    return {
        name: levels.count for name, levels in fighter.sheet.levels_by_name.items() if levels.use == "any"
    }


def _assignments(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    inputs: list[Input[Any]] = []
    now = splits(fighter.sheet, fighter.levels)
    for n, (name, count) in enumerate(_movable(fighter).items(), 1):
        inputs.append(Number(f"dcv{n}", f"{name}: on DCV, of {count}", now[name].dcv, 0, count, folded=False))
        if most := count // LEVELS_PER_CLASS:
            label = f"{name}: damage classes, of {most} (2 levels each)"
            inputs.append(Number(f"dc{n}", label, now[name].classes, 0, most, folded=False))
    if inputs:
        detail = "Those not on DCV or damage add to OCV"
        yield Move("levels", "Assign levels", "", detail, POWERS, inputs=tuple(inputs))


def _wanted(fighter: Fighter, action: Action) -> list[Assignment]:
    return [
        Assignment(name, int(action.inputs.get(f"dcv{n}", 0)), int(action.inputs.get(f"dc{n}", 0)))
        for n, name in enumerate(_movable(fighter), 1)
    ]


def _cannot_assign(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    counts = _movable(fighter)
    for name, dcv, classes in _wanted(fighter, action):
        if dcv + LEVELS_PER_CLASS * classes > counts[name]:
            return f"That is more levels than the {counts[name]} of {name}."
    return phases.no_moment(fight, fighter)


def _assign(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    levels = tuple(wanted for wanted in _wanted(fighter, action) if wanted.dcv or wanted.classes)
    where = "; ".join(moved(fighter.sheet, fighter.levels, levels))
    ask.confide("{0} moves levels. {where}." if where else "{0} moves no levels.", fighter.id, where=where)
    return fight.put(fighter.but(levels=levels))


def _switches(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    for name in fighter.sheet.switches:
        power, off = switches.entry(fighter, name), name in fighter.off
        crowded = crowded_out(fighter.totals, power) if off else ()
        parts = (
            "It takes no time",
            off and power.end and f"{power.end} END",
            crowded and f"stops {', '.join(crowded)}",
        )
        detail = " · ".join(str(part) for part in parts if part)
        # A power that has dropped, or one with a rule of its own, is wanted often.
        common = off and (name not in fighter.sheet.starts_off or name in fighter.sheet.powers_by_name)
        yield Move(
            "switch", f"Switch {'on' if off else 'off'} “{name}”", name, detail, "" if common else POWERS
        )


def _cannot_switch(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return switches.cannot_switch_on(fighter, action.using) if action.using in fighter.off else None


def _switch(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    off = action.using in fighter.off
    ask.confide(f"{{0}} switches {'on' if off else 'off'} “{{power}}”.", fighter.id, power=action.using)
    if off:
        return switches.switch_on(fight, fighter, action.using, ask)
    return switches.switch_off(fight, fighter, [action.using])


def _pool_changes(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    for pool in fighter.sheet.frameworks:
        if pool.takes_a_phase or pool.skill:
            held = limitations.readied_slots(fighter, pool.name)
            detail = "A full Phase" if pool.takes_a_phase else "It takes no time"
            for name, attack in fighter.sheet.attacks_by_name.items():
                if attack.framework == pool.name and name not in held:
                    yield Move("reallocate", f"Change {pool.name} to {name}", f"slot:{name}", detail, POWERS)


def _change_pool(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    name = action.using.removeprefix("slot:")
    slot = fighter.sheet.attacks_by_name[name]
    pool = fighter.sheet.frameworks_by_name[slot.framework]
    changed = not pool.skill or limitations.skill_succeeds(fight, fighter, pool.skill, slot.points, 10, ask)
    text = "{0} changes {pool} to {slot}." if changed else "{0} fails to change {pool}."
    ask.confide(text, fighter.id, pool=pool.name, slot=name)
    fighter = fighter.gaining(Effect(limitations.READIED, name)) if changed else fighter
    return fight.put(phases.spend(fight, fighter, FULL_PHASE) if pool.takes_a_phase else fighter)


def _clips(fighter: Fighter, name: str) -> tuple[Supply, Supply]:
    attack = fighter.sheet.attacks_by_name[name]
    return Supply("charges", name, attack.charges), Supply("clips", name, attack.clips)


def reloads(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    for name in fighter.sheet.attacks_by_name:
        charges, clips = _clips(fighter, name)
        if clips.left(fighter) and charges.left(fighter) < charges.full:
            group = POWERS if charges.left(fighter) else ""
            yield Move("reload", f"Reload {name}", name, f"A full Phase · {clips.left(fighter)} spare", group)


def _reload(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} reloads.", fighter.id)
    charges, clips = _clips(fighter, action.using)
    return fight.put(phases.spend(fight, clips.use(charges.leave(fighter, charges.full)), FULL_PHASE))


def _pickups(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    return (Move("pick_up", f"Pick up {name}", name, "A half Phase") for name in sorted(fighter.dropped))


def _pick_up(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} picks up what was dropped.", fighter.id)
    return fight.put(phases.spend(fight, fighter, 1, dropped=fighter.dropped - {action.using}))


def _usable(fighter: Fighter) -> Iterator[tuple[str, str]]:
    """The powers left to the GM that have anything to roll or to pay, each with a line on it."""
    for name, power in fighter.sheet.manual_by_name.items():
        parts = (
            power.damage and power.damage.written,
            power.end and f"{power.end} END",
            power.charges and f"{_uses(fighter, name).left(fighter)} left",
        )
        if any(parts):
            gist = shorten(power.note.partition("; ")[0], GIST, placeholder="…")
            yield name, " · ".join(str(part) for part in (*parts, gist) if part)


def _uses(fighter: Fighter, name: str) -> Supply:
    return Supply("uses", name, fighter.sheet.manual_by_name[name].charges)


def _powers(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    for name, detail in _usable(fighter):
        shared = fighter.sheet.manual_by_name[name].used_on == "anyone"
        targets = (fighter.id, *fight.others(fighter)) if shared else ()
        yield Move("power", f"Use {name}", name, detail, BY_HAND, targets, inputs=(TIME,))


def _aimed_powers(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    targets = fight.others(fighter)
    inputs: tuple[Input[Any], ...] = (
        OCV,
        AIMED_WITH,
        *attacking.range_inputs(fight.rules),
        attacking.SURPRISE,
    )
    for name, detail in _usable(fighter):
        power = fighter.sheet.manual_by_name[name]
        if targets and power.damage and power.used_on == "foe":
            yield Move(AIM_POWER, f"Attack with {name}", name, detail, BY_HAND, targets, 1, inputs)


def _spent(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    uses = _uses(fighter, action.using)
    return "It has no charges left." if uses.full and not uses.left(fighter) else None


def _use(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    power, uses = fighter.sheet.manual_by_name[action.using], _uses(fighter, action.using)
    if action.targets and fighter.id not in action.targets:
        ask.announce("{0} uses {power} on {1}.", fighter.id, *action.targets, power=action.using)
    else:
        ask.announce("{0} uses {power}.", fighter.id, power=action.using)
    ask.mark(action.using, fighter.id)
    if power.damage:
        roll_for_the_gm(power.damage, fighter.id, ask)
    if halves := int(TIME.of(action)):
        fighter = phases.spend(fight, fighter, halves)
    return health.pay(fight, uses.use(fighter) if uses.full else fighter, power.end, ask)


KINDS = {
    "pick_up": Kind(_pickups, _pick_up, takes_a_moment),
    "levels": Kind(_assignments, _assign, _cannot_assign),
    "switch": Kind(_switches, _switch, takes_a_moment, _cannot_switch),
    "reallocate": Kind(_pool_changes, _change_pool, takes_a_moment),
    "reload": Kind(reloads, _reload, lambda fight, fighter, _: phases.no_moment(fight, fighter, FULL_PHASE)),
    AIM_POWER: Kind(_aimed_powers, attacking.declare, takes_a_moment, _spent),
    "power": Kind(_powers, _use, takes_a_moment, _spent),
}
