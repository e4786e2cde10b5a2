"""The HERO System, as the engine sees it."""

from collections.abc import Collection, Iterator, Sequence

from herotable.engine.asking import Ask
from herotable.engine.game.display import Appraisal, Board, Card
from herotable.engine.game.moves import Action
from herotable.engine.game.roster import RosterRulebook, Settable
from herotable.engine.game.rulebook import Entrant, Outcome
from herotable.engine.working import FighterId
from herotable.rulebooks.hero import downtime, edits, scenes
from herotable.rulebooks.hero.analysis import HeroAnalysis
from herotable.rulebooks.hero.builder.builder import HeroBuilder
from herotable.rulebooks.hero.building import ready_made
from herotable.rulebooks.hero.building.armory import HeroArmory
from herotable.rulebooks.hero.building.deriving.sheet import refreshed
from herotable.rulebooks.hero.building.hdc.reader import read_hdc
from herotable.rulebooks.hero.building.writeups.declared import HeroWriteUps
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.computer import Computer
from herotable.rulebooks.hero.display import appraisal, cards, speed_chart
from herotable.rulebooks.hero.fight import speed
from herotable.rulebooks.hero.fight.frameworks import in_use
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.menu import KINDS
from herotable.rulebooks.hero.moves import attacking, gm
from herotable.rulebooks.hero.moves.attack_inputs import LANDING
from herotable.rulebooks.hero.on_map import HeroOnMap
from herotable.rulebooks.hero.options import HeroRules


class HeroSystem(RosterRulebook[Sheet, HeroRules, Fight]):
    key = "hero"
    title = "HERO System"
    blurb = "5th edition, 6th edition or Perrol's house rules, on 3d6 or beads, from Hero Designer files."
    credit = (
        "HERO System is a trademark of DOJ, Inc. (Hero Games), with whom herotable is not affiliated. "
        "The perrol rules follow the page “Perrol's Story”."
    )
    round_name = "Turn"

    sheet_type = Sheet
    rules_type = HeroRules
    fight_type = Fight
    kinds = KINDS
    gm_kinds = gm.KINDS
    policies = {"computer": Computer()}  # noqa: RUF012
    importers = {".hdc": read_hdc}  # noqa: RUF012
    write_ups = HeroWriteUps()
    armory = HeroArmory()
    map_rules: HeroOnMap = HeroOnMap()
    checks = scenes.HeroChecks()
    endings = scenes.GivingUp()
    analysis = HeroAnalysis()
    builder = HeroBuilder()

    def heroes(self) -> Sequence[Sheet]:
        return ready_made.heroes()

    def opponents(self) -> Sequence[Sheet]:
        return ready_made.opponents()

    def style_of(self, sheet: Sheet) -> str:
        return "Heroic" if sheet.concept.startswith("Heroic:") else "Superheroic"

    def is_minor(self, sheet: Sheet) -> bool:
        return sheet.minor

    def appraise(self, sheet: Sheet, rules: HeroRules) -> Appraisal:
        return appraisal.appraise(sheet, rules)

    def refreshed(self, sheet: Sheet) -> Sheet:
        return refreshed(sheet)

    def rules_for(self, sheet: Sheet) -> HeroRules:
        return HeroRules.preset(f"{sheet.edition}e")

    def edit_refusal(self, fight: Fight, fighter: FighterId, sheet: Sheet) -> str | None:
        return (
            "The character must be in its true form for that." if fight.fighter(fighter).true_form else None
        )

    def rewards(self, fight: Fight, fighter: FighterId) -> dict[str, int]:
        me = fight.fighter(fighter)
        return {"Experience": (me.true_form or me.sheet).experience}

    def new_fighter(self, entrant: Entrant[Sheet]) -> Fighter:
        entrant.sheet.check_size()
        return Fighter.fresh(entrant)

    def join(self, fight: Fight, entrant: Entrant[Sheet]) -> Fight:
        return edits.joined(fight, self.new_fighter(entrant))

    def remove(self, fight: Fight, fighter: FighterId) -> Fight:
        return edits.without(fight, fighter)

    def with_sheet(self, fight: Fight, fighter: FighterId, sheet: Sheet) -> Fight:
        sheet.check_size()
        return edits.with_sheet(fight, fight.fighter(fighter), sheet)

    def settables(self, fight: Fight, fighter: Fighter) -> Iterator[Settable[Fight]]:
        return edits.settables(fight, fighter)

    def carry_over(self, fight: Fight, party: Collection[FighterId]) -> Fight:
        return downtime.move_on(fight, party)

    def has_moves(self, fight: Fight, fighter: Fighter) -> bool:
        return not fighter.dead

    def commander(self, fight: Fight, fighter: FighterId) -> FighterId:
        return fight.commander(fight.fighter(fighter)).id

    def detail(self, fight: Fight, action: Action) -> str | None:
        aimed = action.move in attacking.KINDS
        return attacking.detail(fight, fight.fighter(action.actor), action) if aimed else None

    def advance(self, fight: Fight, ask: Ask) -> Fight:
        return self.map_rules.advance(fight, ask)

    def to_act(self, fight: Fight) -> Sequence[FighterId]:
        return (fight.acting,) if fight.acting and fight.under_way else ()

    def foreseen(self, fight: Fight, action: Action) -> Action:
        return action._replace(move=LANDING) if action.move == "haymaker" else action

    def hand_over(self, fight: Fight, fighter: FighterId) -> Fight:
        holder = fight.fighter(fighter)
        return fight.put(holder._replace(waits=False)) if holder.waits else fight

    def round(self, fight: Fight) -> int:
        return speed.turn_of(fight.time)

    def outcome(self, fight: Fight) -> Outcome | None:
        return fight.outcome()

    def card(self, fight: Fight, fighter: FighterId) -> Card:
        return cards.card(fight, fight.fighter(fighter))

    def is_out(self, fight: Fight, fighter: FighterId) -> bool:
        return not fight.fighter(fighter).standing

    def board(self, fight: Fight) -> Board:
        return speed_chart.board(fight)

    def faults(self, fight: Fight) -> Iterator[str]:
        for fighter in fight.fighters:
            full = fighter.values
            broken = {
                "more than full STUN or BODY": fighter.stun > full["STUN"] or fighter.body > full["BODY"],
                "END out of bounds": not 0 <= fighter.end <= full["END"],
                "a Phase in hand while unfit": fighter.halves and (fighter.stunned or not fighter.standing),
                "a framework over its limit": any(
                    sum(in_use(fighter, framework).values()) > framework.points
                    for framework in fighter.sheet.frameworks
                ),
                "a Phase both held and aborted": fighter.halves and fighter.borrowed,
                "a Haymaker long overdue": fighter.windup and fighter.windup.lands < fight.time,
                "been grabbed by one who is down": fighter.grabbed_by
                and not fight.fighter(fighter.grabbed_by).standing,
            }
            yield from (f"{fighter.id} has {fault}" for fault, found in broken.items() if found)


RULEBOOK = HeroSystem()
