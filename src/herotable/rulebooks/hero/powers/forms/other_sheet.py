"""Finding the second sheet that a Summon or a Multiform needs, and bringing a fighter in."""

from itertools import chain

from herotable.engine.errors import spelling
from herotable.engine.game.rulebook import Entrant
from herotable.engine.referee import MAX_FIGHTERS, free_name, id_for
from herotable.engine.working import FighterId
from herotable.rulebooks.hero import edits
from herotable.rulebooks.hero.building import ready_made
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter

HELP = "A ready-made character, or one that the GM adds to this side and marks “Out of the fight”."
FULL = "The fight has no room for anyone more."


def sheet_named(fight: Fight, me: Fighter, name: str) -> Sheet | None:
    """One whom the GM has set aside on this side comes before a ready-made character."""
    aside = (
        f.sheet for f in fight.fighters if f.withdrawn and f.side == me.side and not (f.summoner or f.left)
    )
    sheets = chain(aside, ready_made.opponents(), ready_made.heroes())
    names = {spelling(name), spelling(name.removesuffix("s"))}  # A write-up summons “4 Thugs”.
    return next((sheet for sheet in sheets if spelling(sheet.name) in names), None) if name else None


def missing(fight: Fight, me: Fighter, name: str) -> str | None:
    if not name:
        return "Your sheet does not name the other character."
    return (
        None
        if sheet_named(fight, me, name)
        else f"The GM must add “{name}” to your side, marked “Out of the fight”."
    )


def room(fight: Fight) -> int:
    """For how many more fighters."""
    most = min(MAX_FIGHTERS, fight.battlefield.terrain.room) if fight.battlefield else MAX_FIGHTERS
    return most - len(fight.fighters)


def followers(fight: Fight, me: Fighter, kind: type[Lasting], power: str | None = None) -> list[Fighter]:
    """Those whom a power has brought, standing or not."""
    brought = (other for other in fight.fighters if other.summoner == me.id)
    return [
        other for other in brought if any(power in (None, effect.name) for effect in other.effects_of(kind))
    ]


def might(sheet: Sheet) -> int:
    """A rough measure by which the computer compares sheets: dice a Turn, times what it takes to fell it."""
    totals = sheet.totals()
    values = totals.values
    dice = max([values["STR"] // CLASS_POINTS, *(weapon.classes for weapon in sheet.attacks)])
    return max(1, dice * values["SPD"] * (values["STUN"] + 2 * totals.guard("PD").total))


def bring(fight: Fight, me: Fighter, sheet: Sheet, name: str) -> tuple[Fight, FighterId]:
    name = free_name(name, {fighter.id for fighter in fight.fighters})
    newcomer = Fighter.fresh(Entrant(id_for(name), name, sheet, me.side))._replace(summoner=me.id)
    return edits.joined(fight, newcomer), newcomer.id
