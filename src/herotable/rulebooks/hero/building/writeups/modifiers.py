"""An advantage or a limitation, as in `Area Of Effect (8m Radius; +½)` or `0 END`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from herotable.rulebooks.hero.building import prices
from herotable.rulebooks.hero.building.buying import counted
from herotable.rulebooks.hero.building.priced import Priced
from herotable.rulebooks.hero.building.prices import doublings
from herotable.rulebooks.hero.building.writeups.details import names_in, take_details, take_listed
from herotable.rulebooks.hero.building.writeups.drafts import Draft
from herotable.rulebooks.hero.building.writeups.phrases import (
    VALUE,
    Names,
    Phrase,
    masked,
    number,
    pattern,
    rest_of,
    signed,
    unbracketed,
)
from herotable.rulebooks.hero.catalogue import Catalogue, Entry

VALUED = rf"(?:(?<=[(\[;,])|(?<=[;,] )|(?<=[(\[] )|(?<=[a-z] )(?=[+-]\d? ?\d/))({VALUE})(\*)? ?[])]\.?$"
_KNOWN_BY_OPTION = ("FOCUS", "REDUCEDEND", "INCREASEDEND", "UOO", "MASS")
_COUNTED = {"AUTOFIRE": (r"# shots?", "x?#"), "STRMINIMUM": (r"#-\d+", "# and higher", "#")}
# What may stand before a modifier's name: a count, and the kinds of Charges.
_LEAD = r"(?:[+x-]?\d+x?|boostable|recoverable|continuing|fuel|does|[ ,])*"
_MOST_LEVELS = 12


@cache
def _names(book: Catalogue) -> Names[tuple[Entry, str]]:
    outer = [
        entry
        for entry in book.modifiers.values()
        if not entry.on <= book.modifiers.keys() - {"HANDTOHANDATTACK"}
    ]
    named = [(name, (entry, "")) for entry in outer for name in entry.names]
    for entry in map(book.modifiers.__getitem__, _KNOWN_BY_OPTION):
        named += ((name, (entry, option.id)) for option in entry.options.values() for name in option.names)
    others = {
        "Costs Half Endurance": ("COSTSEND", "HALFEND"),
        "Only Costs END to Activate": ("COSTSEND", "ACTIVATE"),
        "Does x1 1/2 Knockback": ("DOUBLEKB", "ONEANDAHALFTIMES"),
        "Cost END Only To Change Shape": ("COSTSENDONLYTOACTIVATE", ""),
        "Two-Handed": ("REQUIREDHANDS", "TWO"),
        "Full Phase": ("EXTRATIME", "FULL"),
    }
    if book.edition == 6:  # Its players still use 5th edition's words for these.
        others |= dict.fromkeys(("Activation Roll", "Activation", "Act"), ("REQUIRESASKILLROLL", ""))
    return Names((*named, *((name, (book.modifiers[id], option)) for name, (id, option) in others.items())))


def begins_modifier(text: str, book: Catalogue) -> list[int]:
    """The places in a text at which a modifier's name begins."""
    return [named.start for named in _names(book).within(masked(text))]


def read_modifier(text: str, book: Catalogue) -> Draft | None:
    """None if the catalogue has no such modifier and the text states no value for it."""
    phrase = Phrase(text)
    valued = phrase.take(VALUED)
    value = number(valued[1]) if valued else None
    text = phrase.text[: valued.start()].rstrip(" ,;") + ")" if valued else text
    draft = _known(_spelled_out(text, book), book, value is not None)
    if draft and value and _is_another(draft, value > 0, book):
        draft = None
    if not draft:
        if value is None:
            return None
        label, details = unbracketed(text)
        draft = Draft(None, "MODIFIER", label=rest_of(label), price=float(value))
        draft.comments = list(filter(None, map(rest_of, details)))
    draft.value = value
    if valued and valued[2]:
        draft.attributes["PRIVATE"] = "Yes"
    return draft


