"""A whole write-up as a sheet that carries its build, with what became of each of its lines."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

from herotable.engine.errors import Malformed
from herotable.engine.game.write_ups import Pasted, PastedLine, check_paste
from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.building.characteristics import Body
from herotable.rulebooks.hero.building.costs import Cost, Costs, costs_of
from herotable.rulebooks.hero.building.deriving.items import shorten
from herotable.rulebooks.hero.building.deriving.sheet import derive
from herotable.rulebooks.hero.building.prices import exact
from herotable.rulebooks.hero.building.writeups import fine_print, stats
from herotable.rulebooks.hero.building.writeups.drafts import Setting
from herotable.rulebooks.hero.building.writeups.effects import identify
from herotable.rulebooks.hero.building.writeups.header import Header, edition_of
from herotable.rulebooks.hero.building.writeups.layout import Row, heading_of, rows_of, unflattened
from herotable.rulebooks.hero.building.writeups.lines import Read, read_line
from herotable.rulebooks.hero.building.writeups.phrases import VALUE, key, pattern, spelled, split
from herotable.rulebooks.hero.building.writeups.stat_block import Stat
from herotable.rulebooks.hero.building.writeups.wording import line_of
from herotable.rulebooks.hero.character.build import MAX_ABILITIES, SECTIONS, Bought, Build, Section
from herotable.rulebooks.hero.character.characteristics import MOVEMENT, PRIMARIES
from herotable.rulebooks.hero.character.sheet import Sheet

_SECTION_OF: dict[str, Section] = {
    "skill": "skills", "perk": "perks", "talent": "talents", "maneuver": "martial_arts",
    "complication": "complications",
}  # fmt: skip
_ENHANCES = {
    "JACK_OF_ALL_TRADES": "PROFESSIONAL_SKILL", "LINGUIST": "LANGUAGES", "SCHOLAR": "KNOWLEDGE_SKILL",
    "SCIENTIST": "SCIENCE_SKILL", "TRAVELER": "KNOWLEDGE_SKILL", "WELL_CONNECTED": "CONTACT",
}  # fmt: skip
_HAS_RULES = rf"\dd6|{VALUE}\*?\)"


@dataclass
class _Line:
    row: Row
    meaning: str = ""
    """Blank for an ability, which is worded once it is costed."""
    doubts: list[str] = field(default_factory=list)
    costs: list[Cost] = field(default_factory=list)
    state: Literal["read", "kept", "aside"] = "aside"


@dataclass
class _Found:
    line: _Line
    bought: Bought
    members: list["_Found"] = field(default_factory=list)

    def whole(self) -> Bought:
        return (
            self.bought.but(parts=[member.bought for member in self.members]) if self.members else self.bought
        )


def read_write_up(text: str) -> Pasted[Sheet]:
    """Raises `Malformed` if it is too long, or holds nothing of a character."""
    check_paste(text)
    text = unflattened(text)
    pasted = text.split("\n")
    reading = _Reading(rows_of(pasted))
    sheet = reading.sheet()
    return Pasted(sheet, text, tuple(_shown(line, pasted, reading.setting) for line in reading.lines))


def _shown(line: _Line, pasted: list[str], setting: Setting) -> PastedLine:
    row = line.row
    meaning = line.meaning or "; ".join(line_of(cost.priced, setting.values) for cost in line.costs)
    paid = spelled(sum((cost.cost for cost in line.costs), Fraction(0))) if line.costs else ""
    written = "\n".join(pasted[row.first : row.last + 1])
    return PastedLine(row.first, row.last, written, line.state, meaning, paid, tuple(line.doubts))


class _Reading:
    def __init__(self, rows: list[Row]) -> None:
        self.lines = [_Line(row, "A heading" * (row.kind == "heading")) for row in rows]
        self.header = Header(rows)
        self.bare = Build.parse(
            {"edition": edition_of(rows), "template": self.header.fields.get("template", "")}
        )
        self.stats: dict[str, Stat] = {}
        self.stat_lines: dict[str, _Line] = {}
        self._take_stats()
        unsure: set[str] = {
            id for id in PRIMARIES if id not in self.stats or re.search(r"[/+]", self.stats[id].value)
        }
        unsure |= {found[1] for row in rows for found in re.finditer(r"\+\d+ ([A-Z]{3})\b", row.text)}
        setting = Setting.of(stats.with_stats(self.bare, self.stats))
        classes = (pattern(r"\+(\d{1,2}) (HTH |Extra )?(Damage Class|DC)").match(row.text) for row in rows)
        values = {**setting.values, "EXTRADC": sum(int(found[1]) for found in classes if found)}
        self.setting = replace(setting, unsure=frozenset(unsure), values=values)
        self.found: dict[Section, list[_Found]] = {section: [] for section in SECTIONS}
        self.group: tuple[Section, _Found] | None = None
        self.costed = {row.part for row in rows if row.kind == "text" and row.cost is not None}
        self.headed = {row.part for row in rows}
        self.met: set[str] = set()
        self.notes: list[str] = []

    def _take_stats(self) -> None:
        rows = [(line, stat) for line in self.lines for stat in line.row.stats]
        for (line, _), stat in zip(rows, stats.in_order([stat for _, stat in rows]), strict=True):
            earlier = self.stats.setdefault(stat.id, stat)
            self.stat_lines.setdefault(stat.id, line)
            if stats.amount(earlier.value) != stats.amount(stat.value) and line.row.part == "characteristics":
                line.doubts.append(f"{stat.id} was given already, as {earlier.value}. The first is used.")
            line.meaning = "Given already"

    def sheet(self) -> Sheet:
        for line in self.lines:
            if line.row.kind == "text":
                line.meaning = self.header.meanings.get(line.row.first, "")
                line.state = "read" if line.meaning else "aside"
                if not line.meaning:
                    self._take_text(line)
            elif line.row.kind == "heading" and line.row.part != (self.group and self.group[1].line.row.part):
                self.group = None
        self._take_flight()
        if not (self.stats or any(self.found.values())):
            raise Malformed(
                "No character was found in it: it has no characteristics, and no line such as “Blast 8d6”."
            )
        build = self._build()
        self._compare(build, costs_of(build))
        return derive(build, **self.header.own | {"name": shorten(self.header.name, MAX_NAME)})

    def _take_text(self, line: _Line) -> None:
        row = line.row
        if row.part == "standard":
            line.meaning = "A table that every character has"
        elif (
            row.cost is None
            and key(row.text) in self.met
            and (row.part == "summary" or row.part in self.costed)
        ):
            line.meaning = "Given already"
        elif not self._take_abilities(line):
            line.meaning, line.state = "Kept as a note", "kept"
            self.notes.append(row.text if row.cost is None else f"{row.cost:g} {row.text}")
            listed_here = row.part not in (None, "prose", "summary") and re.search(r"\d", self.notes[-1])
            if listed_here or (
                pattern(_HAS_RULES).search(row.text) and not (row.part is None and _is_sentence(row.text))
            ):
                line.doubts.append("It is not read as an ability, and changes nothing in a fight.")

    def _take_abilities(self, line: _Line) -> bool:
        row = line.row
        if row.part == "prose" or (row.cost is None and _is_sentence(row.text)):
            return False
        if row.cost is None and row.part in self.costed and not re.search(r"[\d:(]", row.text):
            return self._take_list(line)
        section = self._section(row)
        group = self.group if self.group and self._is_member(row, *self.group) else None
        setting = self.setting.under(group[0], group[1].bought) if group else self.setting.under(section)
        reads = self._read(row, setting)
        if not reads[0].known and self._take_list(line):
            return True
        if not all(self._is_ability(row, read) for read in reads):
            return False
        for read in reads:
            found = _Found(line, read.bought)
            line.doubts += read.doubts
            if group:
                group[1].members.append(found)
            else:
                self._add(section or self._section_for(read.bought, row), found)
        line.state = "read"
        self.met.add(key(row.text))
        if len(self.met) > MAX_ABILITIES:
            raise Malformed(f"The character has too many abilities: the limit is {MAX_ABILITIES:,}.")
        return True

    def _read(self, row: Row, setting: Setting) -> list[Read]:
        """A line with no cost may list several, as in `Stealth 12-, Climbing`."""
        pieces = split(row.text.rstrip("."), "[,;]") if row.cost is None and len(row.text) < 1000 else []
        named = (identify(piece, setting) for piece in pieces)
        if len(pieces) > 1 and all(
            found and not found[1] and found[0].kind in _SECTION_OF for found in named
        ):
            return [read_line(piece, setting) for piece in pieces]
        return [read_line(row.text, setting, row.cost, row.slot)]

    def _take_list(self, line: _Line) -> bool:
        """A title with numbered lines under it."""
        at = next(n for n, each in enumerate(self.lines) if each is line)
        following = self.lines[at + 1].row if at + 1 < len(self.lines) else None
        if not (following and following.member and not line.row.member and not line.row.cost):
            return False
        self._add(self._section(line.row) or "powers", _Found(line, Bought(id="LIST", label=line.row.text)))
        line.state = "read"
        return True

    def _section(self, row: Row) -> Section | None:
        return next((section for section in SECTIONS[1:] if section == row.part), None)

    def _section_for(self, bought: Bought, row: Row) -> Section:
        """With no heading to say, a skill that has modifiers is a power."""
        book = self.setting.book
        entry = book.abilities.get(bought.id) or book.complications.get(bought.id)
        kind = "complication" if bought.find("RECOGNIZED") else entry.kind if entry else ""
        return "powers" if bought.modifiers and kind != "complication" else _SECTION_OF.get(kind, "powers")

    def _add(self, section: Section, found: _Found) -> None:
        self.found[section].append(found)
        entry = self.setting.book.ability(found.bought.id)
        self.group = (section, found) if entry and "group" in entry.traits else None

    def _is_member(self, row: Row, section: Section, group: _Found) -> bool:
        if row.member or row.slot or (row.indented and not group.line.row.indented):
            return True
        found = identify(row.text, self.setting) if group.bought.id in _ENHANCES else None
        numbered = any(member.line.row.member for member in group.members)
        return bool(
            found
            and not numbered
            and found[0].id == _ENHANCES[group.bought.id]
            and row.part == group.line.row.part
            and not self.header.printed
        )

    def _is_ability(self, row: Row, read: Read) -> bool:
        """Outside the lists of abilities, a line has to look like one."""
        if self._section(row) or row.part == "any":
            return (
                read.known
                or row.cost is not None
                or row.part not in self.costed
                or bool(pattern(_HAS_RULES).search(row.text))
            )
        if row.cost is not None and row.part is not None and row.part != "summary":
            return True
        sure = (
            read.known
            and not read.doubts
            and (row.part is not None or bool(re.search(r"\d|:", row.text)) or not self.stats)
        )
        return sure or (
            bool(pattern(_HAS_RULES).search(row.text)) and (read.known or bool(read.bought.modifiers))
        )

    def _take_flight(self) -> None:
        """A list of movement repeats a power, unless there is none."""
        bought = (each for found in self.found.values() for top in found for each in top.whole().with_parts())
        if (stat := self.stats.get("FLIGHT")) and not any(each.id == "FLIGHT" for each in bought):
            line, metres = self.stat_lines["FLIGHT"], stats.value_of(stat, self.bare.edition)
            self._add("powers", _Found(line, Bought(id="FLIGHT", levels=metres // Body(self.bare).metres)))

    def _build(self) -> Build:
        sections: dict[str, Any] = {
            section: [each.whole() for each in self.found[section]] for section in SECTIONS[1:]
        }
        raised: Counter[str] = Counter()
        for top in (*sections["powers"], *sections["equipment"]):
            for each in top.with_parts() if top.id not in ("MULTIPOWER", "VPP") else ():
                raised[each.id] += each.levels * (Body(self.bare).metres if each.id in MOVEMENT else 1)
        # What takes no STUN has less PD and ED to begin with.
        automaton = [
            each for top in sections["powers"] for each in top.with_parts() if each.id == "AUTOMATON"
        ]
        body = stats.with_stats(self.bare.but(powers=automaton), self.stats, raised)
        sections["characteristics"] = [
            *map(self._with_notes, body.characteristics),
            *self.header.characteristics,
        ]
        return Build.parse(
            {"edition": body.edition, "maxima": body.maxima} | self.header.build(self.notes) | sections
        )

    def _with_notes(self, bought: Bought) -> Bought:
        """A characteristic's notes may hold its modifiers."""
        notes, patch = fine_print.lift(self.stats[bought.id].notes)
        if pattern(rf"{VALUE}\*?\)|Noncombat\b(?!:)|^\((?!\d)").search(notes) and (
            self.header.printed or "(" in notes
        ):
            name = self.setting.book.abilities[bought.id].name
            read = read_line(
                f"{name} +0{'' if notes[0] in '(;' else ','} {notes}", self.setting.under("characteristics")
            )
            if self.header.printed or read.bought.modifiers:
                bought = read.bought.but(id=bought.id, levels=bought.levels)
                self.stat_lines[bought.id].doubts += read.doubts if not patch else ()
        return fine_print.applied(bought, patch)[0] if patch else bought

    def _compare(self, build: Build, costs: Costs) -> None:
        self._compare_stats(build, costs)
        for section in SECTIONS[1:]:
            for top, cost in zip(self.found[section], costs.sections[section], strict=True):
                for found, its in zip((top, *top.members), (cost, *cost.members), strict=False):
                    found.line.costs.append(its)
                    found.line.doubts += _differences(found, its)
        for line in self.lines:
            if line.row.kind == "total":
                line.meaning = "A total, which is worked out afresh"
                line.doubts += _total_differences(line.row, costs)

    def _compare_stats(self, build: Build, costs: Costs) -> None:
        body, paid = Body(build), {cost.priced.bought.id: cost for cost in costs.sections["characteristics"]}
        values, said = body.bought(), dict[int, list[str]]()
        for id, stat in self.stats.items():
            line = self.stat_lines[id]
            if id in paid:
                line.costs.append(paid[id])
                value = values.get(id, body.levels(id))
                shown = (
                    f"{id.title()} {value // body.metres}{'m' if body.metres == 1 else chr(34)}"
                    if id in MOVEMENT
                    else f"{id} {value}"
                )
                if (stated := stats.cost_of(stat)) not in (None, paid[id].cost):
                    line.doubts.append(
                        f"{shown} costs {spelled(paid[id].cost)}, and not {spelled(stated or Fraction(0))}."
                    )
            elif id == "FLIGHT":
                shown = f"Flight {stat.value}"
            else:
                shown = f"{id} is not bought in {build.edition}th edition"
                if id in values and id != "COM" and stats.amount(stat.value) != values[id]:
                    line.doubts.append(
                        f"{id} comes to {values[id]} in {build.edition}th edition, and not {stat.value}."
                    )
            said.setdefault(line.row.first, []).append(shown)
            line.meaning, line.state = ", ".join(said[line.row.first]), "read"
            line.doubts += self._unread_stats(stat)

    def _unread_stats(self, stat: Stat) -> Iterator[str]:
        for found in re.finditer(r"\b[A-Z]{2,4}\b", stat.notes if re.search(r"\d", stat.notes) else ""):
            entry = self.setting.book.named(found[0], "characteristic")
            if entry and entry.id not in self.stats and not stat.headed:
                yield f"What it says of {entry.id} was not understood."


