"""The GM's own moves."""

from collections.abc import Iterable

from herotable.engine.asking import Ask
from herotable.engine.moves import BEGIN, Action, Move, Number, Pick
from herotable.rulebooks.openhero import harm, turns
from herotable.rulebooks.openhero.fight import Fight
from herotable.rulebooks.openhero.moves.feats import DIFFICULTY, SAVE, roll_save
from herotable.rulebooks.openhero.sheet import DAMAGE_TYPES, MAX_FEET, MAX_POINTS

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


def moves(fight: Fight) -> Iterable[Move]:
    if not fight.turn:
        yield Move(BEGIN.move, "Begin the fight")
    if everyone := tuple(fighter.id for fighter in fight.fighters):
        yield Move("rest", "Rest", detail="Between fights", inputs=(LENGTH,))
        ruling = Move("", "", group="Rulings", targets=everyone, most=len(everyone))
        yield ruling._replace(name="save", label="Call for a save", inputs=(SAVE, DIFFICULTY))
        yield ruling._replace(name="harm", label="Deal damage", inputs=(POINTS, TYPE))
        yield ruling._replace(name="obstacle", label="Knock into an obstacle", inputs=(FEET,))


def refusal(fight: Fight, action: Action) -> str | None:
    if action.move == BEGIN.move and len(fight.standing_sides()) < 2:
        return "A fight needs two sides with someone standing."
    if action.move == "rest" and fight.under_way:
        return "Nobody can rest for long in the middle of a fight."
    return None


def play(fight: Fight, action: Action, ask: Ask) -> Fight:
    if action.move == BEGIN.move:
        return turns.open_turn(fight, ask)
    if action.move == "rest":
        return _rest(fight, LENGTH.of(action) == "full", ask)
    for target in action.targets:
        if action.move == "save":
            roll_save(fight, target, action, ask)
        elif action.move == "harm":
            ask.announce("{0} is struck by {kind} damage.", target, kind=TYPE.of(action))
            fight, _ = harm.hurt(fight, target, harm.Damage(POINTS.of(action), TYPE.of(action)), ask)
        else:
            fight = harm.collide(fight, target, FEET.of(action), ask)
    return fight


def _rest(fight: Fight, heals: bool, ask: Ask) -> Fight:
    """Once a fight has been decided, the beaten stay down: waking them would start it again."""
    ask.announce("There is time for a full rest." if heals else "There is time for a breather.")
    resting = fight.standing_sides() if fight.turn else {fighter.side for fighter in fight.fighters}
    for fighter in fight.fighters:
        if fighter.side in resting:
            hp = fighter.sheet.hp if heals else fighter.hp
            fight = fight.changed(
                fighter.id, hp=hp, power=fighter.sheet.power, knocked_out=not hp, fading=False
            )
    return fight
