"""The GM's moves: starting a fight, saves and damage from the story, rest, and awards."""

from collections.abc import Callable, Iterator

from herotable.engine.asking import Ask
from herotable.engine.errors import spelling
from herotable.engine.game.move_kinds import allowed, beginning
from herotable.engine.game.moves import Action, Move, Number, Text, Toggle
from herotable.engine.working import FighterId
from herotable.rulebooks.battleaxe.character.ledger import CARRY_LIMIT, MAX_ACTS, Line, forced_conversion
from herotable.rulebooks.battleaxe.combat.damage import past_armour
from herotable.rulebooks.battleaxe.combat.harm import take_blows, take_hit
from herotable.rulebooks.battleaxe.combat.skills import FAILURE, LEVEL, MODIFIER, save_or_suffer
from herotable.rulebooks.battleaxe.moves.points import GROUP, TRAINING, conversion_refusal, convert
from herotable.rulebooks.battleaxe.state import Fight, Fighter, GmKind

RULINGS = "Rulings"

SECRET = Toggle("secret", "Roll in secret", folded=False, help="No Hero Point can help a secret save.")
DAMAGE = Number("damage", "Damage", 1, 0, 9999, folded=False)
ARMOUR = Toggle("armour", "Armour counts", True)
BLOW = Toggle("blow", "A creature's blow", help="Hero Points can then reduce it.")
POINTS = Number("points", "Hero Points", 1, 1, 99, folded=False)
REASON = Text("reason", "What for", folded=False)
ACT = Text("act", "The act", folded=False, help="Each act earns a point only once for each character.")
HEAL = Toggle("wounds", "Heal wounds too", folded=False)


def _on_targets(
    move: Move,
    change: Callable[[Fight, Fighter, Action, Ask], Fighter],
    refusal: Callable[[Fight, FighterId, Action], str | None] = allowed,
) -> GmKind:
    """A move that does the same to each of any number of living fighters."""

    def moves(fight: Fight, actor: FighterId) -> Iterator[Move]:
        if living := fight.living():
            yield move._replace(targets=living, most=len(living))

    def play(fight: Fight, gm: FighterId, action: Action, ask: Ask) -> Fight:
        for target in action.targets:
            fight = fight.put(change(fight, fight.fighter(target), action, ask))
        return fight

    return GmKind(moves, play, refusal)


def _between_fights(move: Move) -> Callable[[Fight, FighterId], list[Move]]:
    return lambda fight, actor: [] if fight.under_way else [move]


def _begin(fight: Fight, action: Action, ask: Ask) -> Fight:
    ask.announce("The fight begins. Round 1: declare actions.")
    return fight._replace(round=1, declaring=True, safe=False)


