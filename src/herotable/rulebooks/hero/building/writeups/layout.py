"""A paste as rows: without its markup, with wrapped lines joined, and with costs apart from their text."""

import html
import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from herotable.rulebooks.hero.building.writeups import stat_block
from herotable.rulebooks.hero.building.writeups.phrases import VALUE, is_open, key, masked, pattern, plain
from herotable.rulebooks.hero.character.build import Section

Part = Section | Literal["any", "summary", "standard", "prose"]
"""Besides a build's own: abilities of any kind, totals again, tables that everyone has, and description."""

_HEADINGS: dict[Part, str] = {
    "characteristics": "Characteristics|Stats|Attributes|Primary Characteristics|Figured Characteristics",
    "skills": "Skills|Skill Levels|Background Skills",
    "perks": "Perks|Perquisites",
    "talents": "Talents",
    "martial_arts": "Martial Arts|Martial Maneuvers|Maneuvers|Martial Arts Maneuvers",
    "powers": "Powers|Spells",
    "complications": "Complications|Disadvantages|Disads|Matching Complications|Psych Limits|Comps",
    "equipment": "Equipment|Gear|Weapons|Weapons & Armor",
    "any": "Abilities|Special Abilities",
    "summary": "Combat|Combat Info|Combat Information|Combat Skill Levels|Defenses|Attacks|Movement|Senses",
    "standard": "Standard Maneuvers|Combat Maneuvers|Optional Maneuvers|Range Modifiers|Hit Locations"
    "|Hit Location Chart|Targeting Modifiers",
    "prose": "Background|Background/History|History|Personality|Personality/Motivation|Quote|Powers/Tactics"
    "|Tactics|Campaign Use|Appearance|Description|Portrait|Notes|Origin",
}
_PARTS = {key(name): part for part, names in _HEADINGS.items() for name in names.split("|")}
_COLUMNS = (
    r"\b(costs?|pts|points?|name|description|roll|total|value|notes|effects?|phase|[od]cv|rng|real|active)\b"
    r"|END\b"
)
_MARKUP = re.compile(
    r"\[/?(?:[biu]|size|color|font|center|left|right|table|tr|list|quote|code|spoiler|url|indent|h\d|\*)(?:=[^]]{0,200})?\]"
    r"|</?(?:[biup]|em|strong|span|div|font|table|tbody|thead|tr|br|h\d)\b[^<>]{0,200}>|\*\*|(?<!:)//|__|'''|`+"
    r"|^[\s>]*[>#=]+ ?|=+\s*$",
    re.IGNORECASE,
)
_CELL_ENDS = re.compile(r"[\[<]/t[dh][]>]|\s*\|+\s*|(?:^|\s)\^(?:\s|$)", re.IGNORECASE)
_AMOUNT = r"-?\d{1,4}(?:\.\d+)?"
_COST = rf"(?!\d+\))[(\[]?({_AMOUNT})([ufmv])?(?: ?(?:pts?|points|cp)\b\.?)?[])]?"
# After a number, these show that it is no cost, unless they begin a name: “Body Armor:”, “Damage Reduction”.
_GOES_ON = (
    r"(?![A-Za-z' -]{1,40}: |Damage (?:Re|Ne|Sh))"
    r"(?:\d/\d|[xX]\b|[)\]]|(?:Charges?|clips?|Recoverable|Continuing|Boostable|Active|[Pp]oints?|DEF|r?[PE]D"
    r"|END|REC|BODY|STR|DCV|OCV|DC|Minutes?|Turns?|Hours?|Days?|Weeks?|Phases?|Segments?|Extra Phase|Full"
    r"|Shots|base|control|damage|kg|Light Years?|LY|plus|levels?)\b)"
)
_MEMBER = r"(?:\d{1,2}|[a-z])\)\s*|(?:\d{1,2}|[a-z])\.\s+|slot \d+:?\s+"
_TOTAL = (
    r"(?:total\b[\w &/]{0,40}?|[\w &/]{1,40}? (?:costs?|total|points))[:\s]+(-?\d{1,6}(?:\.\d+)?)"
    r"(?: ?(?:pts|points))?"
)
# In a line that has lost its breaks. “All Agility Skills” ends an ability, and is no heading.
_SECTION = (
    r"(?:Powers|Skills|Perks|Talents|Martial Arts|Disadvantages|Complications|Equipment)"
    r"(?: (?:&|and) Skills)?"
)
_TITLES = (
    rf"\bCost {_SECTION}(?: END)?|\b(?:{_SECTION}|Characteristics) Cost: \d+"
    r"|\bMartial Arts: [A-Za-z' -]{1,40}?(?= Maneuver| \d)|\bManeuver (?:Phase )?OCV DCV (?:Notes|Effect)"
    r"|\b\d+\+? Matching Complications(?: \(\0*\))?"
    r"|\bTotal [\w &]{0,30}?(?:Cost|Points):? \d+"
    r"|(?<!Agility )(?<!Intellect )(?<!Interaction )(?<!related )(?<!similar )(?<!combat )(?<!Mental )"
    rf"(?<!with )(?:\d+\+ )?\b{_SECTION}(?: END)?(?= \d)"
)
_FIRST_OF_A_ROW = (
    r"(?<![,;:+x] )(?<!END )(?<!Min )(?<!Minimum )(?<!DEF )(?<=[ \0])"
    rf"\d{{1,3}}[ufmv]? (?!{_GOES_ON}|\d+[ufmv]? (?!x)|\0)"
)


