"""One line of a write-up as an ability. What cannot be read is kept, and said."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from herotable.engine.errors import Malformed
from herotable.rulebooks.hero.building import prices
from herotable.rulebooks.hero.building.costs import Cost
from herotable.rulebooks.hero.building.writeups import fine_print
from herotable.rulebooks.hero.building.writeups.details import take_details
from herotable.rulebooks.hero.building.writeups.drafts import Draft, Setting
from herotable.rulebooks.hero.building.writeups.effects import LEVELS, abilities_named, identify, read_effect
from herotable.rulebooks.hero.building.writeups.maneuvers import read_maneuver
from herotable.rulebooks.hero.building.writeups.modifiers import VALUED, begins_modifier, fit, read_modifier
from herotable.rulebooks.hero.building.writeups.phrases import (
    VALUE,
    Phrase,
    is_open,
    masked,
    pattern,
    plain,
    rest_of,
    spelled,
    split,
    unbracketed,
)
from herotable.rulebooks.hero.catalogue import Entry
from herotable.rulebooks.hero.character.build import Bought

MAX_LINE = 5000
_CUSTOM = {
    "skills": "CUSTOMSKILL", "perks": "CUSTOMPERK", "talents": "CUSTOMTALENT", "martial_arts": "MANEUVER",
    "complications": "GENERICDISADVANTAGE",
}  # fmt: skip
_ACTIVE = r"\( ?(\d{1,6}) (?:Active Points?|Active|AP)\)"
_SHARED = r"^all (slots|parts)\b:? *"


class Read(NamedTuple):
    bought: Bought
    doubts: tuple[str, ...] = ()
    """Whatever its author should check."""
    known: bool = True
    """False if it is no ability of the catalogue's, and is only kept as written."""


def read_line(text: str, setting: Setting, cost: float | None = None, slot: str = "") -> Read:
    """`text` is without the `cost` that may stand before it, and without that cost's letter for a `slot`."""
    text, patch = fine_print.lift(text)
    if len(text) > MAX_LINE:
        raise Malformed(
            f"The line that begins “{text[:40]}” is too long: the limit is {MAX_LINE:,} characters."
        )
    phrase = Phrase(" ".join(plain(text).split()))
    notes = phrase.take(r"\[Notes?: (.*)\]")
    copies = phrase.take_number(r"\(x# number of items\)")
    phrase.take(r"[,;] ?END:? \[?\d+( ?[rcn][cr])?\]?[\s\0.]*$|(?<=\)) \[\d+( ?[a-z]{2})?\][\s\0]*$")
    text = phrase.text.replace("\0", "").strip()
    draft = read_maneuver(text, setting, cost) or _whole(text, setting, cost)
    draft.notes = notes[1] if notes else draft.notes
    draft.attributes |= {"QUANTITY": str(copies)} if copies else {}
    if slot.lower() in ("m", "v") and setting.holder:
        draft.attributes["ULTRA_SLOT"] = "No"
    bought = _settled(draft, setting, cost)
    if patch:
        bought, unplaced = fine_print.applied(bought, patch)
        return Read(bought, tuple(unplaced))
    return Read(bought, tuple(dict.fromkeys(_doubts(draft))), draft.entry is not None)


def _doubts(draft: Draft) -> Iterator[str]:
    yield from draft.doubts
    for detail in (*draft.adders, *draft.modifiers):
        yield from _doubts(detail)


def _whole(text: str, setting: Setting, cost: float | None) -> Draft:
    """A compound power, or a plain one."""
    total = pattern(r"\(Total: [^()]*\)").search(text)
    name, text = (rest_of(text[: total.start()]), text[total.end() :].strip()) if total else ("", text)
    if senses := pattern(r"(?:(.+): )?(?:ES|Enhanced Senses?): ?(.+)").fullmatch(text):
        name, texts = senses[1] or "", split(senses[2]) if "(" not in senses[2] else [senses[2]]
    else:
        texts = split(text, r"\splus\s") if setting.section != "complications" else [text]
    if not total and (
        len(texts) == 1 or not all(identify(_named(part, setting)[1], setting) for part in texts)
    ):
        draft = _part(senses[2] if senses else text, setting, cost)
        draft.name = name or draft.name
        return draft
    whole = Draft.of(setting.book.abilities["COMPOUNDPOWER"], name=name)
    texts[-1], *shared = split(texts[-1], r"[,;] all parts ")
    whole.modifiers = [
        each for piece in split(", ".join(shared)) if (each := read_modifier(piece, setting.book))
    ]
    for part in texts:
        phrase = Phrase(part)
        real = phrase.take_number(r"\(Real Cost: #\)")
        draft = _part(phrase.text.replace("\0", ""), setting, real)
        if not (total or whole.name or whole.parts):
            whole.name, draft.name = draft.name, ""
        whole.parts.append(_settled(draft, setting, real, part=True))
        whole.doubts += _doubts(draft)
    return whole


