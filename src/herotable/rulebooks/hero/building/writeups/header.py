"""What a write-up says besides its characteristics and abilities: a name, an edition, a budget, a story."""

import re
from collections import Counter
from typing import Any

from herotable.rulebooks.hero.building.deriving.items import shorten
from herotable.rulebooks.hero.building.deriving.sheet import POUNDS_PER_KILOGRAM
from herotable.rulebooks.hero.building.writeups import fine_print
from herotable.rulebooks.hero.building.writeups.layout import Row
from herotable.rulebooks.hero.building.writeups.phrases import key, pattern
from herotable.rulebooks.hero.character.build import MAX_PROSE
from herotable.rulebooks.hero.character.characteristics import Edition

BUDGET = {
    "Base Points": "base_points",
    "Complication Points": "complication_points",
    "Experience": "experience",
}
ABOUT = {
    "Player": "PLAYER_NAME", "Campaign": "CAMPAIGN_NAME", "Real Name": "ALTERNATE_IDENTITIES",
    "Background": "BACKGROUND", "Personality": "PERSONALITY", "Quote": "QUOTE", "Tactics": "TACTICS",
    "Campaign Use": "CAMPAIGN_USE", "Appearance": "APPEARANCE", "Notes": "NOTES1",
}  # fmt: skip
"""Under Hero Designer's ids."""
MINOR, MAXIMA = "Mook or normal", "Normal Characteristic Maxima apply"
_EDITION = r"\b(?:([56])(?:th ed(?:ition)?|e[r]?)|(fifth|sixth) edition)\b"
_SIGNS: dict[Edition, str] = {
    5: r'\d"|\bCOM\b|\bDisad|Limitation:|Elemental Control|\bEC\b|Energy Blast'
    r"|\bEB\b|Force Field|\bFF\b|Ego Attack|^\d+u\b",
    6: r"\dm\b|\b[OD]MCV\b|Complication|Resistant Protection|Mental Blast|Barrier \d"
    r"|Requires A Roll|^\d+[fv]\b",
}
_TELLING = 5
"""A row that only one edition has counts for this many other signs."""


def edition_of(rows: list[Row]) -> Edition:
    """The one that it names, or else that its words belong to. Failing both, the 6th."""
    votes: Counter[int] = Counter()
    for row in rows:
        if named := pattern(rf"\W*(?:HERO(?: System)?,? |Edition: )?{_EDITION}\W*").fullmatch(row.text):
            return 5 if (named[1] or named[2].lower()) in ("5", "fifth") else 6
        for named in pattern(_EDITION).finditer(row.text if row.part is None else ""):
            votes[5 if (named[1] or named[2].lower()) in ("5", "fifth") else 6] += 2
        for stat in row.stats:
            bought = stat.id in ("OCV", "DCV", "OMCV", "DMCV") and stat.cost not in ("", "0")
            votes[6] += _TELLING * bought + (stat.id in ("OCV", "DCV"))
            votes[5] += 2 * _TELLING * (stat.id == "COM")
        cells = " ".join(f"{stat.id} {stat.value}" for stat in row.stats if not row.text)
        text = f"{row.cost or 0:g}{row.slot} {row.text} {cells}"
        for edition, signs in _SIGNS.items():
            votes[edition] += bool(row.part != "prose" and re.search(signs, text)) * (1 + bool(row.stats))
    return 5 if votes[5] > votes[6] else 6


