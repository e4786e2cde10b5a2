"""Changes from outside the rules: the GM's values, a new sheet, leaving, and time between fights."""

from collections.abc import Iterator
from typing import Any

from herotable.engine.moves import Input, Number, Pick, Text, Toggle
from herotable.engine.rulebook import Entrant
from herotable.engine.working import FighterId
from herotable.rulebooks.hero import health, phases
from herotable.rulebooks.hero.characteristics import MAX_SPD
from herotable.rulebooks.hero.charges import stocks
from herotable.rulebooks.hero.fight import FULL_PHASE, Circumstances, Fight, Fighter
from herotable.rulebooks.hero.sheet import Sheet

MOST = 10**9
HAMPERED = {"no": "As usual", "half": "Half", "zero": "0, as when Entangled"}
FREED = {"grabbed_by": ("Grabbed", ""), "influences": ("Under a mental power", ())}
"""What the GM can only end: each with its label, and its value once ended."""


def values(fighter: Fighter) -> Iterator[Input[Any]]:
    now = fighter.circumstances
    yield Number("stun", "STUN", fighter.stun, -MOST, MOST, folded=False)
    yield Number("body", "BODY", fighter.body, -MOST, MOST, folded=False)
    yield Number("end", "END", fighter.end, 0, MOST, folded=False)
    yield Toggle("stunned", "Stunned", fighter.stunned, folded=False)
    yield Toggle("prone", "Prone", fighter.prone, folded=False)
    for name, (label, _) in FREED.items():
        if getattr(fighter, name):
            yield Toggle(name, label, True, folded=False)
    yield Text("note", "Note", now.note, help="A Drain, a Flash, anything to remember.", folded=False)
    yield Number("ocv", "OCV modifier", now.ocv, -99, 99)
    yield Number("dcv", "DCV modifier", now.dcv, -99, 99)
    yield Toggle("half_ocv", "Half OCV", now.half_ocv, help="As when blinded.")
    yield Pick("hampered", "DCV", now.hampered, HAMPERED)
    yield Number("speed", "SPD", fighter.speed, 0, MAX_SPD, help="A forced change, as by a Drain or an Aid.")
    yield Toggle(
        "halves", "Has a Phase in hand", fighter.halves > 0, help="Grants a held Phase, or takes it."
    )
    yield Toggle("airborne", "Airborne", now.airborne, help="One die fewer against knockback.")
    yield Toggle("underwater", "Underwater", now.underwater, help="One die more against knockback.")
    yield Toggle("stable", "Stable", fighter.stable, help="Does not bleed at 0 BODY or less.")
    yield Toggle("dead", "Dead", fighter.dead)
    yield Toggle("withdrawn", "Out of the fight", fighter.withdrawn, help="Fled, surrendered or captured.")
    yield Text("side", "Side", fighter.side)
    for stock in stocks(fighter.sheet):
        yield Number(stock.key, stock.label, stock.left(fighter), 0, stock.full)


def with_value(fight: Fight, fighter: Fighter, name: str, value: Any) -> Fight:
    if name in Circumstances._fields:
        fighter = fighter.but(circumstances=fighter.circumstances._replace(**{name: value}))
    elif name in FREED:
        fighter = fighter if value else fighter.but(**{name: FREED[name][1]})
    elif name == "speed":
        fighter = phases.force_speed(fight, fighter, value)
    elif name == "halves":
        fighter = fighter.but(halves=(fighter.halves or FULL_PHASE) * value)
    elif name == "body":
        fighter = fighter.but(body=value)
        fighter = fighter.but(dead=health.fatal(fighter))
    elif name == "side":
        fighter = fighter.but(side=value or fighter.side)
    elif name in Fighter._fields:
        fighter = fighter.but(**{name: value})
    else:
        fighter = next(stock for stock in stocks(fighter.sheet) if stock.key == name).leave(fighter, value)
    return health.settle(fight, fighter)


def refit(fight: Fight, was: Fighter, fighter: Fighter) -> Fight:
    """Put back a fighter whose characteristics may have changed. What was lost stays lost."""
    before, after = was.values, fighter.values
    fighter = fighter.but(
        stun=fighter.stun + after["STUN"] - before["STUN"],
        body=fighter.body + after["BODY"] - before["BODY"],
        end=max(0, fighter.end + after["END"] - before["END"]),
    )
    if after["SPD"] != before["SPD"]:
        fighter = phases.force_speed(fight, fighter, after["SPD"])
    if fighter.initiative != was.initiative:
        fight = fight._replace(order=())
    return health.settle(fight, fighter.but(dead=fighter.dead or health.fatal(fighter)))


def with_sheet(fight: Fight, fighter: Fighter, sheet: Sheet) -> Fight:
    old, windup = fighter.sheet, fighter.windup
    kept = frozenset(sheet.switches) & frozenset(old.switches)
    changed = fighter.but(
        sheet=sheet,
        name=fighter.name if sheet.name == old.name else sheet.name,
        off=(fighter.off & kept) | (sheet.starts_off - kept),
        dropped=fighter.dropped.intersection(sheet.attacks_by_name),
        windup=windup if windup and windup.swing.weapon in ("", *sheet.attacks_by_name) else None,
    )
    return refit(fight, fighter, changed)


def joined(fight: Fight, newcomer: Fighter) -> Fight:
    """A latecomer loses ties. Rolling them again would shuffle the others, and betray one who is hidden."""
    fight = fight._replace(fighters=(*fight.fighters, newcomer))
    order = sorted((*fight.order, newcomer.id), key=lambda fighter: -fight.fighter(fighter).initiative)
    return fight._replace(order=tuple(order)) if fight.order else fight


def without(fight: Fight, gone: FighterId) -> Fight:
    def forget(fighter: Fighter) -> Fighter:
        return fighter.but(
            grabbed_by="" if fighter.grabbed_by == gone else fighter.grabbed_by,
            set_on="" if fighter.set_on == gone else fighter.set_on,
            weaknesses=tuple(found for found in fighter.weaknesses if found.target != gone),
            influences=tuple(held for held in fighter.influences if held.mentalist != gone),
        )

    return fight._replace(
        fighters=tuple(forget(fighter) for fighter in fight.fighters if fighter.id != gone),
        order=tuple(other for other in fight.order if other != gone),
        waiting=tuple(other for other in fight.waiting if other != gone),
        acting="" if fight.acting == gone else fight.acting,
    )


def rested(fighter: Fighter, *, healed: bool = False) -> Fighter:
    """After some minutes: STUN and END are back. Wounds, charges and choices of levels and powers stay."""
    full = fighter.values
    return Fighter.fresh(Entrant(fighter.id, fighter.name, fighter.sheet, fighter.side)).but(
        stun=full["STUN"],
        end=full["END"],
        speed=full["SPD"],
        body=full["BODY"] if healed else fighter.body,
        spent=() if healed else fighter.spent,
        off=fighter.off,
        levels=fighter.levels,
        stable=fighter.stable,
        dead=fighter.dead,
        circumstances=Circumstances(note=fighter.circumstances.note),
    )
