"""Finding what the manual says of a move, a condition or some words, for one game."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from herotable.tables.seeing.view import Option
from herotable.web.manual.pages import Entry, Section, sections

PAGES = {
    "hero": (
        "hero",
        "hero-maneuvers",
        "hero-powers",
        "hero-other-powers",
        "hero-scenes",
        "beads",
        "map-rules",
    ),
    "hero8": ("hero8",),
    "story": ("hero8", "stories"),
    "openhero": ("openhero", "map-rules"),
    "battleaxe": ("battleaxe",),
}
OF_EVERY_GAME = ("table", "scenes")
ONLY_FOR = {"The HERO System": "hero", "OpenHero": "openhero"}
"""The parts of a shared page that belong to one game."""
FILED_UNDER = {
    "hero": {
        "martial": "Attack", "deflect": "Deflection", "reallocate": "Multipower", "wait": "Hold",
        "form": "Multiform", "duplicate": "Duplication", "advantage": "Naked Advantage",
        "leave_darkness": "Darkness", "fling": "Throw a thing",
    },
    "hero8": {
        "build": "Engineer", "treat": "Medic", "call_sidekick": "Sidekick", "pass": "Do nothing",
        "slip_away": "Invisibility",
    },
    "openhero": {"multiple": "Multiple attacks", "feat": "Another feat"},
    "battleaxe": {
        "cast": "Spell", "change": "Change of mind", "other": "Something else", "miss_next": "Make it miss",
        "eager": "Ask me at every chance", "quiet": "Don't ask me this fight",
        "pass": "Both actions at full skill",
    },
}  # fmt: skip
"""The entries for kinds of move whose labels are not the manual's words, such as a power's own name."""
FILED_UNDER["story"] = FILED_UNDER["hero8"]
MOST_FOR_A_MOVE, MOST_FOUND = 4, 12


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.casefold()))


class Index:
    def __init__(self, parts: Sequence[Section], filed_under: Mapping[str, str]) -> None:
        self._sections, self._filed_under = parts, filed_under
        self._entries = [entry for part in parts for entry in part.entries]
        self._named: dict[tuple[str, ...], list[Entry]] = {}
        for entry in self._entries:
            for name in filter(None, dict.fromkeys(map(_words, entry.names))):
                self._named.setdefault(name, []).append(entry)
        terms = {name for entry in self._entries for name in entry.names if name[:1].isupper()}
        either = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
        self._terms = re.compile(rf"\b(?:{either})\b" if terms else "(?!)")
        for part in parts:
            if part.html:
                whole = Entry((part.heading,), "", part.html, part.page, "")
                self._named.setdefault(_words(part.heading), [whole])

    def named(self, name: str) -> list[Entry]:
        return self._named.get(_words(name), [])

    def about(self, label: str) -> list[Entry]:
        """Under the longest name that begins the label, since many end in a number or a power's name."""
        words = _words(label)
        return next(filter(None, (self._named.get(words[:n]) for n in range(len(words), 0, -1))), [])

    def of_option(self, option: Option) -> list[Entry]:
        return self.of_move(option.move, option.using, option.label, option.detail)

    def of_move(self, name: str, using: str, label: str, detail: str) -> list[Entry]:
        """By its label, by the terms in its detail, and by its kind. A power's own name may be anything."""
        named = self.named(label) or self.about(label.replace(using, ""))
        used = self.named(using) if using else []
        terms = (self._named[_words(term)][0] for term in self._terms.findall(detail))
        kind = self.about(self._filed_under.get(name, "" if named else name))
        return _few([*named, *used, *terms, *kind], MOST_FOR_A_MOVE)

    def search(self, query: str) -> list[Entry]:
        """What has all the words, or their beginnings: first in its names, and then anywhere."""
        if not (words := _words(query)):
            return []

        def has_all(text: str) -> bool:
            own = _words(text)
            return all(any(word.startswith(wanted) for word in own) for wanted in words)

        in_name = (entry for entry in self._entries if any(map(has_all, entry.names)))
        in_text = (entry for entry in self._entries if has_all(f"{entry.heading} {entry.text}"))
        return _few([*self._named.get(words, ()), *in_name, *in_text], MOST_FOUND)

    def section(self, page: str, heading: str) -> Section | None:
        return next((part for part in self._sections if (part.page, part.heading) == (page, heading)), None)


def _few(entries: Iterable[Entry], most: int) -> list[Entry]:
    return list(dict.fromkeys(entries))[:most]


@cache
def index_of(game: str) -> Index:
    parts = (part for page in (*PAGES.get(game, ()), *OF_EVERY_GAME) for part in sections(page))
    return Index([part for part in parts if ONLY_FOR.get(part.part, game) == game], FILED_UNDER.get(game, {}))
