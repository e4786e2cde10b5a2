"""A martial maneuver's row, as in `Kick: ½ Phase, -2 OCV, +1 DCV, 8d6 Strike`, and the way back."""

import re
from collections.abc import Mapping

from herotable.rulebooks.hero.building.writeups.drafts import Draft, Setting
from herotable.rulebooks.hero.building.writeups.phrases import Phrase, masked, pattern, rest_of
from herotable.rulebooks.hero.catalogue import Entry

_ROW = (
    r"(?:(?:^|(?<=[\s:]))(?P<phase>1/2|1\+1|1|var)(?: Phase)?,?\s+|^|(?<=[\s:(]))"
    r"(?P<ocv>[+-]\d\d?|-{1,2}|0)(?: OCV)?[,/ ]\s*(?P<dcv>[+-]\d\d?|-{1,2}|0)(?: DCV)?(?![\w/\"])[,;)]?"
    r"(?:\s*(?:Range )?(?P<range>[+-]\d\d?)(?=,| [A-Z])(?! (?:DC|STR)\b),?)?"
)
# What tells maneuvers with the same OCV and DCV apart.
_MARKS = {
    "nnd": r"nnd", "killing": r"killing|\b[hr]?ka\b", "flash": r"flash", "disarm": r"disarm|grab weapon",
    "dodge": r"dodge", "block": r"(?<!follow )block", "escape": r"escape|vs\.? grabs", "bind": r"bind",
    "grab": r"grab \w+ limb|grab,", "falls": r"target falls", "you fall": r"you fall", "velocity": r"v/\d",
    "shove": r"shove", "follows": r"must follow",
}  # fmt: skip
_DICE = r"(?<![\d/])(\d{1,3})? ?(1/2)?d6([+-]1)?"
_ADDED = r"\+(\d{1,2}) DCs?"
_WORDS = {
    "[NORMALDC]": "+{dc} DC", "[KILLINGDC]": "+{dc} DC Killing", "[NNDDC]": "+{dc} DC NND",
    "[FLASHDC]": "+{dc} DC Flash", "[STRDC]": "+{strength} STR", "[WEAPONDC]": "Weapon +{dc} DC",
}  # fmt: skip


def row_words(attributes: Mapping[str, str]) -> str:
    effect, classes = attributes.get("EFFECT", ""), attributes.get("DC", "0")
    strength = 5 * int(classes) if classes.isdecimal() else 0
    for placeholder, words in _WORDS.items():
        effect = effect.replace(placeholder, words.format(dc=classes, strength=strength))
    ranged = attributes.get("CATEGORY", "").lower() == "ranged"
    cells = (
        f"{attributes.get('PHASE', '1/2').replace('1/2', '½')} Phase",
        f"{attributes.get('OCV', '+0')} OCV",
        f"{attributes.get('DCV', '+0')} DCV",
        f"Range +{attributes.get('RANGE', '0').lstrip('+')}" if ranged else "",
        effect,
    )
    return ", ".join(filter(None, cells))


def read_maneuver(text: str, setting: Setting, cost: float | None) -> Draft | None:
    """None if it is no such row."""
    row = pattern(_ROW).search(text)
    if not row or "d6" in text[: row.start()] or ";" in masked(text)[: row.start()]:
        return None
    called, effect = rest_of(text[: row.start()].rstrip("( ")), text[row.end() :].strip(" ,;)")
    name, _, last = called.rpartition(": ")
    bracketed = re.fullmatch(r"(.+) \((.+)\)", called)
    if bracketed and setting.book.named(bracketed[2], "maneuver"):
        name, last = bracketed.groups()
    named = setting.book.named(last, "maneuver")
    if not (named or row["phase"] or "DCV" in row[0] or setting.section == "martial_arts" or _marks(effect)
            or pattern(r"\bstrike\b").search(effect)):  # fmt: skip
        return None
    alike = [entry for entry in setting.book.of_kind("maneuver") if _has_values(entry, row)]
    classes = _classes(effect, setting)
    if named not in alike:
        name, named = called, _likeliest(alike, effect, classes, cost)
    if not named:
        return _custom(called, row, effect, classes, setting, cost)
    draft = Draft.of(named, name=name)
    rolled = pattern(_DICE).search(effect) and "[NORMALDC]" in named.attributes["EFFECT"]
    if rolled and "STR" not in setting.unsure and str(classes) != named.attributes["DC"]:
        draft.doubts.append(
            f"{named.name} adds {named.attributes['DC']} DC to STR, and its dice here differ."
        )
    if named.id == "MARTIAL_FLASH" and (sense := re.search(r"\((.+?)\)?$", effect)):
        draft.subject = sense[1]
    return draft