def _part(text: str, setting: Setting, cost: float | None) -> Draft:
    phrase = Phrase(text)
    active = [int(found[1]) for found in phrase.take_all(_ACTIVE)]
    name, text = _named(phrase.text.replace("\0", "").strip(), setting)
    text = _naked_spelled_out(text, setting)
    text, *recovery = split(text, r"[;,] ?REC:") if "REC:" in text else [text]
    whole = setting.section == "complications" or _is_complication(text, setting)
    effect, modifiers = (text, []) if whole else _apart(text, setting)
    draft = read_effect(effect, setting) or _custom(effect, setting)
    draft.name = name or draft.name
    draft.modifiers += modifiers
    if recovery and draft.parts:
        rec = Draft(None, draft.parts[0].id, levels=draft.parts[0].levels)
        rec.modifiers = _apart(f"REC; {recovery[0]}", setting)[1]
        draft.parts[0] = _settled(rec, setting, None, part=True)
        draft.doubts += _doubts(rec)
    elif recovery:
        draft.keep(f"REC: {recovery[0]}")
    if active:
        draft.attributes["ACTIVE"] = str(active[0])
    return draft


def _naked_spelled_out(text: str, setting: Setting) -> str:
    """The books leave a Naked Advantage unnamed: “Hardened (+1/4) for 20 PD/20 ED”."""
    if not (found := _laid_on(text, setting)):
        return text
    covered, *limits = split(text[found.end() :])
    if counted := pattern(r"(\d{1,6}) Active Points?(?: of (.+))?").fullmatch(covered):
        points, covered = int(counted[1]), counted[2]
    else:
        points = sum(map(int, re.findall(r"\d{1,6}", covered)))
        covered = re.sub(r"^\d+ (?=STR$)", "", covered)
    naked = f"Naked Advantage for up to {points} Active Points" + f" of {covered}" * bool(covered)
    return ", ".join((naked, text[: found.start() + 1], *limits))


def _laid_on(text: str, setting: Setting) -> re.Match[str] | None:
    """What parts advantages, with no power before them, from what they are for."""
    found = pattern(r"\) (?:for|on) (?:up to )?(?=\d+ (?:Active|STR\b|[PE]D\b))").search(masked(text))
    pieces = split(text[: found.start() + 1]) if found else ()
    modifiers = (pattern(VALUED).search(piece) and read_modifier(piece, setting.book) for piece in pieces)
    return found if all(each and each.entry for each in modifiers) else None


def _is_complication(text: str, setting: Setting) -> bool:
    found = identify(text, setting) if setting.section is None else None
    return bool(found and found[0].kind == "complication")


def _named(text: str, setting: Setting) -> tuple[str, str]:
    """Its owner's name for it stands before a colon. But so does “KS”, or “Hunted”."""
    for colon in re.finditer(r"(?<!^Teleportation):(?!\d)|:(?= (?!Fixed|Floating))", masked(text)):
        name, effect = text[: colon.start()].strip(), text[colon.end() :].strip()
        if any(pattern(VALUED).search(piece) for piece in split(name)) or pattern(r"\dd6,").search(name):
            break
        if _laid_on(effect, setting) and not abilities_named(name, setting.book):
            return name, effect
        found, own = identify(split(effect, ";")[0], setting), abilities_named(name, setting.book)
        if (own and setting.section == "complications") or any(each.id in LEVELS for each in own):
            break
        if own and not (found and _is_all_of_it(effect, found, own[0])):
            break
        if found and ":" not in masked(effect)[: found[1]]:
            return name, effect
    return "", text


