"""Powers that are no attacks, feats made up on the spot, and saves."""

from collections.abc import Iterable
from dataclasses import replace

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Total, dice
from herotable.engine.game.moves import Action, Move, Number, Pick, Text, Toggle
from herotable.engine.models import MAX_NAME
from herotable.engine.working import FighterId
from herotable.rulebooks.openhero.cards import feat_summary
from herotable.rulebooks.openhero.combat import harm
from herotable.rulebooks.openhero.combat.formulas import boosted, price, short_of_power
from herotable.rulebooks.openhero.moves.timing import Timing, timed
from herotable.rulebooks.openhero.sheet import MAX_POUNDS, Aspect, Feat, Saves
from herotable.rulebooks.openhero.state import Fight, Fighter

GROUP = "Feats and saves"
D20 = Total(dice(1, 20))

ASPECT = Pick("overcharge", "Overcharge", "", {"": "No"}, folded=False)
WHAT = Text("what", "What", folded=False)
COST = Number("cost", "POWER cost (PR)", 0, 0, 999, folded=False)
AMOUNT = Number(
    "amount", "Usual amount", 1, 1, MAX_POUNDS, folded=False, help="Feet, pounds, TURNs or the like."
)
OVERCHARGE = Toggle("overcharge", "Overcharge", folded=False)

SAVE = Pick("save", "Save", "agility", {name: name.title() for name in Saves.model_fields}, folded=False)
DIFFICULTY = Pick(
    "difficulty",
    "Difficulty",
    "average",
    {name: name.upper() for name in ("easy", "average", "hard")},
    folded=False,
)


def _offer_feats(fight: Fight, fighter: Fighter) -> Iterable[Move]:
    for name, feat in fighter.sheet.all_feats.items():
        choices = {**ASPECT.choices, **{aspect.name: f"More {aspect.name}" for aspect in feat.aspects}}
        inputs = (replace(ASPECT, choices=choices),) if feat.aspects else ()
        yield Move("feat", name, name, feat_summary(feat), GROUP, inputs=inputs)


def _offer_improvised(fight: Fight, fighter: Fighter) -> Iterable[Move]:
    yield Move("improvise", "Another feat", group=GROUP, inputs=(WHAT, COST, AMOUNT, OVERCHARGE))


def _declared(fight: Fight, action: Action) -> tuple[Feat, str]:
    """The feat, and the name of its overcharged aspect if there is one."""
    if action.move == "feat":
        return fight.fighter(action.actor).sheet.all_feats[action.using], ASPECT.of(action)
    aspect = Aspect(name="amount", amount=AMOUNT.of(action))
    feat = Feat(
        name=WHAT.of(action)[:MAX_NAME] or "something heroic", cost=COST.of(action), aspects=(aspect,)
    )
    return feat, aspect.name if OVERCHARGE.of(action) else ""


def _feat_refusal(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    feat, overcharged = _declared(fight, action)
    return short_of_power(fighter.power, price(feat.cost, bool(overcharged)).power)


def _perform(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    feat, overcharged = _declared(fight, action)
    ask.mark(feat.name, action.actor)
    ask.announce("{0} performs a feat: {feat}.", action.actor, feat=feat.name)
    for aspect in feat.aspects:
        amount = boosted(aspect.amount) if aspect.name == overcharged else aspect.amount
        name = aspect.name[0].upper() + aspect.name[1:]
        ask.confide("{aspect}: {amount}.", reveals=(action.actor,), aspect=name, amount=amount)
    return harm.exert(fight, action.actor, feat.cost, bool(overcharged), ask)


def save_margin(fight: Fight, who: FighterId, save: str, difficulty: str, ask: Ask) -> int:
    """A save is made if this is not below 0."""
    bonus: int = getattr(fight.fighter(who).sheet.saves, save)
    needs: int = getattr(fight.rules, f"{difficulty}_save")
    rolled = ask.roll(D20, f"{save.title()} save", who)
    ask.show("Save bonus", bonus, "+", reveals=(who,))
    ask.show("Against", needs, reveals=())
    return rolled + bonus - needs


def roll_save(fight: Fight, who: FighterId, action: Action, ask: Ask) -> None:
    save, difficulty = SAVE.of(action), DIFFICULTY.of(action)
    failed = save_margin(fight, who, save, difficulty, ask) < 0
    if not failed:
        ask.mark("Save made", who)
    text = "{0} fails the {difficulty} {save} save." if failed else "{0} makes the {difficulty} {save} save."
    ask.announce(text, who, difficulty=difficulty.upper(), save=save.title())


def _offer_save(fight: Fight, fighter: Fighter) -> Iterable[Move]:
    yield Move("save", "Roll a save", detail="No action", group=GROUP, inputs=(SAVE, DIFFICULTY))


def _save(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    roll_save(fight, action.actor, action, ask)
    return fight


KINDS = {
    "feat": timed(_offer_feats, _perform, _feat_refusal, Timing.FEAT),
    "improvise": timed(_offer_improvised, _perform, _feat_refusal, Timing.FEAT),
    "save": timed(_offer_save, _save, timing=Timing.ANY_TIME, while_restrained=True),
}
