"""The storyteller: a rulebook wrapped round Hero 8, so that a story is saved and shared as any table is."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from herotable.engine import referee
from herotable.engine.asking import Ask, Decision
from herotable.engine.errors import Malformed, Refusal
from herotable.engine.game.display import Appraisal, Board, Card, Offer
from herotable.engine.game.moves import BEGIN, Action, Input, Move, Value
from herotable.engine.game.rulebook import Entrant, Outcome, Policy, Rulebook
from herotable.engine.models import Sheet
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero8.character import campaign
from herotable.rulebooks.hero8.character.sheet import Hero
from herotable.rulebooks.hero8.moves import gm
from herotable.rulebooks.hero8.options import Rules
from herotable.rulebooks.hero8.rulebook import RULEBOOK as HERO8
from herotable.rulebooks.hero8.state import Fight
from herotable.stories import confrontations, navigation, scenes
from herotable.stories.state import HEROES, VILLAINS, Tale
from herotable.stories.story import Story, shipped

MAX_PARTY = 8


def new_tale(story: Story, heroes: Iterable[Hero] = (), rules: Rules | None = None) -> Tale:
    """A story at its cover, waiting for `BEGIN`."""
    tale = Tale(story, Fight(rules or Rules()))
    for hero in heroes:
        tale, _ = referee.enlist(STORYTELLER, tale, hero, HEROES)
    return tale


def next_tale(tale: Tale, story: Story) -> Tale:
    """Another story, for those of a closed one's heroes who have not retired."""
    party = tuple(hero.id for hero in tale.heroes if not hero.sheet.retired)
    return Tale(story, campaign.carry_over(tale.fight, party), party)


def ready_made(level: int) -> list[Hero]:
    """The ready-made heroes at `level`, with the points that it brings left to stand on."""
    return [hero.but(level=level) for hero in HERO8.heroes()]


def as_hero(sheet: Sheet) -> Hero:
    if not isinstance(sheet, Hero):
        raise Malformed(f"{sheet.name} is not a character for {HERO8.title}.")
    return sheet


class Director:
    """Plays the cast as Hero 8's computer does, but keeps called shots for heroes and the ruthless."""

    def act(self, tale: Tale, actor: FighterId) -> Action:
        leader = tale.fight.leader(tale.fight.commander(actor))
        role = tale.story.script.cast.get(leader.sheet.name)
        in_earnest = leader.id in tale.party or (role and role.ruthless)
        return HERO8.policies["computer" if in_earnest else "easy"].act(tale.fight, actor)

    def decide(self, tale: Tale, decision: Decision) -> str:
        return HERO8.policies["computer"].decide(tale.fight, decision)


