"""The GM's own moves."""

from collections.abc import Callable, Iterable

from herotable.engine.asking import Ask
from herotable.engine.game.move_kinds import MoveKind, beginning
from herotable.engine.game.moves import Action, Move, Number, Pick
from herotable.engine.working import FighterId
from herotable.rulebooks.openhero.combat import harm, turns
from herotable.rulebooks.openhero.moves.feats import DIFFICULTY, SAVE, roll_save
from herotable.rulebooks.openhero.sheet import DAMAGE_TYPES, MAX_FEET, MAX_POINTS
from herotable.rulebooks.openhero.state import Fight

LENGTH = Pick(
    "length",
    "Length",
    "full",
    {"full": "A full rest: all HP and POWER", "breather": "A breather: all POWER"},
    folded=False,
)
POINTS = Number("points", "Damage", 5, 0, MAX_POINTS, folded=False)
TYPE = Pick("damage_type", "Damage type", "Physical", {name: name for name in DAMAGE_TYPES}, folded=False)
FEET = Number("feet", "Feet of knock back left", 25, 0, MAX_FEET, folded=False)


def _ruling(move: Move, rule: Callable[[Fight, FighterId, Action, Ask], Fight]) -> MoveKind[Fight, FighterId]:
    """A move that does the same to each of its targets."""

    def offer(fight: Fight, gm: FighterId) -> Iterable[Move]:
        if everyone := tuple(fighter.id for fighter in fight.fighters):
            yield move._replace(group="Rulings", targets=everyone, most=len(everyone))

    def play(fight: Fight, gm: FighterId, action: Action, ask: Ask) -> Fight:
        for target in action.targets:
            fight = rule(fight, target, action, ask)
        return fight

    return MoveKind(offer, play)


def _save(fight: Fight, target: FighterId, action: Action, ask: Ask) -> Fight:
    roll_save(fight, target, action, ask)
    return fight


def _harm(fight: Fight, target: FighterId, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} is struck by {kind} damage.", target, kind=TYPE.of(action))
    return harm.hurt(fight, target, harm.Damage(POINTS.of(action), TYPE.of(action)), ask)[0]


def _offer_rest(fight: Fight, gm: FighterId) -> Iterable[Move]:
    return [Move("rest", "Rest", detail="Between fights", inputs=(LENGTH,))] if fight.fighters else []


def _cannot_rest(fight: Fight, gm: FighterId, action: Action) -> str | None:
    return "Nobody can rest for long in the middle of a fight." if fight.under_way else None


def _rest(fight: Fight, gm: FighterId, action: Action, ask: Ask) -> Fight:
    """Once a fight has been decided, the beaten stay down: waking them would start it again."""
    heals = LENGTH.of(action) == "full"
    ask.announce("There is time for a full rest." if heals else "There is time for a breather.")
    resting = fight.standing_sides() if fight.turn else {fighter.side for fighter in fight.fighters}
    for fighter in fight.fighters:
        if fighter.side in resting:
            hp = fighter.sheet.hp if heals else fighter.hp
            fight = fight.put(
                fighter._replace(hp=hp, power=fighter.sheet.power, knocked_out=not hp, fading=False)
            )
    return fight


KINDS: dict[str, MoveKind[Fight, FighterId]] = {
    **beginning(
        lambda fight, action, ask: turns.open_turn(fight, ask),
        begun=lambda fight: fight.turn,
        sides=Fight.standing_sides,
    ),
    "rest": MoveKind(_offer_rest, _rest, _cannot_rest),
    "save": _ruling(Move("save", "Call for a save", inputs=(SAVE, DIFFICULTY)), _save),
    "harm": _ruling(Move("harm", "Deal damage", inputs=(POINTS, TYPE)), _harm),
    "obstacle": _ruling(
        Move("obstacle", "Knock into an obstacle", inputs=(FEET,)),
        lambda fight, target, action, ask: harm.collide(fight, target, FEET.of(action), ask),
    ),
}
