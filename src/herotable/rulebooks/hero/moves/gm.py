"""The GM's own moves."""

from collections.abc import Iterator

from herotable.engine.asking import Ask
from herotable.engine.moves import BEGIN, Action, Move, Number, Pick, Toggle
from herotable.engine.working import GM
from herotable.rulebooks.hero import clock, edits, impact
from herotable.rulebooks.hero.damage import NO_LOCATION, Blow
from herotable.rulebooks.hero.dice import MAX_DAMAGE_DICE, Dice
from herotable.rulebooks.hero.fight import Fight
from herotable.rulebooks.hero.plans import BARE

DICE = Number("dice", "Dice", 4, 1, MAX_DAMAGE_DICE, folded=False)
KILLING = Toggle("killing", "Killing", folded=False)
AGAINST = Pick(
    "against",
    "Against",
    "PD",
    {"PD": "PD", "ED": "ED", "mental": "Mental Defense", "none": "No defense"},
    folded=False,
)
HEAL = Toggle("heal", "Heal BODY and refill charges too", folded=False)


def moves(fight: Fight) -> Iterator[Move]:
    if not fight.time:
        yield Move(BEGIN.move, "Begin the fight", detail="On Segment 12")
    if living := tuple(fighter.id for fighter in fight.fighters if not fighter.dead):
        detail, group = "A fall, a fire, a collapsing wall", "Hazards and rest"
        yield Move("damage", "Deal damage", "", detail, group, living, len(living), (DICE, KILLING, AGAINST))
        yield Move("rest", "Rest", "", "All STUN and END come back", group, living, len(living), (HEAL,))


def refusal(fight: Fight, action: Action) -> str | None:
    if action.move == BEGIN.move and len({f.side for f in fight.fighters if f.standing}) < 2:
        return "A fight needs fighters on two sides."
    return "There is no resting during a fight." if action.move == "rest" and fight.under_way else None


def play(fight: Fight, action: Action, ask: Ask) -> Fight:
    if action.move == BEGIN.move:
        return clock.begin(fight, ask)
    for target in action.targets:
        fighter = fight.fighter(target)
        if action.move == "rest":
            ask.announce("{0} rests.", target)
            fight = fight.put(edits.rested(fighter, healed=HEAL.of(action)))
        else:
            ask.announce("{0} is hurt.", target)
            hazard = BARE.but(
                defense=AGAINST.of(action), effect="killing" if KILLING.of(action) else "normal"
            )
            cover = impact.cover_of(fighter, hazard)
            blow = Blow(Dice(DICE.of(action)), hazard.killing, stun_only=hazard.against == "mental")
            fight = impact.harm(
                fight, fighter, impact.negated(blow, cover, hazard), cover, NO_LOCATION, GM, ask
            )
    return fight
