"""What the readers see of a page, and the moves that turn it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from herotable.engine.drivers.exact import exact_odds
from herotable.engine.game.display import Scene
from herotable.engine.game.moves import BEGIN, Move, Pick
from herotable.engine.text import counted
from herotable.rulebooks.hero8.character.campaign import POINTS_A_ROUND_OF_REST
from herotable.rulebooks.hero8.combat.turns import LONG_REST
from herotable.rulebooks.hero8.options import Rules
from herotable.rulebooks.hero8.state import Fight, Fighter
from herotable.stories import confrontations, navigation
from herotable.stories.panels import EFFECT
from herotable.stories.script import Choice, Effect, Feat, Prose, has_fight
from herotable.stories.state import Tale

CHOOSE, FIGHT, READ_ON, CHEAT_DEATH = "choose", "fight", "read_on", "cheat_death"
CLOSE, GIVE_UP, TURN_TO = "close", "give_up", "turn_to"
MOVES = (BEGIN.move, CHOOSE, FIGHT, READ_ON, CHEAT_DEATH, CLOSE, GIVE_UP, TURN_TO)
STORY = "Story"
MOODS = ("calm", "night", "eerie", "danger")


def scene(tale: Tale) -> Scene:
    script = tale.story.script
    if tale.stage == "cover":
        return Scene(script.title, (script.blurb or "A Hero 8 story.", f"{EFFECT}For level {script.level}."))
    return Scene(tale.passage, tuple(_paragraphs(tale)), mood_of(tale), tuple(_open_ways(tale)))


def mood_of(tale: Tale) -> str:
    tags = tale.story.script.passages[tale.passage].tags
    return "danger" if tale.down else next((tag for tag in tags if tag in MOODS), "")


def _open_ways(tale: Tale) -> Iterator[str]:
    for move in () if tale.ending else _ways_on(tale):
        if not refusal(tale, move.name, move.using):
            yield f"{move.label} ({move.detail})" if move.detail else move.label


def _paragraphs(tale: Tale) -> Iterator[str]:
    if tale.victorious:
        yield "! VICTORY!"
    for line, _, item in tale.steps:
        if tale.down and tale.fell_at is not None and line > tale.fell_at:
            break
        if isinstance(item, Prose):
            yield navigation.filled_in(tale, item.text)
        elif isinstance(item, Effect):
            yield EFFECT + _worded(item, dict(tale.losses).get(line, ()))
    if tale.ending:
        yield f"{EFFECT}The end. The story is {'won' if tale.ending.won else 'lost'}."
    elif tale.down:
        yield "! BEATEN"


def _worded(effect: Effect, lost: tuple[int, ...]) -> str:
    kind, amount = effect
    if effect.harmful:
        cause = {"fall": f"A fall of {amount} feet", "crash": f"A crash at {amount} mph"}.get(kind, "Hurt")
        least, most = (extreme(lost, default=navigation.harm(effect)) for extreme in (min, max))
        return f"{cause}: {f'{least} to ' * (least < most)}{counted(most, 'point')} lost."
    if kind == "rest" and amount < LONG_REST:
        return f"A short rest: up to {POINTS_A_ROUND_OF_REST * amount} points back."
    if kind == "rest":
        return "A good rest: all points back."
    if kind == "award":
        return f"{counted(amount, 'battle point')} earned."
    return f"Battle points enough for level {amount}."


def moves(tale: Tale) -> Iterator[Move]:
    """The GM's moves on a page. The common ones are the page's choices."""
    if tale.stage == "cover":
        yield Move(BEGIN.move, "Begin the story")
    elif tale.stage == "page":
        ways = list(_ways_on(tale))
        yield from ways
        yield Move(TURN_TO, "Turn to any passage", group=STORY, inputs=(passages(tale),))
        if not tale.ending:
            stuck = all(refusal(tale, way.name, way.using) for way in ways)
            yield Move(GIVE_UP, "Give the story up", detail="it is lost", group="" if stuck else STORY)


def refusal(tale: Tale, move: str, using: str) -> str | None:
    if move == BEGIN.move and not tale.standing:
        return "A story needs a hero."
    needs = chosen(tale, using).needs if move == CHOOSE else ()
    if needs and not tale.able(needs):
        return f"Needs {' or '.join(filter(None, (', '.join(needs[:-1]), needs[-1])))}."
    return None


def chosen(tale: Tale, using: str) -> Choice:
    return tale.choices[int(using) - 1]


def passages(tale: Tale) -> Pick:
    names = tale.story.script.passages
    return Pick("passage", "Passage", tale.passage, {name: name for name in names}, folded=False)


def _ways_on(tale: Tale) -> Iterator[Move]:
    if tale.ending:
        yield Move(CLOSE, "Close the book")
    elif tale.down:
        if tale.can_cheat_death:
            yield Move(CHEAT_DEATH, "Come back", detail="Mysterious Death, once a story")
        yield Move(READ_ON, "Stay down" if tale.can_cheat_death else "Read on")
    else:
        for number, choice in enumerate(tale.choices, 1):
            yield _choice(tale, str(number), choice)
        if has_fight(tale.items):
            yield _fight(tale)


def _choice(tale: Tale, using: str, choice: Choice) -> Move:
    able, label = tale.able(choice.needs), navigation.label_of(tale, choice)
    details = [need for need in choice.needs if tale.able((need,))][:1]
    if not (choice.feat and able):
        return Move(CHOOSE, label, using, ", ".join(details))
    best = max(_chance(hero, choice.feat, tale.fight.rules) for hero in able)
    details += ["feat of strength" if choice.feat.strength else "feat"]
    details += [f"{'up to ' * (len(able) > 1)}{best:.0%} chance"]
    targets = tuple(hero.id for hero in able) if len(able) > 1 else ()
    return Move(CHOOSE, label, using, ", ".join(details), targets=targets)


def _chance(hero: Fighter, feat: Feat, rules: Rules) -> float:
    odds = exact_odds(lambda ask: navigation.attempt(Fight(rules, (hero,)), hero.id, feat, ask)[1])
    return float(odds.get(True, 0))


def _fight(tale: Tale) -> Move:
    apart = confrontations.opening_range(tale)
    detail = f"{counted(apart, 'turn')} away" if apart else "face to face"
    if allies := confrontations.mustered(tale, "ally"):
        detail += f", with {_listed(allies)} on your side"
    return Move(FIGHT, f"Fight {_listed(confrontations.opponents(tale))}", detail=detail)


def _listed(names: Iterable[str]) -> str:
    return " and ".join(name if n == 1 else f"{name} ×{n}" for name, n in Counter(names).items())