def _call_save(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fighter:
    secret = SECRET.of(action)
    if not secret:
        ask.announce("{0} must save.", fighter.id)
    elif fighter.id == action.targets[0]:
        ask.announce("The GM rolls behind the screen.")
    return save_or_suffer(fighter, action, fight.rules, ask, secret=secret)


def _harm(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fighter:
    ask.announce("Harm comes to {0}.", fighter.id)
    strikes, armour = (DAMAGE.of(action),), fighter.sheet.armour if ARMOUR.of(action) else 0
    if BLOW.of(action):
        return take_blows(fighter, strikes, armour, fight.rules, ask)
    return take_hit(fighter, past_armour(strikes, armour, fight.rules), fight.rules, ask)


def _award(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fighter:
    ask.announce("{0} is awarded Hero Points.", fighter.id)
    ask.confide("The award is {points}.", fighter.id, points=POINTS.of(action))
    fighter = fighter.record(Line(REASON.of(action) or "Awarded", POINTS.of(action)))
    return _within_the_limit(fighter, ask) if fight.safe and fight.adventure_over else fighter


def _act_refusal(fight: Fight, gm: FighterId, action: Action) -> str | None:
    act = ACT.of(action)
    if spelling(act) and any(fight.fighter(target).sheet.has_earned(act) for target in action.targets):
        return "That act has already earned this character a point."
    return None


def _reward_act(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fighter:
    act, sheet = ACT.of(action), fighter.sheet
    if act and not sheet.has_earned(act):
        fighter = fighter._replace(sheet=sheet.but(acts=(*sheet.acts, act)[-MAX_ACTS:]))
    act = act or "an exciting act"
    ask.announce("{0} earns a Hero Point: {act}.", fighter.id, act=act.rstrip("."))
    return fighter.record(Line(f"Earned: {act}", 1))


def _convert(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fighter:
    return convert(fighter, action, ask)


def _convert_refusal(fight: Fight, gm: FighterId, action: Action) -> str | None:
    if fight.under_way:
        return "Nobody is safe in a fight."
    reasons = (conversion_refusal(fight.fighter(target), action) for target in action.targets)
    return next(filter(None, reasons), None)


def _rest(fight: Fight, gm: FighterId, action: Action, ask: Ask) -> Fight:
    heal = HEAL.of(action)
    ask.announce("All rest, and their wounds heal." if heal else "All rest, and regain stamina and power.")

    def rested(fighter: Fighter) -> Fighter:
        if fighter.dead:
            return fighter
        return fighter._replace(stamina_lost=0, power_spent=0, wounds_lost=0 if heal else fighter.wounds_lost)

    return fight.each(rested)


def _safety_moves(fight: Fight, gm: FighterId) -> Iterator[Move]:
    if not fight.under_way:
        label = "The party is in danger again" if fight.safe else "The party is safe"
        yield Move("safety", label, detail="players convert points only in safety", group=GROUP)


def _switch_safety(fight: Fight, gm: FighterId, action: Action, ask: Ask) -> Fight:
    ask.announce("The party is in danger again." if fight.safe else "The party is safe, and may train.")
    return fight._replace(safe=not fight.safe, adventure_over=False)


def _end_adventure(fight: Fight, gm: FighterId, action: Action, ask: Ask) -> Fight:
    ask.announce("The adventure ends. Each may keep {limit} Hero Points.", limit=CARRY_LIMIT)
    return fight.each(lambda fighter: _within_the_limit(fighter, ask))._replace(
        safe=True, adventure_over=True
    )


def _within_the_limit(fighter: Fighter, ask: Ask) -> Fighter:
    line = forced_conversion(fighter.hero_points)
    fighter = fighter.record(line)
    if line.training_points:
        text = "{0} keeps {kept}, and gains {made} for training."
        ask.confide(text, fighter.id, kept=fighter.hero_points, made=line.training_points)
    return fighter


_END = Move("end_adventure", "End the adventure", detail=f"{CARRY_LIMIT} points are kept", group=GROUP)

KINDS = {
    **beginning(_begin, begun=lambda fight: fight.round, sides=Fight.sides_standing),
    "call_save": _on_targets(
        Move("call_save", "Call for a save", group=RULINGS, inputs=(LEVEL, SECRET, MODIFIER, FAILURE)),
        _call_save,
    ),
    "harm": _on_targets(Move("harm", "Deal damage", group=RULINGS, inputs=(DAMAGE, ARMOUR, BLOW)), _harm),
    "rest": GmKind(_between_fights(Move("rest", "Rest", inputs=(HEAL,))), _rest),
    "reward_act": _on_targets(
        Move("reward_act", "Reward an exciting act", detail="1 point", group=GROUP, inputs=(ACT,)),
        _reward_act,
        _act_refusal,
    ),
    "award": _on_targets(Move("award", "Award Hero Points", group=GROUP, inputs=(POINTS, REASON)), _award),
    "convert": _on_targets(
        Move("convert", "Convert to Training Points", group=GROUP, inputs=(TRAINING,)),
        _convert,
        _convert_refusal,
    ),
    "safety": GmKind(_safety_moves, _switch_safety),
    "end_adventure": GmKind(_between_fights(_END), _end_adventure),
}
