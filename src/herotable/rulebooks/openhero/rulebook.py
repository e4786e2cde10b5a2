"""OpenHero, as the engine sees it."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from herotable.engine.asking import Ask
from herotable.engine.files import packaged_sheets
from herotable.engine.game.display import Appraisal, Board, Card
from herotable.engine.game.roster import RosterRulebook, Settable
from herotable.engine.game.rulebook import Entrant, Outcome
from herotable.engine.working import FighterId
from herotable.rulebooks.openhero import cards, edits, scenes
from herotable.rulebooks.openhero.analysis import OpenHeroAnalysis
from herotable.rulebooks.openhero.combat import ground, turns
from herotable.rulebooks.openhero.computer import Computer
from herotable.rulebooks.openhero.map_rules import OpenHeroMap
from herotable.rulebooks.openhero.moves import KINDS, gm
from herotable.rulebooks.openhero.options import Rules
from herotable.rulebooks.openhero.sheet import Character
from herotable.rulebooks.openhero.state import Fight, Fighter


@cache
def _ready_made(filename: str) -> tuple[Character, ...]:
    return packaged_sheets(Character, "herotable.rulebooks.openhero", filename)


class OpenHero(RosterRulebook[Character, Rules, Fight]):
    key = "openhero"
    title = "OpenHero"
    blurb = "Superheroes on a d20: spend POWER, overcharge after the roll, and fling foes through walls."
    credit = (
        "The actions are from the OpenHero role-playing game. The base game under them is herotable's own."
    )
    round_name = "TURN"

    sheet_type = Character
    rules_type = Rules
    fight_type = Fight
    kinds = KINDS
    gm_kinds = gm.KINDS
    policies = {"computer": Computer(), "steady": Computer(overcharges=False)}  # noqa: RUF012
    map_rules = OpenHeroMap()
    checks = scenes.Saves()
    endings = scenes.GivingUp()
    analysis = OpenHeroAnalysis()

    def heroes(self) -> Sequence[Character]:
        return _ready_made("heroes.toml")

    def opponents(self) -> Sequence[Character]:
        return _ready_made("opponents.toml")

    def appraise(self, sheet: Character, rules: Rules) -> Appraisal:
        return cards.appraise(sheet, rules)

    def new_fighter(self, entrant: Entrant[Character]) -> Fighter:
        sheet = entrant.sheet
        return Fighter(entrant.id, entrant.name, entrant.side, sheet, sheet.hp, sheet.power)

    def remove(self, fight: Fight, fighter: FighterId) -> Fight:
        return super().remove(fight, fighter).without_grip_of(fighter).without_grips_on(fighter)

    def with_sheet(self, fight: Fight, fighter: FighterId, sheet: Character) -> Fight:
        return edits.with_sheet(fight, fight.fighter(fighter), sheet)

    def settables(self, fight: Fight, fighter: Fighter) -> Iterable[Settable[Fight]]:
        return edits.settables(fight, fighter)

    def carry_over(self, fight: Fight, party: Collection[FighterId]) -> Fight:
        going_on = tuple(
            Fighter(f.id, f.name, f.side, f.sheet, f.hp, f.power, knocked_out=not f.hp)
            for f in fight.fighters
            if f.id in party
        )
        return Fight(fight.rules, going_on)

    def has_moves(self, fight: Fight, fighter: Fighter) -> bool:
        return not (fighter.knocked_out or (fighter.left and fight.under_way))

    def advance(self, fight: Fight, ask: Ask) -> Fight:
        return turns.advance(ground.parted(fight, ask) if fight.battlefield else fight, ask)

    def to_act(self, fight: Fight) -> Sequence[FighterId]:
        actor = turns.acting(fight)
        return (actor.id,) if actor else ()

    def round(self, fight: Fight) -> int:
        return fight.turn

    def outcome(self, fight: Fight) -> Outcome | None:
        if not fight.turn or fight.under_way:
            return None
        return Outcome(None if fight.called_off else next(iter(fight.standing_sides()), None))

    def card(self, fight: Fight, fighter: FighterId) -> Card:
        return cards.card(fight, fight.fighter(fighter))

    def board(self, fight: Fight) -> Board:
        return cards.board(fight)

    def faults(self, fight: Fight) -> Iterable[str]:
        for fighter in fight.fighters:
            if not (0 <= fighter.hp <= fighter.sheet.hp and 0 <= fighter.power <= fighter.sheet.power):
                yield f"{fighter.id} has HP or POWER out of bounds"
            if not (fighter.hp or fighter.knocked_out or fighter.fading):
                yield f"{fighter.id} stands at 0 HP"
            if fight.grip_of(fighter.id) and (fighter.knocked_out or fight.is_restrained(fighter.id)):
                yield f"{fighter.id} is helpless, yet holds someone"


RULEBOOK = OpenHero()
