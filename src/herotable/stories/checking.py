"""Finding everything that would spoil a story before anyone plays it."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import partial
from itertools import chain, product
from typing import TypeVar

from herotable.engine.models import MAX_NAME
from herotable.stories.reading import read_script
from herotable.stories.script import (
    Choice,
    Condition,
    Ending,
    Exit,
    Flag,
    Instruction,
    Item,
    Muster,
    Passage,
    Range,
    Script,
    Term,
    choices_of,
    ending_of,
    has_fight,
    results,
    unfold,
)
from herotable.stories.twee import Fault

MAX_MUSTER = 20
MAX_HINTS = 20
WALK = 300_000
"""How many terms the search for dead ends tests before it gives up: flags multiply the ways to a page."""
T = TypeVar("T")
Place = tuple[str, frozenset[str]]
"""A passage, and the flags with which it is turned to."""
END: Place = ("", frozenset())


def check(source: str) -> tuple[Script, list[Fault]]:
    """The script, and all of its faults in the order of their lines."""
    script, faults = read_script(source)
    faults += [*_dead_links(script), *_unset_flags(script)]
    for passage in script.passages.values():
        faults += _muddles(passage)
    if script.start in script.passages:
        faults += [*_unreachable(script), *_dead_ends(script), *_after_defeat(script)]
    if all(fault.warning for fault in faults):  # Any other fault would be reported again as a loop.
        faults += _loops(script)
    return script, sorted(set(faults))


def _steps(script: Script) -> list[Instruction]:
    return [*script.exits, *(step for passage in script.passages.values() for step in passage.steps)]


def _targets(item: Item) -> list[str]:
    if isinstance(item, Choice):
        return [item.to, item.feat.otherwise] if item.feat else [item.to]
    return [item.to] if isinstance(item, Exit) else []


def _dead_links(script: Script) -> Iterator[Fault]:
    links = ((step.line, to) for step in _steps(script) for to in _targets(step.item))
    for count, (line, to) in enumerate(link for link in links if link[1] not in script.passages):
        near = get_close_matches(to[:MAX_NAME], script.passages, n=1) if count < MAX_HINTS else []
        hint = f" Did you mean “{near[0]}”?" if near else ""
        yield Fault(line, f"Dead link: there is no passage “{to[:MAX_NAME]}”.{hint}")


def _unset_flags(script: Script) -> Iterator[Fault]:
    steps = _steps(script)
    raised = {step.item.name for step in steps if isinstance(step.item, Flag) and step.item.on}
    for step in steps:
        for term in chain(*step.when):
            if term.kind == "flag" and term.name not in raised:
                yield Fault(step.line, f"The flag “{term.name}” is never @set. (An ability follows “has”.)")


def _muddles(passage: Passage) -> Iterator[Fault]:
    """Lines that could never take effect."""
    items = passage.items
    fight, possible = has_fight(items), results(items)
    for line, when, item in passage.steps:
        if isinstance(item, Exit) and item.result not in possible:
            yield Fault(line, f"Nothing in this passage can lead to @{item.result}.")
        elif isinstance(item, Muster | Range) and not fight:
            yield Fault(line, "This line belongs to a confrontation, but the passage has no @fight.")
        elif isinstance(item, Ending) and any(
            _leads_on(s.item) and _may_both_hold(when, s.when) for s in passage.steps
        ):
            yield Fault(line, "An ending has no links and no @fight.")
    if sum(len(item.names) for item in items if isinstance(item, Muster)) > MAX_MUSTER:
        yield Fault(passage.line, f"A confrontation names at most {MAX_MUSTER} of the cast.")


def _leads_on(item: Item) -> bool:
    return isinstance(item, Choice) or has_fight([item])


def _may_both_hold(one: Condition, other: Condition) -> bool:
    return any(
        not any(term._replace(wanted=not term.wanted) in theirs for term in ours)
        for ours, theirs in product(one, other)
    )


def _unreachable(script: Script) -> Iterator[Fault]:
    """Passages that the start does not lead to, and those that lead to no ending."""
    onward = {name: _onward(script, passage) for name, passage in script.passages.items()}
    back: dict[str, set[str]] = {name: set() for name in onward}
    for name, targets in onward.items():
        for to in targets & back.keys():
            back[to].add(name)
    reached = _spread({script.start}, onward)
    # A dead end or a dead link is reported where it is, and not at all that leads to it.
    stops = {name for name, targets in onward.items() if not targets or targets - onward.keys()}
    can_end = _spread(stops | {name for name, passage in script.passages.items() if passage.ending}, back)
    for name, passage in script.passages.items():
        if name not in reached:
            yield Fault(passage.line, f"Unreachable: nothing leads from the start to “{name}”.")
        elif name not in can_end:
            yield Fault(passage.line, f"Dead end: every way on from “{name}” goes round in a circle.")
        if not onward[name] and not passage.ending:
            yield Fault(
                passage.line, f"Dead end: “{name}” has no way on. Add a link, or @ending won or lost."
            )


def _after_defeat(script: Script) -> Iterator[Fault]:
    """Once every hero is beaten, there is nobody left to roll."""
    onward = {name: _onward(script, passage) for name, passage in script.passages.items()}
    exits = (step.item for step in _steps(script) if isinstance(step.item, Exit))
    for name in _spread({way.to for way in exits if way.result == "beaten"}, onward) & onward.keys():
        items = script.passages[name].items
        if has_fight(items) or any(choice.feat for choice in choices_of(items)):
            trouble = f"@beaten leads on to “{name}”, but a beaten hero can try no feat and fight nobody."
            yield Fault(script.passages[name].line, trouble)


def _onward(script: Script, passage: Passage) -> set[str]:
    own = {to for item in passage.items for to in _targets(item)}
    return own | {to for _, to in script.ways_on(passage.items)}


def _spread(names: set[T], links: dict[T, set[T]]) -> set[T]:
    found, queue = set(names), list(names)
    for name in queue:
        fresh = links.get(name, set()) - found
        found |= fresh
        queue += fresh
    return found


def _dead_ends(script: Script) -> Iterator[Fault]:
    """Read the story every way, alone and in a group, with no abilities and with all of them."""
    queue: list[tuple[str, frozenset[str]]] = [(script.start, frozenset())]
    seen, budget = set(queue), WALK
    found: dict[str, Fault] = {}
    for name, raised in queue:
        passage = script.passages[name]
        for able, group in product((False, True), repeat=2):
            budget -= _cost(passage, raised)
            flags = set(raised)
            items = [step.item for step in unfold(passage, flags, partial(_supposing, able, group))]
            if trouble := _stuck(script, passage, items, able):
                found.setdefault(
                    name, Fault(passage.line, f"Dead end: “{name}” {trouble}{_when(passage, raised)}.")
                )
            ways = sorted({to for _, to in script.ways_on(items) if to in script.passages})
            queue += [state for to in ways if (state := (to, frozenset(flags))) not in seen]
            seen.update((to, frozenset(flags)) for to in ways)
        if budget < 0:
            yield _unfinished(script)
            break
    yield from found.values()


def _loops(script: Script) -> Iterator[Fault]:
    """Pages from which some party can reach no ending, because each way out needs what it cannot get."""
    found: dict[str, Fault] = {}
    for able, group in product((True, False), (False, True)):
        back = _ways_back(script, partial(_supposing, able, group), able)
        if not back:
            yield _unfinished(script)
        trapped = back.keys() - _spread({END}, back)
        # One fault will do for a loop and all that leads into it: the last page to be reached is in the loop.
        for name, flags in [place for place in back if place in trapped][-1:]:
            passage, who = script.passages[name], "" if able else " for a hero without the ability"
            trouble = f"every way on from “{name}” goes round in a circle{who}{_when(passage, flags)}"
            found.setdefault(name, Fault(passage.line, f"Dead end: {trouble}."))
    yield from found.values()


def _unfinished(script: Script) -> Fault:
    said = "The story has too many flags for every way through it to be checked for dead ends."
    return Fault(script.passages[script.start].line, said, warning=True)


def _ways_back(script: Script, party: Callable[[Term], bool], able: bool) -> dict[Place, set[Place]]:
    """Each place that one party can reach, with those that lead to it. Empty if there are too many."""
    queue: list[Place] = [(script.start, frozenset())]
    back: dict[Place, set[Place]] = {END: set(), queue[0]: set()}
    budget = WALK // 4
    for place in queue:
        passage, flags = script.passages[place[0]], set(place[1])
        budget -= _cost(passage, place[1])
        if budget < 0:
            return {}
        steps = unfold(passage, flags, party)
        items = [s.item for s in steps if able or not (isinstance(s.item, Choice) and s.item.needs)]
        ways = [(to, frozenset(flags)) for _, to in script.ways_on(items)]
        for onward in [END] if ending_of(items) else ways:
            queue += [] if onward in back else [onward]
            back.setdefault(onward, set()).add(place)
    return back


def _cost(passage: Passage, raised: frozenset[str]) -> int:
    return 1 + len(raised) + sum(len(terms) + 1 for step in passage.steps for terms in step.when)


def _supposing(able: bool, group: bool, term: Term) -> bool:
    return group if term.kind == "group" else able


def _stuck(script: Script, passage: Passage, items: list[Item], able: bool) -> str | None:
    if ending_of(items):
        return None
    if missing := [f"@{result}" for result in results(items) if not script.exit(items, result)]:
        return f"has no {' or '.join(missing)}"
    choices = choices_of(items)
    if has_fight(items) or any(able or not choice.needs for choice in choices):
        return None
    if choices:
        return "has no way on for a hero without the ability"
    # One with no links at all has been reported already.
    return "has no way on" if passage.ending or _onward(script, passage) else None


def _when(passage: Passage, raised: frozenset[str]) -> str:
    tested = {term.name for step in passage.steps for term in chain(*step.when) if term.kind == "flag"}
    states = [name if name in raised else f"not {name}" for name in sorted(tested)]
    return f" if ({' and '.join(states)})" if states else ""