def _is_sentence(text: str) -> bool:
    return (
        text.rstrip("\"')")[-1:] in (".", "!", "?")
        and len(text.split()) > 5
        and not pattern(rf"{VALUE}\)|\d-[,.]|^[\w ]{{1,30}}: ").search(text)
    )


def _differences(found: _Found, cost: Cost) -> Iterator[str]:
    stated = found.line.row.cost
    if stated is not None and exact(stated) != cost.cost and cost.priced.section != "equipment":
        yield f"It costs {spelled(cost.cost)}, and not {stated:g}."
    if found.bought.id in ("MULTIPOWER", "ELEMENTAL_CONTROL") and not found.members:
        yield "It has no slots. Number them under it: 1), 2) and so on."
    if found.line.row.slot and not cost.priced.holder:
        yield "It is costed as a slot, but no Multipower stands above it."


def _total_differences(row: Row, costs: Costs) -> Iterator[str]:
    title = pattern(r"\b(total|costs?|points|pts)\b|[\d:.]").sub("", row.text)
    section = next((each for each in SECTIONS[:-1] if each == heading_of(title)), None)
    worked = costs.points(section) if section else costs.total
    if row.cost is not None and exact(row.cost) != worked and (section or not key(title)):
        yield f"What was read comes to {spelled(worked)}."
