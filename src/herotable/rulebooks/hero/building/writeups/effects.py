"""What an ability is and how much of it there is: all of its line but its name and its modifiers."""

import re
from functools import cache

from herotable.rulebooks.hero.building.writeups import amounts
from herotable.rulebooks.hero.building.writeups.details import (
    Meaning,
    apply,
    names_in,
    take_details,
    take_listed,
)
from herotable.rulebooks.hero.building.writeups.drafts import Draft, Setting
from herotable.rulebooks.hero.building.writeups.modifiers import read_modifier
from herotable.rulebooks.hero.building.writeups.phrases import (
    GAP,
    Named,
    Names,
    Phrase,
    key,
    masked,
    pattern,
    rest_of,
    split,
    unbracketed,
)
from herotable.rulebooks.hero.catalogue import Catalogue, Entry

FLAGS = {
    "Standard Effect": ("USESTANDARDEFFECT", "Yes"),
    "Uses END Reserve": ("USE_END_RESERVE", "Yes"),
    "Applied To Base": ("ADD_MODIFIERS_TO_BASE", "Yes"),
    "Not Carried": ("CARRIED", "No"),
    "Starts Off": ("AFFECTS_TOTAL", "No"),
    "Everyman": ("EVERYMAN", "Yes"),
    "Familiarity": ("FAMILIARITY", "Yes"),
    "Proficiency": ("PROFICIENCY", "Yes"),
    "Levels Only": ("LEVELSONLY", "Yes"),
    "Native": ("NATIVE_TONGUE", "Yes"),
}
"""Words for the attributes that are yes or no."""
_FLAGS = {key(words): attribute for words, attribute in FLAGS.items()}
LEVELS = ("COMBAT_LEVELS", "MENTAL_COMBAT_LEVELS", "PENALTY_SKILL_LEVELS", "SKILL_LEVELS")
KNOWN_BY_OPTION = ("AUTOMATON", "AUTOFIRE_SKILLS")
_KINDS = {"skills": "skill", "perks": "perk", "talents": "talent", "complications": "complication"}
_IMPLIED = {
    r"\+\d+ (versus|vs\.?) Range Modifier for ": "TELESCOPIC",
    r"\+\d+ (OCV )?(to offset|(vs\.?|versus) (Range|Hit Loc))": "PENALTY_SKILL_LEVELS",
    r"\+\d+ ((OCV|DCV|DECV|Levels?) )?(with|w/|versus|vs) ?": "COMBAT_LEVELS",
    r"\+\d+ Overall": "SKILL_LEVELS",
}


@cache
def _names(book: Catalogue) -> Names[Entry]:
    entries = (*book.abilities.values(), *book.complications.values())
    return Names((name, entry) for entry in entries if "part" not in entry.traits for name in entry.names)


def abilities_named(text: str, book: Catalogue) -> list[Entry]:
    return _names(book).of(text)


def identify(text: str, setting: Setting) -> tuple[Entry, int, int] | None:
    """The ability that a text is about, and where its name stands."""
    book, shown = setting.book, masked(text)
    for source, id in _IMPLIED.items():
        if pattern(source).match(text):
            return book.abilities[id], 0, 0
    for entry in map(book.abilities.__getitem__, KNOWN_BY_OPTION):
        if entry.option_named(text) or entry.option_named(split(unbracketed(text)[0])[0]):
            return entry, 0, 0
    # A few names have brackets of their own.
    found = [each for each in _names(book).within(text) if shown[each.start] != GAP]
    counts_dice = bool(pattern(amounts.DICE).search(shown)) and "/+" not in text

    def rank(named: Named[Entry], entry: Entry) -> tuple[object, ...]:
        """The least is likeliest: “KS: Flight” is a skill, and “STR Drain” a Drain."""
        introduces = not named.start and shown[named.end : named.end + 1] == ":" and entry.kind != "power"
        return (
            entry.kind == "complication" and setting.section not in (None, "complications"),
            not introduces,
            counts_dice and entry.unit != "d6",
            entry.kind != _KINDS.get(setting.section or "", entry.kind),
            entry.kind == "characteristic" and "movement" not in entry.traits,
            named.start,
            ("sense" in entry.traits) != (" with " in text),
        )

    ranked = [(rank(named, entry), entry, named) for named in found for entry in named.meanings]
    if setting.section == "complications":
        ranked = [each for each in ranked if each[1].kind == "complication" and not each[2].start]
    if ranked:
        _, entry, named = min(ranked, key=lambda each: each[0])
        if not (entry.kind == "skill" and entry.id not in LEVELS and re.match(r"\+\d", text)):
            closes = text[named.start : named.end].count("(") > text[named.start : named.end].count(")")
            return entry, named.start, named.end + (closes and text[named.end : named.end + 1] == ")")
    if pattern(r"\+\d+ [a-z]").match(text) and setting.section != "complications":
        return book.abilities["COMBAT_LEVELS"], 0, 0
    return None


