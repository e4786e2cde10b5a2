"""Odds and hints at the table, for seats that may know what they give away."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from herotable.engine import referee
from herotable.engine.asking import Decision
from herotable.engine.errors import HerotableError, Refusal
from herotable.engine.game.moves import PLACE, Action
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.map.hexes import COMPASS, HEX
from herotable.engine.search.player import Search
from herotable.engine.search.race import Finding
from herotable.engine.working import GM, FighterId
from herotable.lab.odds import glance
from herotable.tables import playing
from herotable.tables.commands.sheet_changes import spoken
from herotable.tables.errors import Forbidden
from herotable.tables.playing import without
from herotable.tables.seeing.imagining import Imagined
from herotable.tables.seeing.projection import Projection

TRIALS = 100
"""Of the hinted move alone, to say what it does."""
WORTH_SAYING = 0.05
SEQUELS = 8
"""Playouts to the fighter's next move."""
GUESSED = " Secret numbers are guessed from what you have seen."


class Hint(NamedTuple):
    action: Action
    label: str
    settings: tuple[str, ...]
    chance: float
    """Of the side's winning. Unless it is `exact`, it is the search's guess."""
    reason: str = ""
    exact: bool = False
    targets: tuple[str, ...] = ()


class ReactionHint(NamedTuple):
    choice: str
    label: str
    reason: str


def odds(sees: Projection, action: Action, worded: Callable[[AnyRulebook, Any, Action], str] = glance) -> str:
    sees.move(action)
    book, action, unseen = sees.book, sees.sight.meant(action), sees.sight.unseen()
    fight = sees.fight_if_known(action.actor, *action.targets)
    action = referee.check(book, fight, action, override=True, unseen=unseen)
    if book.battlefield(fight):
        # An area catches others than its targets, and anyone may stand in the way of a knockback.
        sees.fight_if_known(*book.mapped.preview(fight, action, unseen).inside)
        if not sees.sight.knows(GM):
            if set(lost := book.mapped.unperceived(fight, action.actor)).intersection(action.targets):
                raise Forbidden("The odds would give away where that is.")
            unseen = unseen.union(lost)
        fight = without(book, fight, [fighter for fighter in book.fighters(fight) if fighter in unseen])

    return worded(book, fight, book.foreseen(fight, action))


def hint(sees: Projection, actor: FighterId) -> Hint:
    sees.menu(actor)
    book, sight, actor = sees.book, sees.sight, sees.sight.meant_by(actor)
    if actor not in book.fighters(sees.fight_if_known()) or actor not in book.to_act(sees.fight_if_known()):
        raise Refusal("There is a hint only on this fighter's turn in a fight.")
    imagined = Imagined.by(sees, actor)
    fight, search = imagined.fight, Search(book, polite=True)
    if not playing.can_fight_on(book, fight, actor):
        raise Refusal("There is no hint, with no foe in sight.")
    if solved := search.solver and search.solver.hint(fight, actor):
        action, chance = solved.action, float(solved.chance)
        why = f"With best play on both sides, {sight.name(actor)} wins {chance:.1%} of the time."
    else:
        found = search.best_action(fight, actor)
        action, chance = found.best, found.chance
        rival = found.rival and _described(sees, fight, found.rival)
        follows = "" if action.targets else _what_follows(sees, search, fight, action)
        said = _what_it_does(sees, search, fight, action), follows, _comparison(found, rival, imagined)
        why = " ".join(filter(None, said))
    action = action._replace(actor=sight.id_of(actor), targets=tuple(map(sight.id_of, action.targets)))
    try:
        option, _ = sees.move(action._replace(inputs={}))
    except HerotableError:
        raise Refusal(
            "There is no hint, since the best move rests on what this seat does not know."
        ) from None
    names = tuple(sight.name(sight.meant_by(target)) for target in action.targets)
    settings = _settings(option.inputs, action, _whither(book, fight, actor, action))
    exact = bool(solved) and not imagined.guessed
    return Hint(action, option.label, settings, chance, why + GUESSED * bool(imagined.guessed), exact, names)


