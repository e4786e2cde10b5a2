"""What a player wants to know between turns: when they act next, and what befell them meanwhile."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, takewhile

from herotable.engine.working import FighterId
from herotable.tables.seeing.view import Fighter, View
from herotable.tables.seeing.visibility import Line

LINES_ON_TV = 4


def headed(view: View) -> Iterator[tuple[str, FighterId]]:
    """The order of play. A heading goes with the first of those who share it."""
    before = ""
    for id in view.order:
        heading = view.when.get(id, "")
        yield heading if heading != before else "", id
        before = heading


def verdict(view: View) -> str:
    if not view.over:
        return ""
    if view.winner:
        return f"Victory to {view.winner}!"
    return "Called off" if len({f.side for f in view.fighters if not f.out}) > 1 else "A draw!"


def next_turn(view: View, round_name: str) -> str:
    """One sentence, or none if this seat has nobody in a fight."""
    fighters = {fighter.id: fighter for fighter in view.fighters}
    order = [fighters[id] for id in view.order if id in fighters]
    mine = [fighter for fighter in view.fighters if fighter.yours]
    if not mine or not view.begun or view.over:
        return ""
    if acting := next((fighter for fighter in mine if fighter.acting), None):
        taken = f"{acting.name} is controlled. {acting.chooser} is choosing."
        return taken if acting.chooser else "Your turn is under way."
    if any(menu.ready for menu in view.menus):
        return "You can step in at any time."
    if all(fighter.out for fighter in mine):
        return f"You are out of action: {', '.join(mine[0].conditions).lower() or 'down'}."
    now = next((n for n, fighter in enumerate(order) if fighter.acting), 0)
    coming = [fighter for fighter in order[now:] if not fighter.out]
    hero = next((fighter for fighter in coming if fighter.yours), None)
    if hero is None:
        return f"You act again next {round_name}."
    who = "You act" if len(mine) == 1 else f"{hero.name} acts"
    when = f" in {view.when[hero.id]}" if any(map(str.isdigit, view.when.get(hero.id, ""))) else ""
    return _after(who, when, coming[: coming.index(hero)])


def _after(who: str, when: str, ahead: list[Fighter]) -> str:
    if not ahead:
        return f"{who} next{when and ','}{when}."
    if len(ahead) == 1:
        return f"{who} next{when and ','}{when}, after {ahead[0].name}."
    return f"{who}{when}, after {ahead[-1].name} and {len(ahead) - 1} more."


def since_last_turn(view: View, newest_first: Iterable[Line]) -> tuple[Line, ...]:
    """The entries that name this seat's fighters since one of them acted, oldest first, cut to their rows."""
    mine = {fighter.id for fighter in view.fighters if fighter.yours}
    found: list[Line] = []
    in_the_fight = 0
    for line in newest_first:
        if line.undone or line.kind == "chat":
            continue
        if line.actor in mine or (line.kind == "journal" and line.about):
            in_the_fight = len(found)
            break
        if mine.intersection(line.about):
            rows = tuple(row for row in line.rows if row.fighter in mine)
            found.append(replace(line, rows=rows, working=()))
        if line.kind == "action":
            in_the_fight = len(found)  # Notes from before the first action are only the setting up.
    return tuple(reversed(found[:in_the_fight]))


def just_now(view: View) -> tuple[Line, ...]:
    """The newest line, for where the log is out of sight. The TV has more, and leads with the last blow."""
    lines = (line for line in view.log if line.kind in ("action", "chat") and not line.undone)
    if view.you.role != "spectator":
        return tuple(islice(lines, 1))
    standing = (line for line in view.log if not line.undone)
    since_verdict = takewhile(lambda line: line.kind != "journal" or view.over, standing)
    blow = next((line for line in since_verdict if line.actor and set(line.about) - {line.actor}), None)
    return tuple(sorted(lines, key=lambda line: line is not blow)[:LINES_ON_TV])