def read_effect(text: str, setting: Setting) -> Draft | None:
    if not (found := identify(text, setting)):
        return None
    entry, start, end = found
    draft, phrase, written = Draft.of(entry), Phrase(text), text[start:end]
    if key(written) != key(entry.name) and written:
        spelling = next((name for name in entry.names if key(name) == key(written)), "")
        if "background" in entry.traits or spelling == "Watched" or (" " in spelling and spelling.istitle()):
            draft.label = spelling
    phrase.blank(start, end)
    if entry.kind == "complication":
        _complication(draft, phrase, setting.book)
        return draft
    if entry.id in LEVELS:
        _levels(draft, phrase, setting, implied=not written)
        start = 0
    else:
        amounts.take(draft, phrase, setting, end)
    _take_the_rest(draft, phrase, setting, start)
    _choose_option(draft)
    return draft


def _take_the_rest(draft: Draft, phrase: Phrase, setting: Setting, named_at: int) -> None:
    assert draft.entry
    book = setting.book
    leading, earlier_brackets = unbracketed(phrase.text[:named_at])
    before = Phrase(leading)
    take_details(draft, before, book)
    head, *pieces = _with_options_whole(draft.entry, split(phrase.text[named_at:]))
    outer, brackets = unbracketed(head)
    after = Phrase(outer)
    listing = "categories" in draft.entry.traits or draft.id in ("LIFESUPPORT", "WEAPON_ELEMENT")
    if not draft.entry.asks or draft.entry.kind == "power" or draft.id == "FRINGE_BENEFIT":
        take_details(draft, after, book, whole=listing or draft.id == "FRINGE_BENEFIT")
    if before.rest and "adjustment" in draft.entry.traits and not draft.subject:
        draft.subject = before.rest
    elif subject := _subject_named(draft.entry, before.rest):
        draft.subject = subject
    elif before.rest:
        draft.name = before.rest
        draft.doubts.append(f"“{before.rest}” is read as a name for {draft.entry.name}.")
    if after.rest and listing:
        pieces.insert(0, after.rest)
    elif after.rest:
        _beside_the_name(draft, after.rest)
    for bracket in (*earlier_brackets, *brackets):
        _bracket(draft, bracket, book)
    for piece in filter(rest_of, pieces):
        outer, brackets = unbracketed(piece)
        if take_piece(draft, piece, book):
            continue
        if brackets and (not rest_of(outer) or take_details(draft, Phrase(outer), book, whole=True)):
            for bracket in brackets:
                _bracket(draft, bracket, book)
        else:
            _unknown(draft, rest_of(piece))


def _with_options_whole(entry: Entry, pieces: list[str]) -> list[str]:
    """An option's name may hold a comma, as “Resistant, 50%” does."""
    for at in range(len(pieces) - 1):
        if all(map(rest_of, pair := pieces[at : at + 2])) and entry.option_named(", ".join(pair)):
            return [*pieces[:at], " ".join(pair), *pieces[at + 2 :]]
    return pieces


def _beside_the_name(draft: Draft, text: str) -> None:
    assert draft.entry
    if subject := _subject_named(draft.entry, text):
        draft.subject = subject
    elif draft.entry.asks and not (draft.subject or draft.entry.subjects or _has_amount(draft, text)):
        draft.subject = text
    elif "group" in draft.entry.traits and not re.search(r"\d", text):
        draft.name = text
    else:
        draft.keep(text)