def _spelled_out(text: str, book: Catalogue) -> str:
    """Shorthand, and names that hold a detail, in the form that the rest are in."""
    text = pattern(r"^\[?(\d+) ?(r|c)?c\b/?([^]]*)\]?").sub(
        lambda c: f"{c[1]} {({'r': 'Recoverable', 'c': 'Continuing'}).get(c[2], '')} Charges {c[3]}", text
    )
    text = pattern(r"^Requires an? (?!skill roll|roll)([\w :'-]{1,40}?) (?:skill )?roll\b").sub(
        r"RSR (\1)", text
    )
    if book.edition == 6:
        text = pattern(r"^Explosion\b").sub("Area Of Effect Explosion", text)
    return text


def _known(text: str, book: Catalogue, valued: bool) -> Draft | None:
    label, details = unbracketed(text)
    phrase = Phrase(label)
    if not (draft := _named(Phrase(text), book) if "degrees" in text.lower() else None):
        draft = _limited(phrase, book) or _named(phrase, book)
    if not (draft and draft.entry):
        return None
    inside = Phrase("; ".join(details))
    take_numbers = _FORMS.get(draft.id, _levels)
    for each in (phrase, inside):
        take_numbers(draft, each, book)
    take_details(draft, phrase, book)
    prose = take_listed(draft, inside.text, book)
    if besides := phrase.rest:
        # “Ranged Attacks Only” is not Ranged, but “OAF Staff” is a Focus.
        describable = draft.entry.asks or (draft.entry.options and draft.id != "RANGED") or draft.id in _FORMS
        if not describable or (
            not valued and draft.id not in ("FOCUS", "LINKED", "NND", "REQUIRESASKILLROLL")
        ):
            return None
        prose.insert(0, besides)
    _describe(draft, prose, book)
    return draft


def _named(phrase: Phrase, book: Catalogue) -> Draft | None:
    named = next(_names(book).within(phrase.text), None)
    if not named or not pattern(_LEAD).fullmatch(phrase.text[: named.start]):
        return None
    phrase.blank(named.start, named.end)
    entry, option = named.meanings[0]
    return Draft.of(entry, option=option)


def _limited(phrase: Phrase, book: Catalogue) -> Draft | None:
    """Hero Designer puts a Limited Power's option after whatever its author called it."""
    entry = book.modifiers["LIMITEDPOWER"]
    if "power loses" not in phrase.text.lower() or not take_details(draft := Draft.of(entry), phrase, book):
        return None
    phrase.take(r"^Limited Power\b")
    draft.label, phrase.text = phrase.rest, ""
    return draft


def _describe(draft: Draft, prose: list[str], book: Catalogue) -> None:
    assert draft.entry
    if draft.id == "REQUIRESASKILLROLL" and not draft.option:
        # “Magic Skill roll”, or only “Magic”.
        named = (each.meanings[0] for text in prose for each in names_in(draft.entry, book).within(text))
        own = any(text.upper() in book.abilities and len(text) <= 4 for text in prose)
        usual = "BASICRSR" if book.edition == 5 else ("CHAR" if own else "SKILL") if prose else ""
        if option := next((each.option for each in named if not each.adder), ""):
            draft.option_label = prose.pop(0)
        draft.option = option or usual
    if (
        prose
        and draft.entry.asks
        and draft.id not in ("LIMITEDPOWER", "CONDITIONALPOWER", "REQUIRESASKILLROLL")
    ):
        draft.subject = pattern(r"^(to|defense is) ").sub("", prose.pop(0))
    draft.comments += prose


def _is_another(draft: Draft, advantage: bool, book: Catalogue) -> bool:
    """Whether its sign shows that the name means something else. Range By STR is mended, being both."""
    if draft.id in ("RANGEBASEDONSTR", "LIMITEDRANGE") and advantage:
        draft.option = "RANGEBASEDONSTR" if draft.id == "RANGEBASEDONSTR" else "LIMITEDRANGE"
        draft.entry, draft.id = book.modifiers["RANGED"], "RANGED"
    usual = (
        prices.modifier_value(draft.bought(), book) if draft.entry and draft.entry.price is not None else 0
    )
    return bool(usual) and (usual > 0) != advantage and draft.id not in ("CHARGES", "ACV")


