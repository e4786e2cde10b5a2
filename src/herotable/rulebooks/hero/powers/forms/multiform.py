"""Multiform: taking another sheet, with the same wounds."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move
from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero import edits
from herotable.rulebooks.hero.character.maneuvers import line
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat.limitations import cannot_use, use
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Kind
from herotable.rulebooks.hero.moves.common import takes_a_moment
from herotable.rulebooks.hero.powers import used
from herotable.rulebooks.hero.powers.forms import other_sheet


class Multiform(used.Used):
    kind: Literal["multiform"] = "multiform"
    move = "form"
    form: str = Field("", max_length=MAX_NAME, title="Form", description=other_sheet.HELP)
    instant: bool = Field(False, title="Instant Change")

    @property
    def summary(self) -> str:
        return f"Becomes {self.form or 'another form'}"

    def worth(self, fight: Fight, me: Fighter) -> float:
        sheet = None if me.true_form else other_sheet.sheet_named(fight, me, self.form)
        return min(1, max(0, other_sheet.might(sheet) / other_sheet.might(me.sheet) - 1)) if sheet else 0


class InForm(Lasting):
    """Its name is the Multiform's."""

    kind = "form"
    outlasts_fight = outlasts_healing = True

    halves: int = 1
    """What changing back takes."""

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "In another form"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"Form: {me.sheet.name}"


def _time(halves: int) -> str:
    return "a half Phase" if halves else "it takes no time"


def _forms(me: Fighter) -> dict[str, Multiform]:
    """Every form is reached from any other, by the true form's powers."""
    return Multiform.of(me._replace(sheet=me.true_form) if me.true_form else me)


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    taken = {effect.name for effect in me.effects_of(InForm)}
    for name, power in _forms(me).items():
        if name not in taken:
            detail = line(power.summary, _time(not power.instant), power.cost(fight, me))
            yield Move("form", name, name, detail)


def _offer_back(fight: Fight, me: Fighter) -> Iterator[Move]:
    if me.true_form:
        halves = sum(effect.halves for effect in me.effects_of(InForm))
        yield Move("true_form", "Change back", detail="A half Phase" if halves else "It takes no time")


def _obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
    power = _forms(me)[action.using]
    return other_sheet.missing(fight, me, power.form) or cannot_use(me, power)


def _become(fight: Fight, me: Fighter, sheet: Sheet, halves: int, ask: Ask) -> Fight:
    """Lost STUN, BODY and END carry over, and the name stays."""
    was = phases.spend(fight, me, halves) if halves else me
    fight = edits.with_sheet(fight.put(was), was, sheet)
    return health.worsen(fight, was, fight.fighter(me.id)._replace(name=me.name), ask)


def _change(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    power = _forms(me)[action.using]
    ask.announce("{0} changes form.", me.id)
    ask.mark(action.using, me.id)
    fight, works = use(fight, me, power, ask)
    me, halves = fight.fighter(me.id), int(not power.instant)
    sheet = other_sheet.sheet_named(fight, me, power.form)
    if not (works and sheet):
        return fight.put(phases.spend(fight, me, halves))
    me = me.losing(*me.effects_of(InForm)).gaining(InForm(action.using, halves=halves))
    return _become(fight, me._replace(true_form=me.true_form or me.sheet), sheet, halves, ask)


def _change_back(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    assert me.true_form
    ask.announce("{0} changes back.", me.id)
    forms = me.effects_of(InForm)
    halves = sum(effect.halves for effect in forms)
    return _become(fight, me.losing(*forms)._replace(true_form=None), me.true_form, halves, ask)


KINDS = {
    "form": Kind(_offer, _change, takes_a_moment, _obstacle),
    "true_form": Kind(_offer_back, _change_back, takes_a_moment),
}