def _has_amount(draft: Draft, text: str) -> bool:
    return bool(re.search(r"\d" if draft.entry and draft.entry.kind == "power" else r"\d-(?!\w)|\+\d", text))


def _subject_named(entry: Entry, text: str) -> str:
    wanted = key(pattern(r"^(vs\.?|versus|against) ").sub("", text))
    wanted = {"physical": "pd", "energy": "ed"}.get(wanted, wanted) if "PD" in entry.subjects else wanted
    return next((subject for subject in entry.subjects if key(subject) == wanted), "")


def _bracket(draft: Draft, text: str, book: Catalogue) -> None:
    assert draft.entry
    for item in take_listed(draft, text, book):
        left = [part for part in split(item) if not _take_own(draft, part)]
        if not (prose := ", ".join(left)):
            continue
        if "categories" in draft.entry.traits or draft.id in ("LIFESUPPORT", *LEVELS):
            for part in left:
                _unknown(draft, part)
        elif "group" in draft.entry.traits and not draft.name and draft.entry.kind == "framework":
            draft.name = prose
        elif (draft.entry.asks or "mental" in draft.entry.traits) and not (
            draft.subject or draft.entry.subjects
        ):
            draft.subject = prose
        elif draft.entry.options and not (draft.option or draft.option_label or re.search(r"\d", prose)):
            draft.option_label = prose
        elif key(prose) != key(draft.subject):
            draft.comments.append(prose)
            if re.search(r"\d", prose):
                draft.doubts.append(f"“{prose}” is kept as a remark, and changes no number.")


def take_piece(draft: Draft, text: str, book: Catalogue) -> bool:
    """What stands between two commas, and has no value: an adder, a flag or a modifier."""
    if take_details(draft, Phrase(text), book, whole=True) or _take_own(draft, rest_of(text)):
        return True
    if modifier := read_modifier(rest_of(text), book):
        draft.modifiers.append(modifier)
    return modifier is not None


def _take_own(draft: Draft, text: str) -> bool:
    assert draft.entry
    if flag := _FLAGS.get(key(pattern(r"(?<=^standard effect):.*").sub("", text))):
        draft.attributes[flag[0]] = flag[1]
    elif subject := _subject_named(draft.entry, text):
        draft.subject = subject
    elif effect := pattern(r"(?:Special Effects?|SFX):? (.+)").fullmatch(text):
        draft.attributes["SFX"] = effect[1]
    elif custom := pattern(r"(.+) ([+-]\d{1,4}(?:\.\d+)?) Points?").fullmatch(text):
        draft.adders.append(Draft(None, "ADDER", label=custom[1], price=float(custom[2])))
    else:
        return False
    return True


def _unknown(draft: Draft, text: str) -> None:
    """An item of a list. There are far more weapons and climates than the catalogue has."""
    assert draft.entry
    if not re.search(r"[^\W\d]{2}", text):
        draft.keep(text)
    elif draft.id in LEVELS:
        draft.adders.append(Draft(None, "ADDER", label=text, price=0))
    elif "categories" in draft.entry.traits or draft.id == "WEAPON_ELEMENT":
        price = 2 if draft.entry.unit else 1
        draft.adders.append(Draft(None, "ADDER", label=text, price=price))
        draft.doubts.append(f"“{text}” is not in the catalogue. It is priced at {price}.")
    elif draft.entry.kind in ("skill", "perk") and draft.subject and not re.search(r"\d", text):
        draft.subject += f", {text}"
    else:
        draft.keep(text)


def _choose_option(draft: Draft) -> None:
    assert draft.entry
    options = draft.entry.options
    if options and not draft.option:
        first, *others = options
        draft.option = first
        draft.choices = [
            *draft.choices,
            *({"option": id} | more for id in others for more in ({}, *draft.choices)),
        ]
        if others and not draft.option_label and "sense" not in draft.entry.traits:
            draft.attributes["GUESSED"] = options[first].name


