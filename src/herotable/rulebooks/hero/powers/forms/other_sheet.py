"""Finding the second sheet that a Summon or a Multiform needs, and bringing a fighter in."""

from herotable.engine.errors import spelling
from herotable.engine.game.rulebook import Entrant
from herotable.engine.referee import MAX_FIGHTERS, free_name, id_for
from herotable.engine.working import FighterId
from herotable.rulebooks.hero import edits
from herotable.rulebooks.hero.character import ready_made
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS
from herotable.rulebooks.hero.fight.state import Fight, Fighter

FULL = f"A fight holds at most {MAX_FIGHTERS} fighters."
HELP = "A ready-made character, or one that the GM adds to this side and marks “Out of the fight”."


def in_the_wings(fight: Fight, me: Fighter, name: str) -> list[Fighter]:
    """Those whom the GM has set aside on this side, under this name if there is one."""
    aside = (
        f for f in fight.fighters if f.withdrawn and f.side == me.side and not f.summoner and f.id != me.id
    )
    return [other for other in aside if spelling(name) in ("", spelling(other.sheet.name))]


def sheet_named(fight: Fight, me: Fighter, name: str) -> Sheet | None:
    ready = (s for s in (*ready_made.opponents(), *ready_made.heroes()) if spelling(s.name) == spelling(name))
    return next((other.sheet for other in in_the_wings(fight, me, name)), None) or next(ready, None)


def missing(fight: Fight, me: Fighter, name: str) -> str | None:
    if sheet_named(fight, me, name):
        return None
    return f"The GM must add {f'“{name}”' if name else 'its sheet'} to your side, marked “Out of the fight”."


def might(sheet: Sheet) -> int:
    """A rough measure by which the computer compares sheets: dice a Turn, times what it takes to fell it."""
    totals = sheet.totals()
    values = totals.values
    dice = max([values["STR"] // CLASS_POINTS, *(weapon.classes for weapon in sheet.attacks)])
    return max(1, dice * values["SPD"] * (values["STUN"] + 2 * totals.guard("PD").total))


def followers(fight: Fight, me: Fighter, kind: str, power: str) -> list[Fighter]:
    """Those whom a power has brought, whether or not they are still in the fight."""
    brought = (other for other in fight.fighters if other.summoner == me.id)
    return [other for other in brought if any(effect.name == power for effect in other.effects_of(kind))]


def bring(fight: Fight, me: Fighter, sheet: Sheet, name: str) -> tuple[Fight, FighterId]:
    name = free_name(name, {fighter.id for fighter in fight.fighters})
    newcomer = Fighter.fresh(Entrant(id_for(name), name, sheet, me.side)).but(summoner=me.id)
    return edits.joined(fight, newcomer), newcomer.id
