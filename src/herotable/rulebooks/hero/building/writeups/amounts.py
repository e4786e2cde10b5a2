"""How much of an ability a line buys: its dice, distance, points or roll."""

import re
from collections.abc import Callable
from fractions import Fraction

from herotable.rulebooks.hero.building.prices import doublings
from herotable.rulebooks.hero.building.writeups.drafts import GENERAL_ROLL, Draft, Setting, rolled_on
from herotable.rulebooks.hero.building.writeups.phrases import (
    GAP,
    NUMBER,
    Phrase,
    masked,
    number,
    pattern,
    rest_of,
)
from herotable.rulebooks.hero.character.build import Bought, dice_bought
from herotable.rulebooks.hero.character.characteristics import METRES_PER_INCH, PRIMARIES, share

DICE = r"\+?(?<![\w/.])(?:(\d{1,4})( 1/2|\.5)?|(1/2)) ?d6(?: ?([+-]) ?1(?![\w/.]))?"
DEFENSES = {
    "PDLEVELS": "r?PD", "EDLEVELS": "r?ED", "MDLEVELS": "Mental Def(?:ense)?|r?MD",
    "POWDLEVELS": "Power Def(?:ense)?", "FDLEVELS": "Flash Def(?:ense)?",
}  # fmt: skip
POSSESSION = {"MINDCONTROLEFFECT": ("Mind Control", 40), "TELEPATHYEFFECT": ("Telepathy", 30)}
"""What comes with the power."""
_LENGTH = r'[+-]?(?<![\d./])(\d{1,6}(?: 1/2|\.5)?|1/2) ?("|(?:m|meters?|metres?|inch(?:es)?)\b)'
_ROLL = r"(?<![\w-])(\d\d?)-(?![\w>])(?: ?[/(]\d\d?-\)?)?"
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "six": 6, "eight": 8, "sixteen": 16}
Form = Callable[[Draft, Phrase, Setting], None]


def take(draft: Draft, phrase: Phrase, setting: Setting, named_until: int) -> None:
    entry = draft.entry
    assert entry
    # Totals that follow from the rest.
    phrase.take_all(
        r"\([^()]*(w/ ?STR|with STR|(?<!points )total|forward|upward)[^()]*\)|\bThrow \d+ ?(m|\")"
    )
    if "adjustment" in entry.traits:
        _adjusted(draft, phrase, named_until)
    if "sense" in entry.traits and (group := phrase.take(r"\((\w+)(?:/Taste)?(?: Sense)? Group\)")):
        draft.attributes["GROUP"] = f"{group[1].upper()}GROUP"
    _FORMS.get(draft.id, _by_unit)(draft, phrase, setting)
    if any(option.id.endswith("GROUP") for option in entry.options.values()):
        phrase.take_all(r"\bGroups\b|\bRange Modifier\b")