def _levels(draft: Draft, phrase: Phrase, setting: Setting, *, implied: bool) -> None:
    """Their breadth is the catalogue's words, or else the attacks or skills that they are for."""
    book = setting.book
    draft.levels = phrase.take_number(r"\+#", "#") or 1
    outer, brackets = unbracketed(phrase.text)
    first, *pieces = split(outer)
    modifiers = [piece for piece in pieces if read_modifier(piece, book)]
    reach = rest_of(", ".join((first, *(piece for piece in pieces if piece not in modifiers))))
    reach = pattern(r"^(levels? )?w/ ?").sub("with ", reach)
    if draft.id == "COMBAT_LEVELS" and implied:
        named = (each.meanings[0] for each in _names(book).within(reach))
        skilled = any(each.kind == "skill" and each.id not in ("POWERSKILL", "SPELL") for each in named)
        skilled |= reach.lower().startswith("overall")
        if skilled or pattern(r"\b(skills?|rolls?|movement|running|flight)\b").search(reach):
            draft.id = "SKILL_LEVELS"
        elif book.edition == 6 and "mental" in reach.lower():
            draft.id = "MENTAL_COMBAT_LEVELS"
    entry = draft.entry = book.abilities[draft.id]
    listed = Phrase(reach)
    if draft.id == "PENALTY_SKILL_LEVELS":
        penalty = listed.take(
            r"^(?:OCV )?(?:vs\.?|versus|to offset(?: negative)?) (.+?)(?= with | to DCV |$)"
        )
        draft.subject = penalty[1] if penalty else ""
    if option := entry.option_named(listed.rest) or entry.option_named(f"with {listed.rest}"):
        draft.option = option.id
    elif "DCV" in draft.subject:
        draft.option = "GROUPDCV" if "," in draft.subject else "SINGLEDCV"
    else:
        draft.option_label = listed.rest
        if "," in listed.rest or " and " in listed.rest:
            draft.option = list(entry.options)[1]
            draft.choices = [{"option": id} for id in entry.options]
    phrase.text = ", ".join(("".join(f"({bracket})" for bracket in brackets), *modifiers))


def _complication(draft: Draft, phrase: Phrase, book: Catalogue) -> None:
    """Its choices are in brackets, or at either end of its subject, which is free text."""
    assert draft.entry
    if draft.id == "UNLUCK":
        draft.levels = phrase.take_number("# ?d6", "# dice") or 1
    text = phrase.text
    for bracket in reversed(list(re.finditer(r"[(\[]\0*[])]?", masked(text)))):
        inside, before = text[bracket.start() + 1 : bracket.end()].removesuffix(")"), len(draft.adders)
        prose = take_listed(draft, inside.removesuffix("]"), book)
        if len(draft.adders) > before or not prose:
            draft.comments += prose
            text = text[: bracket.start()] + text[bracket.end() :]
    text = rest_of(text)
    while found := list(names_in(draft.entry, book).within(text)):
        ends = (
            (found[-1], text[found[-1].end :]),
            (found[0], text[: found[0].start] or "x" * (not found[0].meanings[0].modifier)),
        )
        named = next(
            (each for each, beyond in ends if not beyond.strip(" .") and _is_choice(draft, each, text)), None
        )
        if not named:
            break
        apply(draft, named.meanings, 0, {})
        text = rest_of(text[: named.start] + text[named.end :].lstrip("."))
    draft.subject = pattern(r"^(by|to) ").sub("", text) if ":" not in phrase.text[:40] else text
    if draft.label == "Watched":
        draft.add("MOTIVATION", option="WATCHING")
    order = list(draft.entry.adders)
    draft.adders.sort(key=lambda adder: order.index(adder.id))


def _is_choice(draft: Draft, named: Named[Meaning], text: str) -> bool:
    """“Strong” ends “Protects the weak, Strong” as a choice, and “Hates the Strong” as a word."""
    unmade = any(not draft.find(each.modifier.id if each.modifier else each.adder) for each in named.meanings)
    set_apart = not named.start or text[: named.start].rstrip()[-1] in ",;.:-"
    return unmade and (set_apart or bool(re.search(r"\d|ly$|^per ", text[named.start : named.end])))
