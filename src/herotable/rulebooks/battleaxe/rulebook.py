"""Battle-Axe Hero Points, as the engine sees it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache

from herotable.engine.asking import Ask
from herotable.engine.files import packaged_sheets
from herotable.engine.game.display import Appraisal, Board, Card
from herotable.engine.game.moves import Action
from herotable.engine.game.roster import RosterRulebook, Settable
from herotable.engine.game.rulebook import Entrant, Outcome
from herotable.engine.working import FighterId
from herotable.rulebooks.battleaxe import cards, edits, scenes
from herotable.rulebooks.battleaxe.analysis import BattleAxeAnalysis
from herotable.rulebooks.battleaxe.character.sheet import Character
from herotable.rulebooks.battleaxe.combat import actions, rounds
from herotable.rulebooks.battleaxe.combat.skills import SAVE
from herotable.rulebooks.battleaxe.computer import Computer
from herotable.rulebooks.battleaxe.moves import declaring, gm, points, repeating, tokens
from herotable.rulebooks.battleaxe.options import Rules
from herotable.rulebooks.battleaxe.state import Fight, Fighter


@cache
def _ready_made(filename: str) -> tuple[Character, ...]:
    return packaged_sheets(Character, "herotable.rulebooks.battleaxe.character", filename)


def _settled(fight: Fight) -> Fight:
    """A new sheet or house rule can leave someone with too few wounds to live."""
    return fight.each(lambda f: f._replace(dead=f.dead or f.wounds <= fight.rules.death_at))


class BattleAxe(RosterRulebook[Character, Rules, Fight]):
    key = "battleaxe"
    title = "Battle-Axe Hero Points"
    blurb = "Fantasy fights on 2d8, where heroes spend points to bend a roll, the plot, or death itself."
    credit = "Hero Points are from the Battle-Axe RPG (battle-axe.org). Options marked as ours fill its gaps."

    sheet_type = Character
    rules_type = Rules
    fight_type = Fight
    kinds = actions.KINDS | repeating.KINDS | declaring.KINDS | {"save": SAVE} | points.KINDS | tokens.KINDS
    gm_kinds = repeating.GM_KINDS | gm.KINDS
    policies = {"computer": Computer()}  # noqa: RUF012
    map_rules = tokens.FreeMovement()
    checks = scenes.SkillsAndSaves()
    endings = scenes.GivingUp()
    analysis = BattleAxeAnalysis()

    def heroes(self) -> Sequence[Character]:
        return _ready_made("heroes.toml")

    def opponents(self) -> Sequence[Character]:
        return _ready_made("opponents.toml")

    def appraise(self, sheet: Character, rules: Rules) -> Appraisal:
        return cards.appraise(sheet)

    def new_fighter(self, entrant: Entrant[Character]) -> Fighter:
        return Fighter(entrant.id, entrant.name, entrant.side, entrant.sheet, entrant.sheet.hero_points)

    def with_rules(self, fight: Fight, rules: Rules) -> Fight:
        return _settled(fight._replace(rules=rules))

    def sheet(self, fight: Fight, fighter: FighterId) -> Character:
        return fight.fighter(fighter).written_up()

    def rewards(self, fight: Fight, fighter: FighterId) -> Mapping[str, int]:
        return {"Hero Points": fight.fighter(fighter).hero_points}

    def with_sheet(self, fight: Fight, fighter: FighterId, sheet: Character) -> Fight:
        return _settled(fight.put(fight.fighter(fighter).with_sheet(sheet)))

    def settables(self, fight: Fight, fighter: Fighter) -> Iterator[Settable[Fight]]:
        return edits.settables(fight, fighter)

    def carry_over(self, fight: Fight, party: Collection[FighterId]) -> Fight:
        if fight.under_way:  # Otherwise temporary power was bought for the fight to come.
            fight = fight.each(Fighter.stood_down)
        kept = (
            fighter.with_sheet(fighter.written_up())._replace(withdrawn=False, left="")
            for fighter in fight.fighters
            if fighter.id in party
        )
        return Fight(fight.rules, tuple(kept), safe=fight.safe, adventure_over=fight.adventure_over)

    def has_moves(self, fight: Fight, fighter: Fighter) -> bool:
        return not fighter.dead

    def foreseen(self, fight: Fight, action: Action) -> Action:
        return declaring.foreseen(fight, repeating.foreseen(fight, action))

    def advance(self, fight: Fight, ask: Ask) -> Fight:
        return rounds.advance(fight, ask)

    def to_act(self, fight: Fight) -> Sequence[FighterId]:
        return fight.to_act()

    def round(self, fight: Fight) -> int:
        return fight.round

    def outcome(self, fight: Fight) -> Outcome | None:
        return fight.outcome()

    def card(self, fight: Fight, fighter: FighterId) -> Card:
        return cards.card(fight, fight.fighter(fighter))

    def board(self, fight: Fight) -> Board:
        return cards.board(fight)

    def faults(self, fight: Fight) -> Iterator[str]:
        for fighter in fight.fighters:
            ledger = fighter.sheet.hero_points + sum(line.hero_points for line in fighter.ledger)
            broken = {
                "a ledger that does not add up": ledger != fighter.hero_points,
                "less than nothing": min(fighter.hero_points, fighter.stamina, fighter.power) < 0,
                "fatal wounds, yet lives": fighter.wounds <= fight.rules.death_at and not fighter.dead,
                "more than two actions": len(fighter.plan) > 2,
            }
            yield from (f"{fighter.id} has {fault}" for fault, found in broken.items() if found)


RULEBOOK = BattleAxe()