def reaction_hint(sees: Projection) -> ReactionHint:
    asked, waiting = sees.view.question, sees.paused_action()
    if not (asked and waiting and isinstance(waiting[1].question, Decision)):
        raise Refusal("No choice is waiting for this seat.")
    by = waiting[1].question.by
    imagined = Imagined.by(sees, by) if by in sees.book.fighters(sees.fight_if_known()) else None
    decision = imagined and imagined.decision(sees, *waiting)
    if not (imagined and decision):
        raise Refusal("There is no hint, since the answer rests on what this seat does not know.")
    search = Search(sees.book, polite=True)
    if sees.book.to_act(imagined.fight) and (solver := search.solver_for(imagined.fight)):
        choice, why = (
            solver.decide(imagined.fight, decision),
            "It wins most often, with best play on both sides.",
        )
    else:
        found = search.best_answer(decision)
        choice, why = found.best, _comparison(found, asked.choices.get(found.rival or ""), imagined)
    return ReactionHint(choice, asked.choices[choice], why + GUESSED * bool(imagined.guessed))


def _settings(blanks: Any, action: Action, place: str) -> tuple[str, ...]:
    given = ((blank, action.inputs.get(blank.name, blank.default)) for blank in blanks)
    return tuple(
        place
        if blank.name == PLACE and place
        else f"{blank.label}: {getattr(blank, 'choices', {}).get(str(value)) or spoken(value)}"
        for blank, value in given
        if value != blank.default
    )


def _whither(book: AnyRulebook, fight: Any, actor: FighterId, action: Action) -> str:
    """An action's place as a person would give it, since the map shows no numbers on its hexes."""
    if not ((field := book.battlefield(fight)) and (place := action.place)):
        return ""
    here = field.position(actor).hex
    if place == here:
        return "on the spot"
    distance = book.mapped.distance_words(fight, HEX * here.steps(place))
    return f"{distance} to the {COMPASS[here.direction(place)]}"


def _described(sees: Projection, fight: Any, action: Action) -> str:
    move = referee.find_move(sees.book, fight, action)
    at = f" on {' and '.join(map(sees.sight.name, action.targets))}" if action.targets else ""
    place = _whither(sees.book, fight, action.actor, action)
    return ", ".join((move.label + at, *_settings(move.inputs, action, place)))


def _comparison(found: Finding[Any], rival: str | None, imagined: Imagined) -> str:
    """Against stand-ins it gives no scores, which would mislead."""
    if not rival:
        return "Nothing else is worth trying."
    score, behind = round(100 * found.chance), round(100 * max(0, found.chance - found.lead))
    if score == behind:
        return f"Played on from here, “{rival}” did no better."
    if imagined.guessed:
        return f"Played on from here, it did better than “{rival}”."
    return f"With it your side's chances are roughly {score}%; with “{rival}”, {behind}%."


def _what_it_does(sees: Projection, search: Search, fight: Any, action: Action) -> str:
    """The likeliest things to show on the cards of its targets, or else of the actor."""
    book, playouts = sees.book, search.playouts(fight, action.actor)
    who = action.targets[0] if action.targets else action.actor
    name, before = sees.sight.name(who), book.card(fight, who)
    seen: Counter[str] = Counter()
    for trial in range(TRIALS):
        end = playouts.played(action, trial)
        after = book.card(end, who) if who in book.fighters(end) else None
        if not after or (after.out and not before.out):
            seen[f"puts {name} out"] += 1
        else:
            seen.update(f"leaves {name} “{c}”" for c in after.conditions if c not in before.conditions)
        changes = [
            (now.label, now.value - was.value)
            for was, now in zip(before.bars, after.bars if after else (), strict=False)
        ]
        if action.targets and any(change < 0 for _, change in changes):
            seen[f"hurts {name}"] += 1
        seen.update(f"restores {label}" for label, change in changes if change > 0)
    said = [
        what if times == TRIALS else f"{what} {times / TRIALS:.0%} of the time"
        for what, times in seen.most_common(2)
        if times >= WORTH_SAYING * TRIALS
    ]
    return f"It {', and '.join(said)}." if said else ""


def _what_follows(sees: Projection, search: Search, fight: Any, action: Action) -> str:
    """A move with no target, such as holding a Phase, is explained by the attack that it leads to."""
    playouts, present = search.playouts(fight, action.actor), set(sees.book.fighters(fight))
    later = filter(None, (playouts.following(action, trial) for trial in range(SEQUELS)))
    seen = Counter(
        _described(sees, then, sequel._replace(inputs={}))
        for then, sequel in later
        if present.issuperset(sequel.targets)
    )
    return "".join(f"It most often leads to “{what}”." for what, _ in seen.most_common(1))