def _is_all_of_it(effect: str, found: tuple[Entry, int, int], called: Entry) -> bool:
    """Whether a whole ability follows the catalogue's name for another, as in “Armor: Flight 9m”."""
    entry, start, _ = found
    if called.kind == "complication" or called.id in ("DENSITYINCREASE", "GROWTH", "SHRINKING"):
        return entry.id == called.id != "HUNTED"
    if called.asks or (called.adders and not called.unit):
        measured = entry.kind in ("power", "framework") and pattern(r'd6|\d(m|"|-point| r?PD)').search(effect)
        return entry.id == called.id or bool(measured)
    return entry.unit == "d6" or not rest_of(re.sub(r'[\d+/"-]', " ", effect[:start]))


def _custom(text: str, setting: Setting) -> Draft:
    outer, brackets = unbracketed(text)
    draft = Draft(None, _CUSTOM.get(setting.section or "", "CUSTOMPOWER"), label=rest_of(outer))
    if draft.id == "CUSTOMSKILL" and (roll := re.search(r" (\d\d?)-$", draft.label)):
        draft.label, draft.attributes["ROLL"] = draft.label[: roll.start()], roll[1]
    draft.comments = list(filter(None, map(rest_of, brackets)))
    draft.doubts.append("It is not in the catalogue. It is kept as written, for the GM to apply.")
    return draft


def _apart(text: str, setting: Setting) -> tuple[str, list[Draft]]:
    """The effect with all that has no value, and the modifiers that have one."""
    book = setting.book
    text = pattern(rf"({VALUE}\*?\))(?= [^\s,;(]|\w)").sub(r"\1,", text) if "Real Cost" not in text else text
    if is_open(text):  # Hero Designer never closes a bracket that a label opens.
        text = pattern(rf"(\([^()]*) (\({VALUE}\))").sub(r"\1) \2", text, count=1)
    head, *pieces = split(text)
    # A modifier may follow the effect with no comma.
    found = identify(head, setting) if pattern(VALUED).search(head) else None
    if found and (
        later := [at for at in begins_modifier(head, book) if at > found[2] and head[at - 1] == " "]
    ):
        head, pieces = head[: later[0]], [head[later[0] :], *pieces]
    effect, modifiers, waiting, shared_from = [head], list[Draft](), "", None
    for piece in filter(None, pieces):
        if pattern(_SHARED).match(piece):
            piece = pattern(_SHARED).sub("", piece)
            shared_from = len(modifiers) if shared_from is None else shared_from
        if not (pattern(VALUED).search(piece) and (modifier := read_modifier(piece, book))):
            effect.append(waiting := piece)
            continue
        if waiting and (
            joined := _joined(
                waiting, piece, modifier, setting, past_effect=bool(modifiers) or f"; {waiting}" in text
            )
        ):
            modifier = joined
            effect.pop()
        waiting = ""
        if not _is_adder(piece, modifier, modifiers, setting):
            modifiers.append(modifier)
    for modifier in modifiers[: shared_from or 0]:
        modifier.attributes["PRIVATE"] = "Yes"
    return ", ".join(effect), modifiers


def _joined(first: str, second: str, alone: Draft, setting: Setting, *, past_effect: bool) -> Draft | None:
    """A modifier's label may hold a comma."""
    joined, begun = (read_modifier(text, setting.book) for text in (f"{first}, {second}", f"{first} (-0)"))
    if not (joined and begun) or (alone.entry and alone.id != begun.id):
        return None
    if joined.entry:
        return joined if len(joined.comments) <= len(begun.comments) + len(alone.comments) else None
    return joined if past_effect and not begun.entry else None


def _is_adder(piece: str, alone: Draft, earlier: list[Draft], setting: Setting) -> bool:
    """Hero Designer lists some of an area's adders after it, with values that may be in its own as well."""
    if alone.entry or not earlier or earlier[-1].id != "AOE":
        return False
    if taken := take_details(earlier[-1], Phrase(unbracketed(piece)[0]), setting.book, whole=True):
        earlier[-1].value = None
    return taken


