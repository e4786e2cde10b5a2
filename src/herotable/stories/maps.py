"""A story's passages and the ways between them, as an outline or a picture."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby, pairwise
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from herotable.stories.script import Exit, Passage, Script, has_fight

WIDTH, HEIGHT, ACROSS, DOWN, LANE = 140, 42, 156, 84, 28
LONGEST_LANE = 20
INK = "#1d1a2b"
FILLS = {"": "#ffffff", "fight": "#ffd23f", "won": "#8fdca4", "lost": "#f6a9a0"}
MARKS = {"": "", "fight": "confrontation", "won": "ending, won", "lost": "ending, lost"}
DASHES = {"needs": "7 4", "failed": "2 4", "beaten": "2 4", "left": "2 4"}

Ways = dict[str, dict[str, str]]
"""For each passage, where it leads and how."""


class Point(NamedTuple):
    x: int
    y: int


class Slot(NamedTuple):
    """A passage's box, or in a row above its own, the lane that leads down to it."""

    name: str
    row: int


def outline(script: Script) -> Iterator[str]:
    """An indented tree. A passage is opened where it is nearest the start, and pointed to elsewhere."""
    ways = _ways(script)
    opened_under: dict[str, str | None] = {}
    roots = []
    for root in _roots(script):
        if root in opened_under:
            continue
        roots.append(root)
        opened_under[root], queue = None, [root]
        for name in queue:
            fresh = [to for to in ways[name] if to not in opened_under]
            opened_under |= dict.fromkeys(fresh, name)
            queue += fresh
    stack: list[tuple[int, str | None, str, str]] = [(0, None, "", root) for root in reversed(roots)]
    while stack:
        depth, parent, how, name = stack.pop()
        lead = "  " * depth + (f"{how}: " if how else "")
        if opened_under[name] != parent:
            yield f"{lead}-> {name}"
            continue
        mark = MARKS[_kind(script.passages[name])]
        yield f"{lead}{name} [{mark}]" if mark else f"{lead}{name}"
        stack += [(depth + 1, name, how, to) for to, how in reversed(ways[name].items())]


def svg(script: Script) -> str:
    ways = _ways(script)
    depths = _depths(script, ways)
    lines = _lines(ways, depths)
    places = _places(depths, lines)
    half = max((abs(place.x) for place in places.values()), default=0) + ACROSS * 3 // 2
    height = (max(depths.values(), default=0) + 1) * DOWN
    picture = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"{-half} 0 {2 * half} {height}")
    picture.attrib |= {"width": str(2 * half), "font-family": "system-ui, sans-serif", "font-size": "12"}
    SubElement(picture, "title").text = f"Map of {script.title}"
    SubElement(picture, "rect", x=str(-half), width="100%", height="100%", fill="#fffaf0")
    arrow = SubElement(picture, "marker", id="arrow", refX="6", refY="3", orient="auto", overflow="visible")
    SubElement(arrow, "path", d="M0 0 6 3 0 6z", fill=INK)
    for (start, end), how in lines.items():
        arrives = end.row == depths[end.name]
        path = SubElement(
            picture, "path", d=_curve(places[start], places[end], arrives), fill="none", stroke=INK
        )
        path.attrib |= {
            "marker-end": "url(#arrow)" if arrives else "none",
            "stroke-dasharray": DASHES.get(how, "none"),
        }
    for name, row in depths.items():
        _draw_box(picture, script.passages[name], places[Slot(name, row)])
    return tostring(picture, encoding="unicode")


