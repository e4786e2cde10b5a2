"""Who holds whom, and with what. `combat/grabs.py` has the maneuvers."""

from collections.abc import Iterator

from herotable.engine.asking import Ask
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.fight.frameworks import InUse
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.fight.supplies import pay_upkeep


class Grip(InUse):
    """On one who holds its `source` with other than plain STR. Its name is any Telekinesis that holds."""

    kind = "grip"
    needs_source = True

    strength: int = 0
    choking: bool = False

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        if fight.fighter(self.source).grabbed_by == me.id and not self.choking:
            yield f"{self.name or 'The Grab'} holds with STR {self.strength}"

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        if all(other.id != self.source for other in fight.held_by(me)):
            return fight.put(me.losing(self))
        power = me.sheet.attacks_by_name.get(self.name)
        if not power:
            return fight
        fight, starved = pay_upkeep(fight, me, [(power, power.end_cost)], ask)
        return fight.put(fight.fighter(self.source)._replace(grabbed_by="")) if starved else fight


def grip_on(holder: Fighter, victim: FighterId) -> Grip:
    grips = (grip for grip in holder.effects_of(Grip) if grip.source == victim)
    return next(grips, None) or Grip(source=victim, strength=holder.values["STR"])


def seize(fight: Fight, holder: Fighter, grip: Grip) -> Fight:
    holder = holder.losing(grip_on(holder, grip.source))
    fight = fight.put(holder if grip == grip_on(holder, grip.source) else holder.gaining(grip))
    return fight.put(fight.fighter(grip.source).interrupted()._replace(grabbed_by=holder.id))


def in_hand(fight: Fight, holder: Fighter) -> list[Fighter]:
    """Those whom a fighter holds, but not by Telekinesis."""
    held = fight.held_by(holder)
    return held and [other for other in held if not grip_on(holder, other.id).name]


def letting_go(fight: Fight, me: Fighter, ask: Ask) -> Fight:
    """Whoever moves lets go of anyone in hand."""
    for other in in_hand(fight, me):
        ask.announce("{0} lets go of {1}.", me.id, other.id)
        fight = fight.put(other._replace(grabbed_by=""))
    return fight