def _levels(draft: Draft, phrase: Phrase, book: Catalogue) -> None:
    assert draft.entry
    if draft.id in _COUNTED:
        if not draft.option and (count := phrase.take_number(*_COUNTED[draft.id])):
            band = counted(draft.entry, count)
            draft.option, draft.option_label = band.option, band.option_label
    elif draft.id == "EXPLOSION":
        draft.levels = phrase.take_number(r'-1 DC ?/ ?(\d{1,3})"') or draft.levels
    elif draft.id == "CUMULATIVE":
        phrase.take(r"\d+ points")  # Its value says how often that was doubled.
    elif draft.entry.unit and not draft.levels and draft.entry.unit not in ("doublings", "×10"):
        counts = (r"x#( (Characteristics or Powers simultaneously|abilities))?", "[+-]#", "# levels")
        draft.levels = phrase.take_number(*counts) or 0
    elif draft.id == "ABLATIVE":
        phrase.take("Full Protection")
    elif draft.id in ("ACTIVATIONROLL", "REQUIRESASKILLROLL") and (
        roll := phrase.take(r"\b(\d\d?)(-|$)( roll)?")
    ):
        draft.option = str(int(roll[1]))


def _charges(draft: Draft, phrase: Phrase, book: Catalogue) -> None:
    assert draft.entry
    phrase.take(r"\d+ Full clips? remaining")
    if clips := phrase.take_number("# clips( of)?"):
        draft.add("CLIPS", doublings(clips)).label = f"{clips} clips"
    lasting = phrase.take(r"\b(lasting|duration) (\d+ [a-z]+( phase)?)( each)?")
    if lasting and (time := draft.entry.adders["CONTINUING"].option_named(lasting[2])):
        draft.add("CONTINUING", option=time.id)
    elif lasting:
        draft.doubts.append(f"Charges cannot last “{lasting[2]}”.")
    if (lasts := draft.find("CONTINUING")) and lasts.entry and lasts.option:
        phrase.take(rf"\b{lasts.entry.options[lasts.option].name}\b")
    if recovery := phrase.take(r"\bRecovers? (after|under|only)[^;,]*"):
        draft.add("LIMITEDRECOVER").label = recovery[0]
    if not draft.option and (count := phrase.take_number(r"^[\s\0]*x?#(?! (Full|Turn|Minute|Hour))")):
        band = counted(draft.entry, count)
        draft.option, draft.option_label = band.option, band.option_label
    # Any other time is how long a reload takes.
    reloading = draft.entry.adders["INCREASEDRELOAD"]
    for time in reloading.options.values() if draft.find("CLIPS") else ():
        if phrase.take(rf"({reloading.name} )?\b{time.name}\b"):
            draft.add(reloading.id, option=time.id)


def _area(draft: Draft, phrase: Phrase, book: Catalogue) -> None:
    size = r'# ?(?:m|"|meters?|metres?)'
    for id, word in (("DOUBLEHEIGHT", "Tall"), ("DOUBLEWIDTH", "Wide")):
        across = phrase.take_number(f"{size} {word}") or 0
        if across > (2 if book.edition == 6 else 1):
            draft.add(id, across if book.edition == 6 else doublings(across))
    if count := phrase.take_number("# 2m Areas?"):
        draft.option, draft.levels = "ANY", count
    elif reach := phrase.take_number(rf"{size} ?r\b"):
        draft.option, draft.levels = "RADIUS", reach
    else:
        draft.levels = phrase.take_number(rf"{size}( Long)?(?![a-z])") or draft.levels
    if book.edition == 5:
        draft.levels = 0  # Its size follows from its points, and its value says how often that was doubled.


def _over_time(draft: Draft, phrase: Phrase, book: Catalogue) -> None:
    assert draft.entry
    if count := phrase.take_number(r"# (damage )?increments"):
        draft.add("INCREMENTS", option=str(count))
    if between := phrase.take(r"(?:damage occurs )?every (?:(\w+) )?(Segment|Turn)s?"):
        many = {"two": "2", "three": "3", "four": "4", "six": "6"}.get(between[1], between[1])
        draft.add("TIMEBETWEEN", option=f"{many}{between[2]}s".upper() if many else between[2].upper())