class Storyteller(Rulebook[Hero, Rules, Tale]):
    key = "story"
    title = "Hero 8 story"
    blurb = "Read, decide and fight: alone, or with a GM to turn the pages."
    credit = HERO8.credit

    game = HERO8
    """The rulebook that the heroes belong to."""

    sheet_type = Hero
    rules_type = Rules
    fight_type = Tale

    def __init__(self) -> None:
        self.policies: Mapping[str, Policy[Tale]] = {"computer": Director()}

    # The story's own part

    def new_fight(self, rules: Rules) -> Tale:
        return new_tale(next(iter(shipped().values())), (), rules)

    def join(self, tale: Tale, entrant: Entrant[Hero]) -> Tale:
        if entrant.side == HEROES and len(tale.party) >= MAX_PARTY:
            raise Refusal(f"A story takes at most {MAX_PARTY} heroes.")
        party = (*tale.party, entrant.id) if entrant.side == HEROES else tale.party
        return tale._replace(fight=HERO8.join(tale.fight, entrant), party=party)

    def remove(self, tale: Tale, fighter: FighterId) -> Tale:
        party = tuple(hero for hero in tale.party if hero != fighter)
        return tale._replace(fight=HERO8.remove(tale.fight, fighter), party=party)

    def carry_over(self, tale: Tale, party: Collection[FighterId]) -> Tale:
        raise Refusal("In a story, the pages lead to the next confrontation.")

    def newcomer(self, tale: Tale, sheet: Hero) -> Hero:
        return sheet.but(level=max(sheet.level, tale.story.script.level))

    def moves(self, tale: Tale, actor: FighterId) -> Iterator[Move]:
        if actor == GM:
            yield from scenes.moves(tale)
        if tale.stage in ("page", "fight"):
            # The story says when a confrontation begins, and when it is all over.
            moves = HERO8.moves(tale.fight, actor)
            yield from (move for move in moves if move.name not in (BEGIN.move, gm.END_STORY))

    def refusal(self, tale: Tale, action: Action) -> str | None:
        if action.actor == GM and action.move in scenes.MOVES:
            return scenes.refusal(tale, action.move, action.using)
        return HERO8.refusal(tale.fight, action)

    def play(self, tale: Tale, action: Action, ask: Ask) -> Tale:
        match action.move if action.actor == GM else None:
            case BEGIN.move:
                return navigation.turn_to(tale, tale.story.script.start, ask)
            case scenes.CHOOSE:
                choice = scenes.chosen(tale, action.using)
                heroes = [*action.targets, *(hero.id for hero in tale.able(choice.needs) or tale.standing)]
                return navigation.choose(tale, choice, next(iter(heroes), None), ask)
            case scenes.FIGHT:
                return confrontations.begin(tale, ask)
            case scenes.READ_ON:
                return navigation.leave_by(tale, "beaten", ask)
            case scenes.CHEAT_DEATH:
                return navigation.cheat_death(tale, ask)
            case scenes.TURN_TO:
                return navigation.turn_to(tale, scenes.passages(tale).of(action), ask)
            case scenes.CLOSE | scenes.GIVE_UP:
                return navigation.close(tale, ask)
        return tale._replace(fight=HERO8.play(tale.fight, action, ask))

    def advance(self, tale: Tale, ask: Ask) -> Tale:
        return confrontations.advance(tale, ask)

    def to_act(self, tale: Tale) -> Sequence[FighterId]:
        if tale.stage == "fight":
            return HERO8.to_act(tale.fight)
        return (GM,) if tale.stage == "page" and not tale.ending else ()

    def routine(self, tale: Tale, actor: FighterId, unseen: Collection[FighterId] = ()) -> Action | None:
        return HERO8.routine(tale.fight, actor, unseen) if tale.stage == "fight" else None

    def round(self, tale: Tale) -> int:
        return 0 if tale.stage == "cover" else max(1, tale.fight.round)

    def outcome(self, tale: Tale) -> Outcome | None:
        return Outcome(HEROES if ending.won else VILLAINS) if (ending := tale.ending) else None

    def board(self, tale: Tale) -> Board:
        if tale.stage == "fight":
            return HERO8.board(tale.fight)
        return Board("The end" if tale.ending else "Reading", tale.party, scene=scenes.scene(tale))

    # The rest is Hero 8's

    def heroes(self) -> Sequence[Hero]:
        return HERO8.heroes()

    def opponents(self) -> Sequence[Hero]:
        return HERO8.opponents()

    def appraise(self, sheet: Hero, rules: Rules) -> Appraisal:
        return HERO8.appraise(sheet, rules)

    def catalogue(self, sheet: Hero, rules: Rules) -> Mapping[str, Sequence[Offer]]:
        return HERO8.catalogue(sheet, rules)

    def rules(self, tale: Tale) -> Rules:
        return tale.fight.rules

    def with_rules(self, tale: Tale, rules: Rules) -> Tale:
        return tale._replace(fight=HERO8.with_rules(tale.fight, rules))

    def sheet(self, tale: Tale, fighter: FighterId) -> Hero:
        return HERO8.sheet(tale.fight, fighter)

    def rewards(self, tale: Tale, fighter: FighterId) -> Mapping[str, int]:
        return HERO8.rewards(tale.fight, fighter)

    def with_sheet(self, tale: Tale, fighter: FighterId, sheet: Hero) -> Tale:
        return tale._replace(fight=HERO8.with_sheet(tale.fight, fighter, sheet))

    def edit_refusal(self, tale: Tale, fighter: FighterId, sheet: Hero) -> str | None:
        return HERO8.edit_refusal(tale.fight, fighter, sheet)

    def values(self, tale: Tale, fighter: FighterId) -> Sequence[Input[Any]]:
        return HERO8.values(tale.fight, fighter)

    def with_value(self, tale: Tale, fighter: FighterId, name: str, value: Value) -> Tale:
        return tale._replace(fight=HERO8.with_value(tale.fight, fighter, name, value))

    def commander(self, tale: Tale, fighter: FighterId) -> FighterId:
        return HERO8.commander(tale.fight, fighter)

    def fighters(self, tale: Tale) -> Sequence[FighterId]:
        return HERO8.fighters(tale.fight)

    def card(self, tale: Tale, fighter: FighterId) -> Card:
        return HERO8.card(tale.fight, fighter)

    def faults(self, tale: Tale) -> Iterable[str]:
        return HERO8.faults(tale.fight)


STORYTELLER = Storyteller()
