"""An encounter file, sent with the sheets that it names, as the address of its question."""

from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from herotable.engine.errors import Malformed, match_name
from herotable.engine.files import MAX_FILE, parse_toml
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import Sheet
from herotable.engine.referee import MAX_FIGHTERS
from herotable.formats.sheet_files import CharacterFile
from herotable.lab.encounter import LETTERS, MAPS, Encounter, EncounterFile, counted_in, is_path, lab_rules
from herotable.tables import library
from herotable.tables.consent import Consent
from herotable.web import roster
from herotable.web.forms import controls
from herotable.web.lab.fights import MOST_KINDS, rows_of
from herotable.web.lab.inquiry import address
from herotable.web.lab.query import Pairs, spelled, typed


def link_to(files: Sequence["UploadedFile[bytes]"], consent: Consent) -> str:
    """A path in the file means the upload of that name, and never a file on this machine."""
    name, plan = _the_encounter(files)
    sent = {(file.name or "").casefold(): file for file in files}
    entries = [[(count, str(word)) for count, word in map(counted_in, side.fighters)] for side in plan.side]
    if any(len(side) > MOST_KINDS for side in entries):
        raise Malformed(f"{name}: in the browser, a side lists at most {MOST_KINDS} kinds of fighter.")
    paths = {word: PureWindowsPath(word).name for side in entries for _, word in side if is_path(word)}
    if missing := sorted({file for file in paths.values() if file.casefold() not in sent}):
        raise Malformed(f"{name} needs {', '.join(missing)}. Choose the encounter and its sheets together.")
    if len({file.casefold() for file in paths.values()}) < len({PureWindowsPath(word) for word in paths}):
        raise Malformed(f"{name} names two sheets of one file name, which a browser cannot tell apart.")
    if "." in plan.map or is_path(plan.map):
        raise Malformed(
            f"{name} names a map of its own. Prepare that encounter at a table, or use `simulate`."
        )
    ground = plan.map and match_name(plan.map, MAPS, "map")
    sheets = {word: _character(sent[file.casefold()]) for word, file in paths.items()}
    encounter = Encounter.of(
        *(
            [
                sheets[word].sheet if word in sheets else word
                for count, word in side
                for _ in range(min(count, MAX_FIGHTERS + 1))
            ]
            for side in entries
        ),
        **plan.model_dump(exclude={"side", "map"}),
    ).on_map(ground)
    _, opening = encounter.set_up()  # Whatever is wrong is refused before any sheet is kept.
    book = encounter.book
    query: Pairs = [("map", ground)] * bool(ground)
    for letter, side, theirs, written in zip(LETTERS, encounter.sides, entries, plan.side, strict=False):
        at = 0
        for row, (count, word) in zip(rows_of(letter), theirs, strict=False):
            sheet, at = side.sheets[at], at + count
            query.append((row, _kept(sheets[word], consent) if word in sheets else f"ready:{sheet.name}"))
            query += [(f"{row}.count", str(count))] * (count > 1)
        query += [(f"name.{letter}", written.name)] * bool(written.name)
    if preset := plan.rules and match_name(plan.rules, book.rules_type.presets, "set of rules"):
        query.append(("rules", preset))
    usual, chosen = (
        controls(book.rules_type, rules.model_dump(mode="json"), "rule.")
        for rules in (lab_rules(book, preset), encounter.rules)
    )
    for was, rule in zip(usual, chosen, strict=True):
        query += [(rule.name, text) for text in spelled(rule, rule.value) if rule.value != was.value]
    query += [(f"begin.{blank}", typed(value)) for blank, value in opening.inputs.items() if plan.begin]
    return address(f"fight/{book.key}", query)


def link_with(book: AnyRulebook, sheet: Sheet, query: QueryDict, side: str, consent: Consent) -> str:
    """The question that is being asked, with a pasted character alone on one side."""
    rows = rows_of(match_name(side, LETTERS, "side"))
    others = [(n, v) for n, values in query.lists() for v in values if n.partition(".")[0] not in rows]
    return address(f"fight/{book.key}", [*others, (rows[0], _kept(CharacterFile(book, sheet), consent))])


def _the_encounter(files: Sequence["UploadedFile[bytes]"]) -> tuple[str, EncounterFile]:
    found: list[tuple[str, Any]] = []
    for file in files:
        name = file.name or ""
        try:
            if name.lower().endswith(".toml") and "side" in (fields := parse_toml(file.read(MAX_FILE + 1))):
                found.append((name, EncounterFile.parse(fields)))
        except Malformed as error:
            raise Malformed(f"{name}: {error}") from None
    if len(found) != 1:
        raise Malformed("Choose one encounter file: a .toml with a [[side]] for each side.")
    return found[0]


def _character(file: "UploadedFile[bytes]") -> CharacterFile:
    file.seek(0)
    return roster.uploaded(file)


def _kept(character: CharacterFile, consent: Consent) -> str:
    """An address can name only a character of the library's."""
    known = (kept.id for kept in library.characters(character.book) if kept.sheet == character.sheet)
    return f"library:{next(known, None) or library.keep(*character, consent=consent)}"
