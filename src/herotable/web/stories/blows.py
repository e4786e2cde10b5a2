"""A line of the log as a comic panel: the dice, the pattern that they make, and a sound."""

import re
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from herotable.rulebooks.hero8.abilities import CATALOGUE
from herotable.rulebooks.hero8.combat.dice import (
    ODD_OR_EVEN,
    PAIR,
    PATTERNS,
    RUN,
    TRIPLE,
    USUAL_DICE,
    BestThree,
    Parity,
)
from herotable.rulebooks.hero8.combat.scoring import NO_EFFECT
from herotable.tables.seeing.visibility import Dice, Line

SOUNDS = {
    0: ("WHIFF", "SWISH", "FWIP"),
    PAIR: ("BIFF", "THWAP", "BOP"),
    ODD_OR_EVEN: ("WHAM", "SOCK", "THUD"),
    RUN: ("KAPOW", "KRAKK", "BLAM"),
    TRIPLE: ("KA-BOOM", "KRA-KOOM", "WALLOP"),
}
LEAST_THAT_HITS = {"Attack": PAIR, "Called shot": RUN}
STOPPED = (
    NO_EFFECT,
    *(
        max(way.reaction.text.split("{0}"), key=len)
        for ability in CATALOGUE.values()
        for way in (ability, *ability.modes)
        if way.reaction and way.reaction.softens is None
    ),
)
"""What the log says when a blow that the dice would land comes to nothing."""


class Die(NamedTuple):
    face: int
    counts: bool
    """Whether it is part of the pattern."""


class Blow(NamedTuple):
    caption: str
    dice: tuple[Die, ...] = ()
    pattern: str = ""
    sound: str = ""
    hit: bool = False


def blow(line: Line, parity: Parity) -> Blow:
    """It is made from what the seat may read, so a secret roll leaves only its caption."""
    rolls = (item for item in line.working if isinstance(item, Dice) and len(item.faces) >= USUAL_DICE)
    if not (roll := next(rolls, None)):
        return Blow(line.text)
    faces, reading = [int(face) for face in roll.faces], BestThree(USUAL_DICE, parity)
    best = max(
        combinations(range(len(faces)), USUAL_DICE), key=lambda three: reading.read([faces[n] for n in three])
    )
    three = [faces[n] for n in best]
    points = reading.read(three)
    counted = [n for n in best if points > PAIR or three.count(faces[n]) > 1]
    dice = tuple(Die(face, n in counted) for n, face in enumerate(faces))
    caption, pattern = line.text, PATTERNS[points] if points else "No pattern"
    # The sentence that reads the dice goes under them, and so is not said twice.
    if read := re.search(rf" ({pattern}: [-+0-9, ]+|The dice make no pattern)\.", caption):
        caption, pattern = caption.replace(read[0], "", 1), read[1] if points else pattern
    shown = Blow(caption, dice, pattern)
    if roll.label not in LEAST_THAT_HITS:
        return shown
    hit = points >= LEAST_THAT_HITS[roll.label] and not any(words in line.text for words in STOPPED)
    sounds = SOUNDS[points if hit else 0]
    return shown._replace(sound=sounds[sum(faces) % len(sounds)], hit=hit)


def since_the_page(log: Iterable[Line], *, but_one: bool = False) -> list[Line]:
    """The actions since a page was last turned, or since the page before that, newest first."""
    actions = [line for line in log if line.kind == "action" and not line.undone]
    turned = [n for n, line in enumerate(actions) if line.text.startswith("Next page: ")]
    return actions[: next(iter(turned[but_one:]), None)]
