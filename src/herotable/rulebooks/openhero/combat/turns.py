"""TURNs and TICKs: who acts when, and what happens in between."""

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Total, dice
from herotable.rulebooks.openhero.combat.dice import AtMost
from herotable.rulebooks.openhero.state import Fight, Fighter

BEFORE_ANY_TICK = 1000


def order(fight: Fight) -> list[Fighter]:
    """By next TICK, then by Agility, then as they joined."""
    return sorted(fight.fighters, key=lambda f: (f.out, -next_tick(fight, f), -f.sheet.agility))


def next_tick(fight: Fight, fighter: Fighter) -> int:
    """The fighter's next TICK of this TURN, or 0."""
    if not fighter.out:
        for tick in fighter.ticks:
            if tick <= fight.tick:
                return tick
    return 0


def acting(fight: Fight) -> Fighter | None:
    ready = [fighter for fighter in fight.fighters if fight.tick in fighter.ticks and not fighter.out]
    return max(ready, key=lambda fighter: fighter.sheet.agility) if ready and fight.under_way else None


def action_cost(fight: Fight, fighter: Fighter) -> int:
    return fight.rules.extra_action_cost if fighter.has_acted and fight.under_way else 0


def use_tick(fight: Fight, fighter: Fighter, *, acts: bool) -> Fight:
    return fight.put(
        fighter._replace(
            ticks=tuple(tick for tick in fighter.ticks if tick < fight.tick),
            has_acted=fighter.has_acted or acts,
            power=max(0, fighter.power - action_cost(fight, fighter)) if acts else fighter.power,
        )
    )


def with_initiative(fight: Fight, fighter: Fighter, initiative: int) -> Fight:
    ticks = tuple(range(initiative, 0, -fight.rules.tick_gap))
    return fight.put(fighter._replace(initiative=initiative, ticks=ticks))


def advance(fight: Fight, ask: Ask) -> Fight:
    while fight.under_way:
        ask.settled(fight)
        fight = _roll_initiative(fight, ask)
        if acting(fight):
            return fight
        fight = _end_tick(fight, ask)
        if fight.under_way:
            tick = max(next_tick(fight, fighter) for fighter in fight.fighters)
            fight = _open_tick(fight, tick) if tick else open_turn(_wake(fight, ask), ask)
    return _end_tick(fight, ask)


def open_turn(fight: Fight, ask: Ask) -> Fight:
    """`advance` then rolls initiative, and counts down to the first TICK."""
    fresh = tuple(
        fighter._replace(initiative=None, ticks=(), has_acted=False, moved=0) for fighter in fight.fighters
    )
    ask.new_line("TURN {turn} begins.", turn=fight.turn + 1)
    return fight._replace(fighters=fresh, turn=fight.turn + 1, tick=BEFORE_ANY_TICK)


def _roll_initiative(fight: Fight, ask: Ask) -> Fight:
    for fighter in fight.fighters:
        if fighter.initiative is None and not fighter.out:
            rolled = ask.roll(Total(dice(1, fight.rules.initiative_die)), "Initiative", fighter.id)
            fight = with_initiative(fight, fighter, rolled + fighter.sheet.agility)
            ask.show("With Agility, first TICK", rolled + fighter.sheet.agility, "=", reveals=(fighter.id,))
    return fight


def _open_tick(fight: Fight, tick: int) -> Fight:
    for fighter in fight.fighters:
        if fighter.evasion is not None and fighter.initiative == tick:
            fight = fight.put(fighter._replace(evasion=None))
    return fight._replace(tick=tick)


def _end_tick(fight: Fight, ask: Ask) -> Fight:
    for fighter in fight.fighters:
        if fighter.fading:
            ask.new_line("{0} is knocked out by the strain of overcharging.", fighter.id)
            fight = fight.with_knocked_out(fighter.id)
    return fight


def _wake(fight: Fight, ask: Ask) -> Fight:
    for fighter in fight.fighters:
        if fighter.knocked_out and fighter.hp:
            ask.new_line("Between TURNs, {0} stirs.", fighter.id)
            wakes = ask.roll(AtMost(fight.rules.waking_die, fighter.hp), "Waking (roll low)", fighter.id)
            ask.announce("{0} wakes." if wakes else "{0} stays down.", fighter.id)
            fight = fight.put(fighter._replace(knocked_out=not wakes))
    return fight