def _has_values(entry: Entry, row: re.Match[str]) -> bool:
    usual = entry.attributes
    return (
        "OCV" in usual
        and all(_bonus(usual[value.upper()]) == _bonus(row[value]) for value in ("ocv", "dcv"))
        and (row["range"] is None or usual.get("RANGE") == str(int(row["range"])))
    )


def _bonus(text: str) -> int:
    return int(text) if text.strip("-") else 0


def _marks(effect: str) -> set[str]:
    return {mark for mark, source in _MARKS.items() if pattern(source).search(effect)}


def _classes(effect: str, setting: Setting) -> int:
    """What it adds to STR. A write-up's dice have STR in them already."""
    if added := pattern(_ADDED).search(effect):
        return int(added[1])
    strength = setting.values["STR"]
    if dice := pattern(_DICE).search(effect):
        whole = int(dice[1] or 0)
        if "nnd" in _marks(effect):
            return 2 * whole + bool(dice[2])
        total = 3 * whole + 2 * bool(dice[2]) + int(dice[3] or 0) if "killing" in _marks(effect) else whole
        return max(0, total - strength // 5 - setting.values.get("EXTRADC", 0))
    force = re.search(r"(\+)?(\d{1,3}) STR", effect)
    return max(0, (int(force[2]) - (0 if force[1] else strength)) // 5) if force else 0


def _likeliest(alike: list[Entry], effect: str, classes: int, cost: float | None) -> Entry | None:
    marks = _marks(effect) or ({"flash"} if re.search(r"\(\w+\)?$", effect) else set())
    same = [
        entry
        for entry in alike
        if _marks(entry.attributes["EFFECT"]) == marks
        and cost in (None, entry.price)
        # Plain strikes differ only in their damage.
        and (marks or cost is not None or entry.attributes["DC"] == str(classes))
    ]
    return min(same, key=lambda entry: abs(int(entry.attributes["DC"]) - classes), default=None)


def _custom(
    name: str, row: re.Match[str], effect: str, classes: int, setting: Setting, cost: float | None
) -> Draft:
    prose, marks = Phrase(effect), _marks(effect)
    weapon = prose.take(r"^Weapon\b")
    rolled = prose.take_all(rf"({_ADDED}|{_DICE})( (Killing|HKA|NND|Flash)\b)?")
    kind = next(
        (mark for mark in ("nnd", "killing", "flash") if mark in marks), "weapon" if weapon else "normal"
    )
    damage = f"[{kind.upper()}DC] " if rolled or weapon else ""
    words = damage + re.sub(r"\+?\d+ STR", "[STRDC]", prose.rest)
    draft = Draft.of(setting.book.abilities["MANEUVER"], name=name, price=cost)
    draft.attributes = {
        "CUSTOM": "Yes",
        "CATEGORY": "Ranged" if row["range"] else "Hand To Hand",
        "OCV": row["ocv"],
        "DCV": row["dcv"],
        "DC": str(classes),
        "PHASE": row["phase"] or "1/2",
        "EFFECT": words.strip(),
        "ADDSTR": "No" if row["range"] or kind in ("nnd", "flash") else "Yes",
    } | ({"RANGE": str(int(row["range"]))} if row["range"] else {})
    draft.doubts.append(f"It is no maneuver of the catalogue's. It is read as adding {classes} DC.")
    return draft