def _by_unit(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    assert draft.entry
    unit = draft.entry.unit
    if rolled_on(draft.entry):
        _roll(draft, phrase, setting)
    elif "PDLEVELS" in draft.entry.amounts:
        _defenses(draft, phrase, setting)
    elif unit == "d6":
        _dice(draft, phrase)
    elif unit in ('"', "m"):
        sold = bool(re.search(r"-\d", masked(phrase.text))) and draft.entry.kind == "characteristic"
        length = _length(draft, phrase, setting, r"(?: ?(?:radius|r)\b)?")
        _count(draft, phrase, int(length) if length is not None else None)
        draft.levels *= -1 if sold else 1
        phrase.take(r"\bAE\b")
    elif unit == "×10":
        times = phrase.take_number("x#")
        draft.levels = len(str(times)) - 1 if times else 1
    elif unit:
        sold = bool(re.search(r"-\d", masked(phrase.text))) and draft.entry.kind == "characteristic"
        units = rf"(?:{re.escape(unit.rstrip('s'))}s?|points?|pts)\b'?"
        counted = rf"[+-]?(\d{{1,6}})(?![\d.])(?:/\+\d+d6| ?(?:d6|{units}))"
        _count(draft, phrase, phrase.take_number(counted))
        draft.levels *= -1 if sold else 1


def _count(draft: Draft, phrase: Phrase, count: int | None) -> None:
    """Failing `count`, the first bare number."""
    assert draft.entry
    if count is None and (bare := phrase.take(rf"[+-]?(?<![a-z])({NUMBER})(?![a-z%-])", outside=True)):
        count = int(bare[1])
    if count is None and draft.entry.start:
        count = draft.entry.start if draft.entry.start == 1 else 0
        draft.choices += ({"levels": levels} for levels in range(2, 11) if count)
        draft.doubts += [f"{draft.entry.name} does not say how much."] * (not count)
    draft.levels = count or 0


def _length(draft: Draft, phrase: Phrase, setting: Setting, then: str = "") -> Fraction | None:
    """In the edition's own unit."""
    if not (found := phrase.take(_LENGTH + then)):
        return None
    metres = number(found[1]) * (METRES_PER_INCH if found[2][0] in '"iI' else 1)
    length = metres / (METRES_PER_INCH if setting.book.edition == 5 else 1)
    if length != number(found[1]):
        draft.doubts.append(
            f"{found[0].strip()} is not {setting.book.edition}th edition's unit, and was converted."
        )
    return length


def _dice(draft: Draft, phrase: Phrase) -> None:
    assert draft.entry
    if not (dice := phrase.take(DICE, outside=True) or phrase.take(DICE)):
        if phrase.take(r"\b1 (point|pip)\b"):
            draft.add("PLUSONEPIP")
        else:
            draft.doubts.append(f"{draft.entry.name} does not say how many dice.")
        return
    draft.levels = int(dice[1] or 0)
    if dice[2] or dice[3]:
        draft.add("PLUSONEHALFDIE")
        draft.doubts += [f"“{dice[0]}” cannot be bought. It is read without the {dice[4]}1."] * bool(dice[4])
    elif dice[4]:
        draft.levels = max(0, draft.levels - (dice[4] == "-"))
        draft.add("MINUSONEPIP" if dice[4] == "-" else "PLUSONEPIP")


def _adjusted(draft: Draft, phrase: Phrase, start: int) -> None:
    """What it works on stands between its name and its dice, and may be a list."""
    dice = pattern(DICE).search(masked(phrase.text), start)
    if dice and (subject := rest_of(phrase.text[start : dice.start()])):
        draft.subject = subject
        phrase.blank(start, dice.start())
    elif draft.id == "ABSORPTION" and (into := phrase.take(r"\bto ([^();,\0]+)")):
        draft.subject = into[1].strip()
    if draft.label.startswith("Simplified"):
        draft.label, draft.subject = "", "Simplified Healing"


def _capped(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    most = phrase.take_number("Can Add Maximum Of # Points")
    _by_unit(draft, phrase, setting)
    rolled = dice_bought(draft.levels, draft.find).highest
    if most and most > rolled:
        draft.add("INCREASEDMAX", most - rolled)


def _roll(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    assert draft.entry
    on, general = rolled_on(draft.entry), "background" in draft.entry.traits
    if based := phrase.take(rf"\b({'|'.join(PRIMARIES)})[- ]based\b"):
        on = draft.attributes["CHARACTERISTIC"] = based[1].upper()
    roll = phrase.take(_ROLL, outside=True) or phrase.take(rf"\({_ROLL}\)")
    skill = draft.entry.kind == "skill"
    if not roll:
        draft.levels = phrase.take_number(r"\(\+#\)", r"\+#(?! Points?)(?=[\s\0]*($|[,(]))") or 0
    elif skill and int(roll[1]) == 8 and setting.roll(on) > 8:
        draft.attributes["FAMILIARITY"] = "Yes"
    elif skill and int(roll[1]) == 10 and setting.book.edition == 6 and setting.roll(on) > 10:
        draft.attributes["PROFICIENCY"] = "Yes"
    else:
        draft.levels = max(0, int(roll[1]) - setting.roll(on))
        if on in setting.unsure:
            draft.choices += ({"levels": levels} for levels in range(draft.levels + 3))
        elif int(roll[1]) < setting.roll(on) and not pattern("everyman|familiarity").search(phrase.text):
            draft.doubts.append(f"Its roll is at least {setting.roll(on)}-, and not {roll[0]}.")
    if general and not based and "FAMILIARITY" not in draft.attributes:
        above = int(roll[1]) - setting.roll("INT") if roll else 0
        steps = range(above + 1) if "INT" in setting.unsure else [above] * (above >= 0)
        by_int: list[dict[str, object]] = [
            {"levels": n, "attributes": {"CHARACTERISTIC": "INT"}} for n in steps
        ]
        draft.choices += by_int
    if skill:
        draft.choices.append({"levels": 0, "attributes": {"FAMILIARITY": "Yes", "EVERYMAN": "Yes"}})
    if draft.id == "DETECT":
        phrase.take(r"\bwith\b")


def _defenses(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    points = _defense_points(phrase)
    draft.attributes |= {id: str(amount) for id, amount in points.items()}
    draft.levels = sum(points.values())
    if not points and draft.entry:
        draft.doubts.append(f"{draft.entry.name} does not say how much PD or ED.")


def _defense_points(phrase: Phrase) -> dict[str, int]:
    count = r"\+?(?<![\d.])(\d{1,6})(?![\d.])"
    if (
        both := phrase.take_number(rf"{count} ?(?:r?PD ?(?:/|&|and) ?r?ED|r?DEF)\b", rf"\bDEF {count}")
    ) is not None:
        return {"PDLEVELS": both, "EDLEVELS": both}
    after = bool(pattern(r"^\W*r?[PE]D:? \+?\d").search(phrase.text))
    points = {}
    for id, name in DEFENSES.items():
        source = rf"\b(?:{name}):? {count}" if after else rf"{count} ?(?:{name})\b(?!:)"
        if (amount := phrase.take_number(source)) is not None:
            points[id] = amount
    if not points and (pair := phrase.take(rf"{count} ?/ ?{count}")):
        return {"PDLEVELS": int(pair[1]), "EDLEVELS": int(pair[2])}
    return points


def _entangle(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    _dice(draft, phrase)
    phrase.take_all(r"\+\d+ Additional (DEF|PD|ED)")
    points = _defense_points(phrase)
    physical, energy = (
        max(0, points.get(id, points.get("MDLEVELS", 0)) - draft.levels) for id in ("PDLEVELS", "EDLEVELS")
    )
    if "MDLEVELS" in points:  # It is shown as the sum of the two, less the dice's own.
        physical = energy = max(0, points["MDLEVELS"] - 2 * draft.levels)
        physical *= setting.book.edition == 5
    if points and min(points.values()) < draft.levels:
        draft.doubts.append(f"{draft.levels}d6 of Entangle has {draft.levels} defense, and no less.")
    more = (
        {"ADDITIONALDEF": physical}
        if setting.book.edition == 5
        else {"ADDITIONALPD": physical, "ADDITIONALED": energy}
    )
    for id, levels in more.items():
        if levels:
            draft.add(id, levels)


def _barrier(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    phrase.take(r"\bup to\b")
    for id, word, free in (
        ("LENGTHLEVELS", "long", 1),
        ("HEIGHTLEVELS", "tall", 1),
        ("WIDTHLEVELS", "thick", 0.5),
    ):
        if (length := _length(draft, phrase, setting, f" {word}")) and length > free:
            draft.attributes[id] = f"{float(length) - free:g}"
    _defenses(draft, phrase, setting)
    if body := phrase.take_number(r"(\d{1,6}) BODY"):
        draft.attributes["BODYLEVELS"] = str(body)


def _body_changed(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    """Growth, Shrinking and Density Increase are written as all that their levels give."""
    measures = {
        "DENSITYINCREASE": ((r"(\d+) ?kg", 0), (r"\+(\d+) STR", 5), (r"STR \+(\d+)", 5)),
        "GROWTH": ((r"\+(\d+) STR", 5), (r"STR \+(\d+)", 5)),
        "SHRINKING": ((r"\+(\d+) DCV", 2), (r"DCV \+(\d+)", 2)),
    }[draft.id]
    assert draft.entry
    levels = phrase.take_number("# levels?")
    for source, each in measures:
        if levels is None and (found := pattern(source).search(phrase.text)):
            amount = int(found[1][:9])
            levels = amount // each if each else doublings(amount, 100)
    strength = pattern(r"\+(\d{1,6}) STR").search(phrase.text)
    if levels and strength and draft.id != "SHRINKING" and int(strength[1]) not in (0, 5 * levels):
        draft.doubts.append(f"It is read as {levels} levels, which give +{5 * levels} STR.")
    gives = (
        r"\b(mass|kg|STR|CON|PRE|PD|ED|KB|BODY|STUN|DCV|OCV|PER|Reach|Height|Width|tall|wide|Running)\b|kg\b"
    )
    if levels is not None or not draft.entry.unit:
        for piece in re.finditer(r"[^,;()\0]+", phrase.text):
            if re.search(r"\d", piece[0]) and pattern(gives).search(piece[0]):
                phrase.blank(*piece.span())
    if draft.entry.unit:
        _count(draft, phrase, levels)


def _combat_luck(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    points = _defense_points(phrase).get("PDLEVELS")
    _count(draft, phrase, points and max(1, points // 3))


def _mental_defense(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    """In 5e a total counts the points that EGO gives."""
    total = phrase.take_number("# points total")
    _count(draft, phrase, total or phrase.take_number(r"\+?# (points?|pts)"))
    if total and setting.book.edition == 5:
        draft.levels = max(0, total - share(setting.values["EGO"], 5))


def _clinging(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    phrase.take("normal STR")
    if added := phrase.take(r"\d+ \+ (\d{1,6}) = \d+ STR|\+(\d{1,6}) STR"):
        draft.levels = int(added[1] or added[2])
    elif strength := phrase.take_number("# STR"):
        draft.levels = max(0, strength - setting.values["STR"])


def _reserve(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    phrase.take(r"\bReserve:")
    _count(draft, phrase, phrase.take_number("# END"))
    draft.parts = [Bought(id="ENDURANCERESERVEREC", levels=phrase.take_number("# REC") or 0)]


def _framework(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    points = phrase.take_number(r"#[- ]?(?:points?|pts?)\.?( reserve| powers| pool)?", "#")
    if points is not None:
        draft.price = points / 2 if draft.id == "ELEMENTAL_CONTROL" else points


def _pool(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    control = phrase.take_number(r"\+? ?# control( cost)?")
    _count(draft, phrase, phrase.take_number(r"#[- ](base|points?|pool)\b"))
    if setting.book.edition == 6:
        draft.add("CONTROLCOST", draft.levels if control is None else control)


def _naked(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    covered = phrase.take(rf"(?:for )?(?:up to )?({NUMBER}) Active Points?(?: of ([^(),;{GAP}]+))?")
    _count(draft, phrase, covered and int(covered[1]))
    draft.subject = rest_of(covered[2] or "") if covered else ""


def _other_sheet(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    assert draft.entry
    points = phrase.take_number(
        r"(?<!\+)#[- ](?:Character |Base |Total )?Points?( in the most expensive form| form| Duplicates?)?"
    )
    phrase.take(r"\bcreates\b")
    many = _how_many(phrase) if draft.id in ("SUMMON", "DUPLICATION") else None
    if many and many > 1 and draft.id == "SUMMON":
        draft.add("INCREASETOTAL", doublings(many))
    held_in = next((id for id in ("POINTS", "BASEPOINTS") if id in draft.entry.amounts), "")
    if "NUMBER" in draft.entry.amounts:
        disadvantages = phrase.take_number(r"# (?:Disadvantage|Complication) Points")
        draft.attributes["NUMBER"] = str(many or phrase.take_number("x#", "# of them", "#(?= ?\0)") or 1)
        draft.attributes |= {"DISADPOINTS": str(disadvantages)} if disadvantages else {}
    if points is not None:
        draft.attributes |= {held_in: str(points)} if held_in else {}
        draft.levels = 0 if held_in else points
    else:
        draft.attributes["UNSIZED"] = held_in


def _how_many(phrase: Phrase) -> int | None:
    """What stood just before their points: “4 200-point wolves”, or “two 200-point Duplicates”."""
    found = phrase.take(rf"(?:up to )?(?<![\w+])(\d{{1,4}}|{'|'.join(_COUNTS)}) (?={GAP})")
    return found and (_COUNTS.get(found[1].lower()) or int(found[1]))


def _contact(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    roll = phrase.take(_ROLL)
    draft.levels = max(1, 2 + int(roll[1]) - GENERAL_ROLL) if roll else 2


def _tunneling(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    through = phrase.take_number(r"(?:through )?(?<!\+)# (?:DEF|PD)( materials?)?", "DEF #")
    _by_unit(draft, phrase, setting)
    free = draft.levels if setting.book.edition == 5 else 1
    if through and through > free:
        draft.add("DEFBONUS", through - free)


def _environment(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    if setting.book.edition == 5:
        draft.levels = 1 + doublings(int(_length(draft, phrase, setting, r"(?: ?(?:radius|r)\b)?") or 1))


def _possession(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    for id, (name, free) in POSSESSION.items():
        if (points := phrase.take_number(f"{name} Effect # points") or 0) > free:
            draft.add(id, points - free)


def _transform(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    _dice(draft, phrase)
    if healed := phrase.take(r"\bHeal(?:ed|s)(?: back)? by ([^;(),]+)"):
        way = healed[1].strip()
        draft.add("HEALEDBY", option="METHOD").option_label = "" if way == "unknown" else way


def _images(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    phrase.take(r'\b1" radius')


def _faster_than_light(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    speed = phrase.take(r"(\d{1,6}) (?:LY|Light Years?) ?(?:/|per) ?(year|month|week|day|hour)")
    times = {"year": 1, "month": 12, "week": 52, "day": 365, "hour": 8760}
    draft.levels = doublings(int(speed[1]) * times[speed[2].lower()]) if speed else 0


def _deflection(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    if setting.book.edition == 5 and (bonus := phrase.take_number(r'\+#"?(?! OCV)')):
        draft.add("BONUS", bonus)


def _custom(draft: Draft, phrase: Phrase, setting: Setting) -> None:
    if draft.id == "CUSTOMSKILL" and (roll := phrase.take(_ROLL)):
        draft.attributes["ROLL"] = roll[1]


_FORMS: dict[str, Form] = {
    **dict.fromkeys(("AID", "ABSORPTION", "TRANSFER"), _capped),
    **dict.fromkeys(("DENSITYINCREASE", "GROWTH", "SHRINKING"), _body_changed),
    **dict.fromkeys(("MULTIPOWER", "ELEMENTAL_CONTROL"), _framework),
    **dict.fromkeys(("NAKEDMODIFIER", "DIFFERINGMODIFIER"), _naked),
    **dict.fromkeys(("DUPLICATION", "MULTIFORM", "SUMMON", "FOLLOWER", "VEHICLE_BASE"), _other_sheet),
    "CHANGEENVIRONMENT": _environment,
    "CLINGING": _clinging,
    "COMBAT_LUCK": _combat_luck,
    "CONTACT": _contact,
    "CUSTOMSKILL": _custom,
    "ENDURANCERESERVE": _reserve,
    "ENTANGLE": _entangle,
    "FORCEWALL": _barrier,
    "FTL": _faster_than_light,
    "IMAGES": _images,
    "MENTALDEFENSE": _mental_defense,
    "MISSILEDEFLECTION": _deflection,
    "POSSESSION": _possession,
    "TRANSFORM": _transform,
    "TUNNELING": _tunneling,
    "VPP": _pool,
}
