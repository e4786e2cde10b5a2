"""Speed, flight, and ways of not being there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.combat.attacks import strike
from herotable.rulebooks.hero8.combat.scoring import heal
from herotable.rulebooks.hero8.combat.turns import LONG_REST
from herotable.rulebooks.hero8.computer.outlook import sure_gain
from herotable.rulebooks.hero8.hooks import POWER, Ability, Aim, Limit, Power, Prospect, Timing
from herotable.rulebooks.hero8.status import Status, Turn

if TYPE_CHECKING:
    from herotable.rulebooks.hero8.state import Fight

INVISIBLE_ROUNDS = 3
SURE_STRIKE = 2


def _leave(fight: Fight, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} leaves the confrontation.", action.actor)
    me = fight.fighter(action.actor)
    return fight.put(me._replace(status=Status.AWAY, rounds_away=0, hovering=False, invisible=0))


LEAVE = Power("leave", "Leave", "coming back takes a turn", _leave, timing=Timing.ANY_TIME)


def _come_back_rested(fight: Fight, who: FighterId, ask: Ask) -> Fight:
    me = fight.fighter(who)
    if me.rounds_away >= LONG_REST:
        for rested in filter(None, (who, me.last_foe)):
            fight = heal(fight, rested, fight.fighter(rested).full, ask)
    return fight


def _rise_or_land(fight: Fight, action: Action, ask: Ask) -> Fight:
    me = fight.fighter(action.actor)
    ask.announce("{0} lands." if me.hovering else "{0} rises into the air.", me.id)
    if fight.is_turn_of(me.id):
        fight = fight._replace(turns=(fight.turns[0]._replace(flown=True), *fight.turns[1:]))
    return fight.put(me._replace(hovering=not me.hovering))


def _has_flown(fight: Fight, action: Action) -> str | None:
    return "A hero may rise or land only once a turn." if fight.turns[0].flown else None


def _better_aloft(view: Prospect) -> bool:
    foes = view.fight.opponents(view.me.id)
    return view.me.kit.ranged and not all(foe.kit.ranged for foe in foes)


def _vanish(fight: Fight, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} vanishes.", action.actor)
    return fight.put(fight.fighter(action.actor)._replace(invisible=INVISIBLE_ROUNDS))


def _sure_strike(fight: Fight, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} strikes {1} out of nowhere.", action.actor, *action.targets)
    return strike(fight, action.actor, action.targets[0], SURE_STRIKE, ask)


def _sure_strike_worth(view: Prospect) -> float:
    return sure_gain(view.fight, view.me, view.target, SURE_STRIKE)


def _switch_intangible(fight: Fight, action: Action, ask: Ask) -> Fight:
    me = fight.fighter(action.actor)
    ask.announce("{0} turns solid." if me.intangible else "{0} turns intangible.", me.id)
    return fight.put(me._replace(intangible=not me.intangible))


def _fade_worth(view: Prospect) -> float:
    mending = view.me.kit.at_round_end and 3 * view.me.points <= view.me.full
    return view.first if mending and view.target.points > view.me.points else 0


def _solidify_worth(view: Prospect) -> float:
    return 0 if view.me.kit.at_round_end and view.me.points < view.me.full else view.first


def _quick_attack(fight: Fight, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} moves in a blur, and takes one more turn.", action.actor)
    extra = Turn(action.actor, fight.commander(action.actor))
    return fight._replace(turns=(*fight.turns[:1], extra, *fight.turns[1:]))


ABILITIES = (
    Ability("Leap", 2, POWER, "Leave the confrontation at any time.", powers=(LEAVE,)),
    Ability(
        "Fly",
        4,
        POWER,
        "Hover, where only ranged attacks reach. Or leave at any time: after more than three rounds away, "
        "you and your last opponent are back at full points.",
        on_return=_come_back_rested,
        powers=(
            Power(
                "rise",
                "Hover",
                "free; only ranged attacks reach you",
                _rise_or_land,
                timing=Timing.FREE,
                worth=_better_aloft,
                applies=lambda me: not me.hovering,
                refusal=_has_flown,
            ),
            Power(
                "land",
                "Land",
                "free",
                _rise_or_land,
                timing=Timing.FREE,
                limit=Limit.NEVER_LIMITED,
                worth=lambda view: not _better_aloft(view),
                applies=lambda me: me.hovering,
                refusal=_has_flown,
            ),
            LEAVE,
        ),
    ),
    Ability(
        "Invisibility",
        4,
        POWER,
        "Once a confrontation, vanish for up to three rounds. "
        "Then leave, or attack: for a sure 2, or with a roll.",
        powers=(
            Power(
                "vanish",
                "Vanish",
                "free; lasts until you attack",
                _vanish,
                timing=Timing.FREE,
                limit=Limit.ONCE,
                worth=lambda view: 0 < view.attack < _sure_strike_worth(view),
            ),
            Power(
                "sure_strike",
                "Strike unseen",
                "a sure 2",
                _sure_strike,
                aim=Aim.ANY_WEAPON,
                limit=Limit.NEVER_LIMITED,
                worth=_sure_strike_worth,
                applies=lambda me: me.invisible > 0,
            ),
            LEAVE._replace(
                key="slip_away",
                label="Slip away",
                timing=Timing.TURN,
                limit=Limit.NEVER_LIMITED,
                applies=lambda me: me.invisible > 0,
            ),
        ),
    ),
    Ability(
        "Intangible",
        3,
        POWER,
        "While it is on, nothing scores against the hero, who scores nothing. Switching takes the turn.",
        powers=(
            Power(
                "fade",
                "Turn intangible",
                "nothing scores, either way",
                _switch_intangible,
                worth=_fade_worth,
                applies=lambda me: not me.intangible,
            ),
            Power(
                "solidify",
                "Turn solid",
                "takes the turn",
                _switch_intangible,
                limit=Limit.NEVER_LIMITED,
                worth=_solidify_worth,
                applies=lambda me: me.intangible,
            ),
        ),
    ),
    Ability("Super Speed", 5, POWER, "Two turns in every round.", turns=lambda _: 2),
    Ability(
        "Fast Attack",
        4,
        POWER,
        "Two turns in even rounds.",
        turns=lambda round: 1 if round % 2 else 2,
        round_cycle=2,
    ),
    Ability(
        "Quick Attack",
        2,
        POWER,
        "Once a confrontation, take one more turn in a round.",
        powers=(
            Power(
                "quick_attack",
                "Quick attack",
                "free; one more turn this round",
                _quick_attack,
                timing=Timing.FREE,
                limit=Limit.ONCE,
                worth=lambda view: view.attack,
            ),
        ),
    ),
)