class Header:
    def __init__(self, rows: list[Row]) -> None:
        self.meanings: dict[int, str] = {}
        """For each row that it took, by its first line."""
        self.own: dict[str, Any] = {}
        self.fields: dict[str, Any] = {}
        self.about: dict[str, str] = {}
        self.characteristics: list[Any] = []
        self.printed = False
        """Whether it names its edition on a line of its own, as herotable's own write-ups do."""
        for row in rows:
            if row.kind in ("text", "total") and (meaning := self._take(row)):
                self.meanings[row.first], row.kind = meaning, "text"
        self.name = self.own.pop("name", "") or self._title(rows) or "Unnamed character"

    def _take(self, row: Row) -> str:
        text, patch = fine_print.lift(row.text)
        label, colon, value = (part.strip() for part in text.partition(":"))
        if patch and not text.strip():
            self.characteristics += (
                patch.pop("characteristics", ()) if isinstance(patch.get("characteristics"), list) else ()
            )
            self.own |= {name: patch.pop(name) for name in ("name", "concept") if name in patch}
            self.fields |= patch
            return "Settings from a Hero Designer file"
        if row.cost is not None and row.kind == "text":
            return ""
        if pattern(rf"\W*(?:HERO(?: System)?,? |Edition: )?{_EDITION}\W*").fullmatch(text):
            self.printed = text.endswith("th edition")
            return "Its edition"
        if key(text) in (key(MINOR), key(MAXIMA)):
            (self.own if key(text) == key(MINOR) else self.fields)[
                "minor" if key(text) == key(MINOR) else "maxima"
            ] = True
            return text
        return self._field(key(label), value, row) if colon else ""

    def _field(self, label: str, value: str, row: Row) -> str:
        budget = {key(name): field for name, field in BUDGET.items()} | {
            "xp": "experience",
            "experiencepoint": "experience",
        }
        about = {key(name): id for name, id in ABOUT.items()} | {"backgroundhistory": "BACKGROUND"}
        if label in ("name", "charactername", "character", "codename") and value and "name" not in self.own:
            self.own["name"] = value
            return "Its name"
        if label == "concept":
            self.own["concept"] = shorten(value, 200)
            return "Its concept"
        if label in budget and re.fullmatch(r"\d{1,6}", value):
            self.fields[budget[label]] = int(value)
            return f"Its {budget[label].replace('_', ' ')}"
        if label == "weight" and (
            weight := pattern(r"(\d{1,6}(?:\.\d{1,20})?) ?(kg|lbs?)\.?").fullmatch(value)
        ):
            kilograms = weight[2].lower() == "kg"
            self.about["WEIGHT"] = f"{float(weight[1]) * POUNDS_PER_KILOGRAM:.1f}" if kilograms else weight[1]
            return "Its weight"
        if label in about and not (label == "tactic" and re.fullmatch(r"\d+-", value)):
            self.about[about[label]] = f"{self.about.get(about[label], '')} {value}".strip()[:MAX_PROSE]
            return "Kept as a note"
        return ""

    def _title(self, rows: list[Row]) -> str:
        """Of the short lines above the characteristics: one in capitals, or the first of the nearest few."""
        above = rows[: next((n for n, row in enumerate(rows) if row.stats), len(rows))]
        above = [
            row for row in above if row.kind == "text" and row.part is None and row.first not in self.meanings
        ]
        titles = [row for row in above if row.cost is None and _is_title(row.text)]
        nearest = titles[-1:]
        for row in reversed(titles[:-1]):
            nearest += [row] * (row.last + 1 == nearest[-1].first)
        chosen = next(
            (row for row in reversed(titles) if row.text.isupper()), nearest[-1] if nearest else None
        )
        if not chosen:
            return ""
        self.meanings[chosen.first] = "Its name"
        name = pattern(rf"(?<=\S) [(\[]{_EDITION}[])]$").sub("", chosen.text)
        return name.title() if name.isupper() and len(name) > 4 else name

    def build(self, notes: list[str]) -> dict[str, Any]:
        """A build's fields, with the lines that were not read among its notes."""
        about = dict(self.about)
        about["NOTES1"] = "\n".join(filter(None, (about.get("NOTES1"), *notes)))
        long = about["NOTES1"]
        about |= {
            f"NOTES{1 + at // MAX_PROSE}": long[at : at + MAX_PROSE] for at in range(0, len(long), MAX_PROSE)
        }
        return self.fields | {"about": {id: text for id, text in about.items() if text}}


def _is_title(text: str) -> bool:
    chatter = (
        r"[:?!,]|\dd6|\d-$|\d(m|\")|\b(posted|wrote|said|posts|joined|members?|report|share|hi|hello)\b|\.$"
    )
    return len(text.split()) <= 7 and bool(re.search(r"[^\W\d]", text)) and not pattern(chatter).search(text)
