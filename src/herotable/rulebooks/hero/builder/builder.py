"""The HERO System's builder, as the engine sees it."""

from collections.abc import Sequence

from herotable.engine.errors import Malformed
from herotable.engine.game.builder import Account, Builder, Item, Screen, Tally
from herotable.engine.working import FighterId
from herotable.rulebooks.hero import edits
from herotable.rulebooks.hero.builder import budgets, experience, screens
from herotable.rulebooks.hero.builder.tally import tally
from herotable.rulebooks.hero.builder.work import Spot, Work
from herotable.rulebooks.hero.building.deriving.sheet import derive, rebuilt
from herotable.rulebooks.hero.character.build import Build
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.fight.state import Fight
from herotable.rulebooks.hero.options import HeroRules


class HeroBuilder(Builder[Sheet, HeroRules, Fight, Work]):
    work_type = Work

    def is_costed(self, sheet: Sheet) -> bool:
        return experience.is_costed(sheet)

    def opened(self, sheet: Sheet | None) -> Work:
        return Work.parse({name: getattr(sheet, name) for name in Work.model_fields}) if sheet else Work()

    def screen(self, work: Work, rules: HeroRules | None, at: str) -> Screen:
        return screens.screen(work, rules, at)

    def tally(self, work: Work, sheet: Sheet | None, rules: HeroRules | None, at: str) -> Tally | None:
        if not work.build:
            return None
        opened = screens.spot_at(Spot(work, work.build), at) if at[-1:].isdecimal() else None
        now = _derived(work.but(name=work.name or "Unnamed"), work.build, sheet)
        return tally(
            experience.entered(sheet, now) if sheet else now, work.build, rules, opened, new=not sheet
        )

    def finished(self, work: Work, sheet: Sheet | None) -> Sheet:
        if not (work.build and work.name):
            raise Malformed("Give the character a name, under “About”.")
        return _derived(work, work.build, sheet)

    def breaches(self, sheet: Sheet, rules: HeroRules) -> Sequence[str]:
        return budgets.breaches(sheet, rules)

    def doubts(self, sheet: Sheet) -> Sequence[str]:
        return list(budgets.doubts(sheet))

    def account(self, sheet: Sheet, rules: HeroRules) -> Account:
        return budgets.account(sheet, rules)

    def awarded(self, fight: Fight, fighter: FighterId, points: int, reason: str) -> Fight:
        me = fight.fighter(fighter)
        if me.true_form:
            return fight.put(me._replace(true_form=experience.awarded(me.true_form, points, reason)))
        return edits.with_sheet(fight, me, experience.awarded(me.sheet, points, reason))

    def as_bought(self, was: Sheet, now: Sheet) -> Sheet:
        only_build = now.build != was.build and now.fingerprint == was.fingerprint and not now.edited
        return rebuilt(now, now.build) if now.build and only_build else now

    def needs_approval(self, was: Sheet, now: Sheet) -> bool:
        return now.but(name=was.name, concept=was.concept) != was

    def purchases(self, was: Sheet, now: Sheet) -> Sequence[Item]:
        return experience.purchases(was, now)

    def is_accounted_for(self, was: Sheet, now: Sheet) -> bool:
        return was.minor == now.minor and experience.is_accounted_for(was, now)

    def entered(self, was: Sheet, now: Sheet) -> Sheet:
        return experience.entered(was, now)


def _derived(work: Work, build: Build, sheet: Sheet | None) -> Sheet:
    kept = {name: getattr(sheet, name) for name in Sheet.UNBOUGHT} if sheet else {}
    return derive(build, **kept | {"name": work.name, "concept": work.concept, "minor": work.minor})
