"""A story's passages and the ways between them, as an outline or a picture."""

import textwrap
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from herotable.stories.script import Exit, Passage, Script, has_fight

WIDTH, HEIGHT, ACROSS, DOWN = 124, 42, 140, 78
INK = "#1d1a2b"
FILLS = {"": "#ffffff", "fight": "#ffd23f", "won": "#8fdca4", "lost": "#f6a9a0"}
MARKS = {"": "", "fight": "confrontation", "won": "ending, won", "lost": "ending, lost"}
DASHES = {"needs": "7 4", "failed": "2 4", "beaten": "2 4", "left": "2 4"}

Ways = dict[str, dict[str, str]]
"""For each passage, where it leads and how."""


class Point(NamedTuple):
    x: int
    y: int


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
    rows = _rows(script, ways)
    width = max(map(len, rows), default=1) * ACROSS + ACROSS // 2
    height = len(rows) * DOWN
    places = {
        name: Point(width // 2 + (2 * column + 1 - len(row)) * ACROSS // 2, number * DOWN + DOWN // 2)
        for number, row in enumerate(rows)
        for column, name in enumerate(row)
    }
    picture = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}", role="img")
    picture.attrib |= {"width": str(width), "font-family": "system-ui, sans-serif", "font-size": "12"}
    SubElement(picture, "title").text = f"Map of {script.title}"
    SubElement(picture, "rect", width="100%", height="100%", fill="#fffaf0")
    arrow = SubElement(picture, "marker", id="arrow", refX="6", refY="3", orient="auto", overflow="visible")
    SubElement(arrow, "path", d="M0 0 6 3 0 6z", fill=INK)
    for name, onward in ways.items():
        for to, how in onward.items():
            path = SubElement(picture, "path", d=_curve(places[name], places[to]), fill="none", stroke=INK)
            path.attrib |= {"marker-end": "url(#arrow)", "stroke-dasharray": DASHES.get(how, "none")}
    for name, place in places.items():
        _draw_box(picture, script.passages[name], place)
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


def _curve(start: Point, end: Point) -> str:
    if end.y > start.y:
        top, bottom = start.y + HEIGHT // 2, end.y - HEIGHT // 2
        # Arrows from different sides land apart, so that they can be told apart.
        x = end.x + max(-40, min(40, (start.x - end.x) // 6))
        return f"M{start.x} {top} C{start.x} {top + 24} {x} {bottom - 24} {x} {bottom}"
    out, back = start.x + WIDTH // 2, end.x + WIDTH // 2
    bend = max(out, back) + ACROSS
    return f"M{out} {start.y} C{bend} {start.y} {bend} {end.y - 8} {back} {end.y - 8}"


def _rows(script: Script, ways: Ways) -> list[list[str]]:
    """Each passage below all that lead to it, loops aside, and near them from side to side."""
    order = _downhill(script, ways)
    depth: dict[str, int] = {}
    above: dict[str, list[str]] = {name: [] for name in order}
    for name in order:
        depth[name] = max((depth[parent] + 1 for parent in above[name]), default=0)
        for to in ways[name].keys() - depth.keys():
            above[to].append(name)
    # Those that only the cover's exits lead to go at the foot.
    foot = max(depth.values(), default=0) + 1
    depth |= {name: foot for name in order if not above[name] and not ways[name] and name != script.start}
    rows = []
    across: dict[str, float] = {}
    for level in sorted(set(depth.values())):
        row = [name for name in order if depth[name] == level]
        row.sort(key=lambda name: fmean([across[parent] for parent in above[name]] or [0]))
        across |= {name: column - (len(row) - 1) / 2 for column, name in enumerate(row)}
        rows.append(row)
    return rows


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