@dataclass
class Row:
    first: int
    last: int
    """The lines of the paste that it stands on, from 0."""
    text: str
    part: Part | None = None
    """None before the first heading."""
    kind: Literal["text", "heading", "total", "characteristics"] = "text"
    cost: float | None = None
    slot: str = ""
    member: bool = False
    """Whether it is numbered, as a slot is."""
    indented: bool = False
    stats: tuple[stat_block.Stat, ...] = ()


def unflattened(text: str) -> str:
    """With line breaks again, where a forum or a PDF made spaces of them all."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join(
        _broken(line) if len(line) > 300 and stat_block.holds_table(plain(line)) else line for line in lines
    )


def _broken(line: str) -> str:
    line = " ".join(plain(line).split())
    shown, cuts = masked(line), stat_block.row_starts(line)
    table_end = max(cuts)
    titles = list(re.finditer(_TITLES, shown))
    for title in titles:
        cuts += title.span()
        shown = shown[: title.start()] + "\0" * len(title[0]) + shown[title.end() :]
    prose = [found.start() for found in re.finditer(r"\b(Background|Personality)[\w/]*:", shown)]
    cuts += (*prose, *(found.start() for found in re.finditer(r"\bVal(ue)? Char|\bMovement:", shown)))
    begun = next((t.end() for t in titles if t.start() > table_end and not t[0][-1].isdigit()), table_end)
    ended = next((at for at in prose if at > begun), len(line))
    cuts += (found.start() for found in re.compile(_FIRST_OF_A_ROW).finditer(shown, begun, ended))
    cuts = sorted({0, len(line), *cuts})
    return "\n".join(filter(None, (line[start:end].strip() for start, end in pairwise(cuts))))


def bare(line: str) -> str:
    """Without a forum's or a wiki's markup, and with tabs between its cells."""
    if line.lstrip("> ").startswith('{"'):
        return line.lstrip("> ")
    text, brace, fine_print = line.partition(' {"')
    text = _MARKUP.sub("", re.sub(r"[\[<]t[dh]\b[^]<>]{0,200}[]>]", "", text))
    text = _CELL_ENDS.sub("\t", text.strip(" |^") if text.lstrip()[:1] in "|^" else text)
    text = plain(html.unescape(text) if re.search(r"&#?\w+;", text) else text).rstrip()
    return "" if re.fullmatch(r"[-=_*:~+\s]*", text) else text + brace + fine_print


def rows_of(lines: list[str]) -> list[Row]:
    layout, cleaned = _Layout(), list(map(bare, lines))
    blocks, at = stat_block.blocks_of_cells(cleaned), 0
    while at < len(cleaned):
        if block := blocks.get(at):
            layout.take_stats(Row(at, block.last, ""), block.stats)
            at = block.last
        elif cleaned[at]:
            following = next((line for line in cleaned[at + 1 : at + 4] if line), "")
            layout.take(Row(at, at, cleaned[at]), following)
        at += 1
    layout.close()
    return layout.rows


def heading_of(text: str) -> Part | None:
    if len(text) > 80:
        return None
    if pattern(r"\d+\+?\s+(Matching Complications|Disadvantages|Complications)( \(\d+\))?").fullmatch(text):
        return "complications"
    if pattern(r"Martial Arts ?[:-] ?[\w' -]{1,40}").fullmatch(text) and not pattern(
        r"\d|Martial (?!Arts)|Strike"
    ).search(text):
        return "martial_arts"
    if re.search(r": *[^\W\d]", text):
        return None
    title = re.sub(r"\(?\d+\+? ?(pts|points)?\)?", "", text) if not re.match(r"\s*\d+\s", text) else "?"
    for name in (title, pattern(_COLUMNS).sub(" ", title)):
        if part := _PARTS.get(key(name)):
            return part
    parts = {_PARTS.get(key(each)) for each in re.split(r"[,/&]|\band\b", name) if each.strip()}
    return (
        "any"
        if len(parts) > 1 and parts <= {"skills", "perks", "talents", "powers", "martial_arts", "equipment"}
        else None
    )


class _Layout:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.part: Part | None = None
        self.table = stat_block.Table()
        self.cost_last = self.has_end = False
        self.open: Row | None = None
        """The row that a wrapped line would go on."""

    def take(self, row: Row, following: str) -> None:
        text = row.text.strip()
        row.indented, row.part = row.text[0] in " \t" and not self.cost_last, self.part
        before = self.open.text if self.open else ""
        closes = is_open(before) and text.count(")") > text.count("(")
        unfinished = pattern(r"(,|;|\bplus|, END)$").search(before) and not (
            self._has_cost(text) or heading_of(text)
        )
        inline = re.match(rf"({_SECTION}|Disads): +(?=\S)", text)
        if inline and not heading_of(text):  # “Skills: Stealth, Climbing” is a heading too.
            self.part = row.part = heading_of(inline[1])
            row.text = text[inline.end() :]
            self._add(row, "text")
            self.open = row
        elif self.part and (closes or unfinished) and not pattern(rf"{_COST}\s+({_MEMBER})").match(text):
            self._go_on(row)
        elif total := pattern(_TOTAL).fullmatch(text) if not re.match(r"[\d+]|.*Defense", text) else None:
            row.cost = float(total[1])
            self._add(row, "total")
        elif self._is_heading(row, text):
            self._add(row, "heading")
        elif self.part != "standard" and (
            stats := self.table.read(text, among_abilities=self._among_abilities)
        ):
            self.take_stats(row, stats)
        elif self.open and self._continues(row, text, following):
            self._go_on(row)
        else:
            self._add(row, "text")
            self.open = row if self.part not in ("prose", "standard") else None

    @property
    def _among_abilities(self) -> bool:
        return self.part not in (None, "characteristics", "summary", "prose")

    def take_stats(self, row: Row, stats: tuple[stat_block.Stat, ...]) -> None:
        self.part = row.part = "characteristics" if self.part in (None, "prose") else self.part
        row.stats = stats
        self._add(row, "characteristics")

    def _add(self, row: Row, kind: Literal["text", "heading", "total", "characteristics"]) -> None:
        self.close()
        row.kind, row.text = kind, row.text.strip()
        self.rows.append(row)

    def _is_heading(self, row: Row, text: str) -> bool:
        if self.table.take_heading(text):
            self.part = row.part = "characteristics"
            return True
        part = None if text == "Tactics" and self.part in ("skills", "any") else heading_of(text)
        columns = [found[0].lower() for found in pattern(_COLUMNS).finditer(text)]
        if not part and not (
            columns and not re.search(r"\w", pattern(rf"{_COLUMNS}|\bmaneuver\b").sub("", text))
        ):
            return False
        self.close()
        # A table's own heading row names its columns, and perhaps its section again.
        if part and not (columns and self.part == "standard" and part == "martial_arts"):
            self.part, self.has_end = part, False
        if columns:
            self.cost_last = "cost" in columns and not pattern(r"\W*(cost|pts|points)").match(text)
            self.has_end |= "end" in columns
        row.part = self.part
        return True

    def _has_cost(self, text: str) -> bool:
        return bool(pattern(rf"{_COST}(\t|\s+(?!{_GOES_ON}))\s*\S").match(text)) and not self.cost_last

    def _continues(self, row: Row, text: str, following: str) -> bool:
        assert self.open
        before = self.open.text
        if pattern(rf"{_COST}(\s+({_MEMBER}))?").fullmatch(before):  # With a cell to a line, this was a cost.
            return not pattern(_COST).fullmatch(text)
        if pattern(r"\d+|\[\d+ ?[a-z]{0,2}\]|-+").fullmatch(text):  # An END, unless an ability follows it.
            ends = (
                text[0] in "[-"
                or not following
                or heading_of(following)
                or pattern(f"{_COST}|{_COLUMNS}|{_TOTAL}").fullmatch(following)
            )
            row.text = f"\t{text}" if ends else text
            return bool(ends)
        if self._has_cost(text) or pattern(rf"\d+[ufv]$|{_MEMBER}|[-*•] ").match(text) or self.part is None:
            return False
        if is_open(before) or text[0] in "(;," or pattern(rf"({VALUE}\)|plus )").match(text):
            return True
        if not self._has_cost(before):
            return False
        if not row.indented and re.match(r"[A-Z][\w' ]{0,40}(: [A-Z+]|\dd6)", text):
            return False
        modified = bool(pattern(rf"{VALUE}\)").search(text))
        return (
            (row.indented and not self.open.indented)
            or text[0].islower()
            or modified
            or bool(re.match(r"\d", text))
        )

    def _go_on(self, row: Row) -> None:
        assert self.open
        cell = re.fullmatch(r"\t(\d+|\[.*\]|-+)", row.text) and not self.open.text.endswith("END")
        if self.has_end and not cell and not pattern(_GOES_ON).match(row.text.strip()):
            # A PDF gives the END column before the rest of a wrapped line.
            self.open.text = re.sub(r"(?<=\))([,;]?)\s+\d{1,2}$", r"\1", self.open.text)
        self.open.text += row.text if cell else f" {row.text.strip()}"
        self.open.last = row.last

    def close(self) -> None:
        """The open row is whole, so its cost and its END can be told from its text."""
        if row := self.open:
            self.open = None
            text, brace, fine_print = row.text.partition(' {"')
            text = self._without_numbers(row, re.sub(r"^[-*•·]\s+", "", text))
            member = pattern(_MEMBER).match(text)
            row.member = bool(member)
            row.text = text[member.end() if member else 0 :].strip() + brace + fine_print

    def _without_numbers(self, row: Row, text: str) -> str:
        cells = [cell.strip() for cell in text.split("\t") if cell.strip()] or [""]
        if self.cost_last and (cost := pattern(rf"\s{_COST}$").search(text)):
            text = text[: cost.start()]
            roll = pattern(r"(\d+-(?:/\d+-)?)\s+(.*)").fullmatch(text.strip())
            text = (
                f"{roll[2]} {roll[1]}"
                if roll
                else pattern(r"^(\d+|\[[^]]*\])\t").sub("", text)
                if self.has_end
                else text
            )
            text = pattern(r"\t(\d+|\[[^]]*\])$").sub("", text)
        elif cost := pattern(rf"{_COST}(?:\t|[:.]? +(?:- +)?(?!{_GOES_ON}))").match(text):
            text = text[cost.end() :]
            apart = r"\s" if self.has_end and len(cells) < 3 else r"(?:\t|  |(?<=\)) )"
            text = pattern(rf"(?<!Min)(?<!DEF)(?<!END)(?<!\s){apart}\s*(\d+|\[\d+ ?[a-z]{{0,2}}\]|-+)$").sub(
                "", text
            )
        elif cost := _cost_at_the_end(text):
            text = text[: cost.start()]
        if cost:
            row.cost, row.slot = float(cost[1]), cost[2] or ""
        return " ".join(text.split())


def _cost_at_the_end(text: str) -> re.Match[str] | None:
    """As people type it: `[15]`, `(15 pts)` or `= 15`. Points of a defense, and charges, are no cost."""
    measured = "Defense|Def|Multipower|Multiform|Summon|Duplication|Follower|Base|Vehicle|Pool|Negation"
    if pattern(rf"^\D*\b({measured})\W*\d+ ?(pts|points)?\W*$").search(text):
        return None
    marked = rf"(?:\s[-=]\s|\t|\s(?=[(\[])|,?\s(?=\d+ ?(?:pts|cp)\b)|[,;]? (?:Real )?Cost:? ){_COST}$"
    found = pattern(marked).search(text)
    return (
        None
        if found and (found[1][0] == "-" or found[2] == "m" or ("[" in found[0] and "harge" in text))
        else found
    )
