"""Hero 8, as the table and the lab see it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache

from herotable.engine import referee
from herotable.engine.asking import Ask
from herotable.engine.errors import Refusal
from herotable.engine.files import packaged_sheets
from herotable.engine.game.display import Appraisal, Board, Card, Offer
from herotable.engine.game.moves import Action
from herotable.engine.game.roster import RosterRulebook, Settable
from herotable.engine.game.rulebook import Entrant, Outcome, Policy
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8 import cards, edits, scenes
from herotable.rulebooks.hero8.analysis import Hero8Analysis
from herotable.rulebooks.hero8.character import appraisal, campaign
from herotable.rulebooks.hero8.character.sheet import Hero
from herotable.rulebooks.hero8.combat import turns
from herotable.rulebooks.hero8.computer.policies import Computer, PlainAttacker
from herotable.rulebooks.hero8.moves import fighting, gm
from herotable.rulebooks.hero8.moves.routine import only_move
from herotable.rulebooks.hero8.options import Rules
from herotable.rulebooks.hero8.state import Fight, Fighter
from herotable.rulebooks.hero8.status import Status


@cache
def _ready_made(filename: str) -> tuple[Hero, ...]:
    return packaged_sheets(Hero, "herotable.rulebooks.hero8.character", filename)


AN_EXTRA = 10
"""With fewer points than this, set outright, and no abilities, a character is only an extra."""


class Hero8(RosterRulebook[Hero, Rules, Fight]):
    key = "hero8"
    title = "Hero 8"
    blurb = "Comic-book heroes on three dice. Learn it in five minutes."
    credit = "Hero 8 is by Grant Graves (Mind's Eye Publishing, 1999)."
    sheets_a_page = 4
    tagline_label = "Template"

    sheet_type = Hero
    rules_type = Rules
    fight_type = Fight
    kinds = fighting.KINDS
    gm_kinds = gm.KINDS
    solver_path = "herotable.rulebooks.hero8.solver.player:BEST"
    checks = scenes.Feats()
    endings = scenes.GivingUp()
    analysis = Hero8Analysis()

    def __init__(self) -> None:
        self.policies: Mapping[str, Policy[Fight]] = {
            "computer": Computer(),
            "easy": Computer(calls_shots=False),
            "attack": PlainAttacker(),
        }

    def heroes(self) -> Sequence[Hero]:
        return _ready_made("heroes.toml")

    def opponents(self) -> Sequence[Hero]:
        return _ready_made("opponents.toml")

    def is_minor(self, sheet: Hero) -> bool:
        return sheet.points is not None and sheet.points < AN_EXTRA and not sheet.abilities

    def appraise(self, sheet: Hero, rules: Rules) -> Appraisal:
        return appraisal.appraise(sheet, rules)

    def catalogue(self, sheet: Hero, rules: Rules) -> Mapping[str, Sequence[Offer]]:
        return appraisal.catalogue(sheet, rules)

    def new_fighter(self, entrant: Entrant[Hero]) -> Fighter:
        if entrant.sheet.retired:
            raise Refusal(f"{entrant.name} has retired.")
        return Fighter(entrant.id, entrant.name, entrant.sheet, entrant.side)

    def join(self, fight: Fight, entrant: Entrant[Hero]) -> Fight:
        newcomer = self.new_fighter(entrant).refitted(fight.rules)
        return fight._replace(fighters=(*fight.fighters, newcomer), outcome=None)

    def remove(self, fight: Fight, fighter: FighterId) -> Fight:
        return edits.remove(fight, fighter)

    def with_rules(self, fight: Fight, rules: Rules) -> Fight:
        return edits.with_rules(fight, rules)

    def sheet(self, fight: Fight, fighter: FighterId) -> Hero:
        hero = fight.fighter(fighter)
        return hero.sheet.earning(hero.earned)

    def rewards(self, fight: Fight, fighter: FighterId) -> Mapping[str, int]:
        hero = fight.fighter(fighter)
        return {"battle points": hero.sheet.battle_total + hero.earned}

    def with_sheet(self, fight: Fight, fighter: FighterId, sheet: Hero) -> Fight:
        return edits.with_sheet(fight, fighter, sheet)

    def settables(self, fight: Fight, fighter: Fighter) -> Iterable[Settable[Fight]]:
        return edits.settables(fight, fighter)

    def carry_over(self, fight: Fight, party: Collection[FighterId]) -> Fight:
        return campaign.carry_over(fight, party)

    def has_moves(self, fight: Fight, fighter: Fighter) -> bool:
        return not (fighter.status is Status.BEATEN or (fighter.out and fight.raging))

    def edit_refusal(self, fight: Fight, fighter: FighterId, sheet: Hero) -> str | None:
        return edits.why_not_edit(fight, fight.fighter(fighter), sheet)

    def advance(self, fight: Fight, ask: Ask) -> Fight:
        return turns.advance(fight, ask)

    def to_act(self, fight: Fight) -> Sequence[FighterId]:
        return (fight.turns[0].actor,) if fight.turns else ()

    def routine(self, fight: Fight, actor: FighterId, unseen: Collection[FighterId] = ()) -> Action | None:
        return only_move(fight, actor, referee.menu(self, fight, actor, unseen).offered)

    def commander(self, fight: Fight, fighter: FighterId) -> FighterId:
        return fight.commander(fighter)

    def round(self, fight: Fight) -> int:
        return fight.round

    def outcome(self, fight: Fight) -> Outcome | None:
        return fight.outcome

    def card(self, fight: Fight, fighter: FighterId) -> Card:
        return cards.card(fight, fight.fighter(fighter))

    def board(self, fight: Fight) -> Board:
        return cards.board(fight)

    def faults(self, fight: Fight) -> Iterator[str]:
        ids = self.fighters(fight)
        if len(set(ids)) < len(ids):
            yield "Two fighters share an id."
        for fighter in fight.fighters:
            if not 0 <= fighter.points <= fighter.full:
                yield f"{fighter.id} has {fighter.points} of {fighter.full} points."
            if (fighter.points == 0) != (fighter.status is Status.BEATEN) and fighter.id not in fight.tied:
                yield f"{fighter.id} is {fighter.status.value} with {fighter.points} points."
            if any(fighter.used_up.count(n) > fighter.sheet.abilities.count(n) for n in fighter.used_up):
                yield f"{fighter.id} has used more grenades than it bought."


RULEBOOK = Hero8()