def _anything(draft: Draft, phrase: Phrase, book: Catalogue) -> None:
    """Its words are kept as they are."""


def _range_by_strength(draft: Draft, phrase: Phrase, book: Catalogue) -> None:
    phrase.take(r'\d+ ?(m|")')


_FORMS: dict[str, Callable[[Draft, Phrase, Catalogue], None]] = {
    "CHARGES": _charges,
    "AOE": _area,
    "DAMAGEOVERTIME": _over_time,
    "RANGEBASEDONSTR": _range_by_strength,
    "LIMITEDRANGE": _anything,
}


def fit(draft: Draft, on: Priced) -> None:
    """Settle what a modifier's words left open by its stated value. If none fits, that value is kept."""
    entry, stated = draft.entry, draft.value
    if not entry:
        draft.doubts.append(
            f"“{draft.label}” is not in the catalogue. It keeps its value, and the GM applies it."
        )
        return
    if draft.id == "ACV" and draft.option:  # Its words are the same for mental powers and the rest.
        alike = (each for each in entry.options.values() if each.name == entry.options[draft.option].name)
        mental = "mental" in on.traits
        draft.option = next((each.id for each in alike if ("mental" in each.on) == mental), draft.option)
    if entry.start and not draft.levels and stated is None:
        draft.levels = entry.start
    if stated is None:
        if len(entry.options) > 1 and not draft.option and draft.id not in ("AOE", "DOUBLEKB", "EXPLOSION"):
            draft.doubts.append(
                f"{entry.name} does not say which. It is read as {next(iter(entry.options.values())).name}."
            )
        elif entry.price is None:
            draft.doubts.append(f"{entry.name} needs a value, such as (-½).")
    elif fitting := next((each for each in _readings(draft) if on.value(each.bought()) == stated), None):
        draft.option, draft.levels, draft.adders = fitting.option, fitting.levels, fitting.adders
    else:
        _overrule(draft, on)
    if draft.price is None:
        draft.option = draft.option or next(iter(entry.options), "")


def _readings(draft: Draft) -> Iterator[Draft]:
    assert draft.entry
    entry = draft.entry
    options = [draft.option] if draft.option or not entry.options else list(entry.options)
    if draft.id == "AOE" and not entry.unit:
        # Hero Designer calls one hex that has been doubled a radius.
        for option in (*options, "HEX"):
            longer = "DOUBLELENGTH" if option == "LINE" else "DOUBLEAREA"
            yield replace(draft, option=option)
            for times in range(1, _MOST_LEVELS) if not draft.find(longer) else ():
                yield replace(draft, option=option, adders=[*draft.adders, Draft(None, longer, levels=times)])
        return
    # A second level of Armor Piercing is always written. Without it, +½ is the other edition's value.
    unsaid = entry.unit and not draft.levels and (entry.unit != "levels" or draft.id == "INCREASEDMAXRANGE")
    steps = range(entry.start, _MOST_LEVELS) if unsaid else [draft.levels or entry.start]
    for option in options:
        for levels in steps:
            sized = draft.id == "AOE" and not draft.levels
            yield replace(draft, option=option, levels=1 << levels - 2 if sized else levels)


def _overrule(draft: Draft, on: Priced) -> None:
    assert draft.entry
    assert draft.value is not None
    usual = on.value(draft.bought())
    flat = prices.flat_price(draft.bought(), draft.entry)
    if prices.is_known(draft.bought(), draft.entry):
        draft.doubts.append(
            f"{draft.entry.name} is {signed(usual)} in {on.book.edition}th edition. "
            f"Its {signed(draft.value)} is kept."
        )
    draft.levels = draft.levels or draft.entry.start
    # The rest of the power may double or halve what the price adds.
    for times in (1, 0.5, 2):
        draft.price = (
            float(flat + (draft.value - usual))
            if times == 1
            else float(flat) + float(draft.value - usual) * times
        )
        if on.value(draft.bought()) == draft.value:
            return
    draft.price = None
    draft.doubts[-1:] = [f"{draft.entry.name} comes to {signed(usual)} here, and not {signed(draft.value)}."]