def _draw_box(picture: Element, passage: Passage, at: Point) -> None:
    kind = _kind(passage)
    box = SubElement(picture, "g", transform=f"translate({at.x} {at.y})")
    SubElement(box, "title").text = f"{passage.name}, line {passage.line}"
    frame = SubElement(box, "rect", x=str(-WIDTH // 2), y=str(-HEIGHT // 2), fill=FILLS[kind], stroke=INK)
    frame.attrib |= {"width": str(WIDTH), "height": str(HEIGHT), "rx": "20" if passage.ending else "3"}
    lines = textwrap.wrap(f"{kind.upper()}: {passage.name}" if kind else passage.name, 18, max_lines=2)
    for number, line in enumerate(lines):
        y = 14 * number - 7 * len(lines) + 11
        SubElement(box, "text", {"text-anchor": "middle"}, y=str(y), fill=INK).text = line


def _curve(start: Point, end: Point, arrives: bool) -> str:
    if end.y - start.y == DOWN:
        top, bottom = start.y + HEIGHT // 2, end.y - HEIGHT // 2
        # Arrows from different sides land apart, so that they can be told apart.
        x = end.x + arrives * max(-40, min(40, (start.x - end.x) // 6))
        down_the_lane = "" if arrives else f" v{HEIGHT}"
        return f"M{start.x} {top} C{start.x} {top + 24} {x} {bottom - 24} {x} {bottom}{down_the_lane}"
    out, back = start.x + WIDTH // 2, end.x + WIDTH // 2
    bend = max(out, back) + ACROSS
    return f"M{out} {start.y} C{bend} {start.y} {bend} {end.y - 8} {back} {end.y - 8}"


def _depths(script: Script, ways: Ways) -> dict[str, int]:
    """Each passage's row: below all that lead to it, loops aside."""
    depths: dict[str, int] = {}
    reached: dict[str, int] = {}
    for name in _downhill(script, ways):
        depths[name] = reached.get(name, 0)
        reached |= {to: max(reached.get(to, 0), depths[name] + 1) for to in ways[name]}
    # Those that only the cover's exits lead to go at the foot.
    foot = max(depths.values(), default=0) + 1
    return depths | {
        name: foot for name in depths if not (name in reached or ways[name] or name == script.start)
    }


def _lines(ways: Ways, depths: dict[str, int]) -> dict[tuple[Slot, Slot], str]:
    """A way that skips rows passes through them in its passage's lane, so that no box hides it."""
    lines: dict[tuple[Slot, Slot], str] = {}
    for name, onward in ways.items():
        for to, how in onward.items():
            skipped = range(depths[name] + 1, depths[to])
            rows = (*(skipped if len(skipped) <= LONGEST_LANE else ()), depths[to])
            first, *rest = pairwise([Slot(name, depths[name]), *(Slot(to, row) for row in rows)])
            lines |= {first: how} | dict.fromkeys(rest, "")
    return lines


def _places(depths: dict[str, int], lines: Iterable[tuple[Slot, Slot]]) -> dict[Slot, Point]:
    """Each row is centred, and in the order of whatever leads to it from the row above."""
    above: dict[Slot, list[Slot]] = {Slot(name, row): [] for name, row in depths.items()}
    for start, end in lines:
        if end.row == start.row + 1:
            above.setdefault(end, []).append(start)
    places: dict[Slot, Point] = {}
    for row, slots in groupby(sorted(above, key=attrgetter("row")), attrgetter("row")):
        ordered = sorted(slots, key=lambda slot: fmean([places[start].x for start in above[slot]] or [0]))
        widths = [ACROSS if row == depths[slot.name] else LANE for slot in ordered]
        edges = accumulate(widths, initial=-sum(widths) // 2)
        for slot, (left, right) in zip(ordered, pairwise(edges), strict=True):
            places[slot] = Point((left + right) // 2, row * DOWN + DOWN // 2)
    return places


def _downhill(script: Script, ways: Ways) -> list[str]:
    """The passages in an order in which only the ways that close a loop lead backwards."""
    finished: list[str] = []
    seen: set[str] = set()
    stack = [(root, False) for root in reversed(_roots(script))]
    while stack:
        name, done = stack.pop()
        if done:
            finished.append(name)
        elif name not in seen:
            seen.add(name)
            stack += [(name, True), *((to, False) for to in ways[name])]
    return finished[::-1]


def _roots(script: Script) -> list[str]:
    return sorted(script.passages, key=lambda name: name != script.start)


def _ways(script: Script) -> Ways:
    """Leaves out the cover's exits, which would add two lines to every confrontation."""
    ways: Ways = {name: {} for name in script.passages}
    for name, passage in script.passages.items():
        own = {item.result for item in passage.items if isinstance(item, Exit)}
        for how, to in script.ways_on(passage.items):
            drawn = to in ways and (how in own or how not in ("beaten", "left"))
            # A passage is drawn as needing an ability only if there is no other way to it.
            if drawn and ways[name].get(to, "needs") == "needs":
                ways[name][to] = how
    return ways


def _kind(passage: Passage) -> str:
    if passage.ending:
        return "won" if passage.ending.won else "lost"
    return "fight" if has_fight(passage.items) else ""