def _settled(draft: Draft, setting: Setting, cost: float | None, *, part: bool = False) -> Bought:
    """With what the words left open decided by the line's numbers, and those numbers checked."""
    active = draft.attributes.pop("ACTIVE", None)
    guessed, unsized = draft.attributes.pop("GUESSED", ""), draft.attributes.pop("UNSIZED", None)
    if draft.id == "HANDTOHANDATTACK" and not draft.find(draft.id):
        draft.modifiers.append(Draft.of(setting.book.modifiers[draft.id]))
    if draft.modifiers:
        _fit_modifiers(draft, setting)
    if draft.id == "LANGUAGES":
        draft.choices += [
            {"attributes": {"NATIVE_TONGUE": "Yes"}},
            {"attributes": {"NATIVE_TONGUE": "Yes"}, "option": "IDIOMATIC"},
        ]
    bought = draft.bought()
    stated = _Stated(
        None if cost is None else prices.exact(cost), None if active is None else Fraction(active), part
    )
    if stated.cost is None and stated.active is None:
        if guessed or unsized is not None or _lacks_price(bought, setting):
            draft.doubts.append(
                f"It does not say which, and is read as {guessed}."
                if guessed
                else "Nothing says how many points it has."
            )
        return bought
    if unsized is not None or _lacks_price(bought, setting):
        bought = _sized(bought, unsized, stated, setting)
    worked = setting.cost(bought)
    if not stated.agrees(worked):
        others = (_changed(bought, change) for change in draft.choices)
        bought = next((each for each in others if stated.agrees(setting.cost(each))), bought)
        worked = setting.cost(bought)
    if (
        stated.active is not None
        and stated.active != worked.active
        and not worked.as_stated
        and not draft.parts
    ):
        draft.doubts.append(f"It comes to {spelled(worked.active)} Active Points, and not {active}.")
    return bought if cost is None or stated.cost == stated.paid(worked) else bought.but(stated=cost)


class _Stated(NamedTuple):
    cost: Fraction | None
    active: Fraction | None
    before_framework: bool

    def paid(self, worked: Cost) -> Fraction:
        return worked.real if self.before_framework else worked.cost

    def agrees(self, worked: Cost) -> bool:
        return self.cost in (None, self.paid(worked)) and self.active in (None, worked.active)


def _changed(bought: Bought, change: dict[str, object]) -> Bought:
    more = change.get("attributes")
    return bought.but(**change | ({"attributes": bought.attributes | more} if isinstance(more, dict) else {}))


def _fit_modifiers(draft: Draft, setting: Setting) -> None:
    on = setting.priced(draft.bought())
    for modifier in draft.modifiers:
        fit(modifier, on)
    if setting.holder:
        # A slot's line repeats what its framework gives it.
        given = {(each.id, each.label, each.option) for each in on.holder.handed_down} if on.holder else set()
        draft.modifiers = [
            each for each in draft.modifiers if (each.id, each.label, each.option) not in given
        ]


def _lacks_price(bought: Bought, setting: Setting) -> bool:
    """Whether only a stated number can say how large it is."""
    entry = setting.book.ability(bought.id, setting.section or "")
    if bought.price is not None or not entry:
        return False
    unchosen = (
        a for a in entry.adders.values() if "required" in a.traits and a.options and not bought.find(a.id)
    )
    return (
        entry.price is None
        or (entry.kind == "complication" and any(unchosen))
        or (entry.id == "FRINGE_BENEFIT" and not bought.adders)
    )


def _sized(bought: Bought, points_in: str | None, stated: _Stated, setting: Setting) -> Bought:
    """With the size or price that its stated Active Points or cost come to."""
    priced = setting.priced(bought)
    if stated.active is not None:
        active = stated.active
    else:
        slot = setting.holder and setting.holder.id == "MULTIPOWER" and not stated.before_framework
        active = (
            (stated.cost or 0)
            * (1 + priced.limitations)
            * ((5 if bought.says("ULTRA_SLOT", "no") else 10) if slot else 1)
        )
    exactly = active / (1 + priced.advantages())
    # Reserves are mostly round numbers, and rounding leaves a few that cost the same.
    bases = sorted(
        {prices.rounded(exactly) + step for step in range(-2, 3)},
        key=lambda base: (base % 5 > 0, abs(base - exactly)),
    )

    def at(base: Fraction) -> Bought:
        more = base - priced.base
        if points_in is None:
            return bought.but(price=float(more))
        return _changed(
            bought,
            {"attributes": {points_in: str(5 * int(more))}} if points_in else {"levels": 5 * int(more)},
        )

    if bought.id in _CUSTOM.values() or bought.id == "CUSTOMPOWER":
        bases = [exactly, *bases] if exactly.denominator == 1 else bases
    return next(
        (each for each in map(at, bases) if stated.agrees(setting.cost(each))), at(prices.rounded(exactly))
    )
