"""A question's form. It lives in the page's address, so the address is a link to the answer.

A topic asks a `Form` for each value that it needs, and the form notes the control that goes with it.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from django.http import HttpRequest, QueryDict

from herotable.engine.errors import HerotableError, Malformed
from herotable.engine.game.moves import Input, Number, Pick, V
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import Model, Sheet
from herotable.web import forms, roster
from herotable.web.forms import Control, Kind

M = TypeVar("M", bound=Model)
Pairs = list[tuple[str, str]]

SENT = "sent"
"""Marks what a form sent, as against a link. It holds the set of rules that the form was showing."""
WAS = "was."
"""Goes before a control's name, for the default that the form was showing in it."""


class Section(NamedTuple):
    title: str
    folded: bool
    controls: list[Control]


class Characters:
    """Those that a request may choose from, looked up once however many forms a sweep fills in."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self._offered: dict[str, dict[str, list[roster.Candidate]]] = {}
        self._sheets: dict[tuple[str, str], Sheet] = {}

    def offered(self, book: AnyRulebook) -> dict[str, list[roster.Candidate]]:
        if book.key not in self._offered:
            self._offered[book.key] = roster.candidates(self._request, book)
        return self._offered[book.key]

    def sheet(self, book: AnyRulebook, value: str) -> Sheet:
        if (book.key, value) not in self._sheets:
            self._sheets[book.key, value] = roster.chosen(self._request, book, value)
        return self._sheets[book.key, value]


class Form:
    """A wrong value is noted in `fault` and stood in for, so that the rest of the form is still drawn."""

    def __init__(self, query: QueryDict, characters: Characters) -> None:
        self.query, self.characters = query, characters
        self.sections: list[Section] = []
        self.closing: list[Section] = []
        """Sections that were read early, but go last."""
        self.owners: dict[str, str] = {}
        """The controls that are numbers on a sheet, each with whose it is."""
        self.fault = ""
        self.reshaping: list[str] = []
        """The controls that decide which others there are."""
        self.shown: dict[str, str] = {}
        """The defaults that the form sends back beside its values, by their names there."""
        self.casting: dict[str, Mapping[str, Sequence[roster.Candidate]]] = {}
        """The controls that choose a character, each with its choices under their headings."""

    @property
    def controls(self) -> dict[str, Control]:
        return {c.name: c for section in (*self.sections, *self.closing) for c in section.controls}

    @property
    def changes(self) -> Pairs:
        """The shortest query that fills the form in as it is."""
        changed = (c for c in self.controls.values() if spelled(c, c.value) != spelled(c, c.default))
        return [(control.name, text) for control in changed for text in spelled(control, control.value)]

    def section(self, title: str = "", *, folded: bool = False) -> None:
        self.sections.append(Section(title, folded, []))

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        try:
            yield
        except HerotableError as error:
            self.fault = self.fault or str(error)

    def ask(self, blank: Input[V], prefix: str = "", *, reshapes: bool = False) -> V:
        name = prefix + blank.name
        given: object = self.query.get(name, blank.default)
        choices = blank.choices if isinstance(blank, Pick) else {}
        # A default may rest on an earlier control, so one that was left alone follows that control.
        if given == self.query.get(WAS + name):
            given = blank.default
        # A choice that was just made can take a later one away. In a link, that is a fault.
        if SENT in self.query and (given not in choices if choices else given == ""):
            given = blank.default
        kind: Any = blank.kind
        bounds = {"min": blank.low, "max": blank.high} if isinstance(blank, Number) else {}
        self._add(name, blank, kind, given, choices, bounds)
        self.reshaping += [name] * reshapes
        self.shown[WAS + name] = typed(blank.default)
        with self.noting_faults():
            return blank.read(given)
        return blank.default

    def character(
        self, book: AnyRulebook, name: str, label: str, default: Sheet | None, *, reshapes: bool = False
    ) -> Sheet | None:
        """With no `default`, it may be nobody."""
        self.casting[name] = self.characters.offered(book)
        choices = {one.value: one.name for group in self.casting[name].values() for one in group}
        if name in self.query and self.query[name] not in {"", *choices}:
            self.fault = self.fault or "This link names a character that is not here. Choose another."
        choices |= {} if default else {"": "Nobody"}
        value = self.ask(
            Pick(name, label, (default and f"ready:{default.name}") or "", choices), reshapes=reshapes
        )
        return self.characters.sheet(book, value) if value else None

    def fill(self, kind: type[M], defaults: Mapping[str, Any], prefix: str = "", *, fresh: bool = False) -> M:
        """A model from its own form, which opens with `defaults`. If `fresh`, what was typed is dropped."""
        given = {} if fresh else forms.read(kind, self.query, prefix)
        for control in forms.controls(kind, {**defaults, **given}, prefix):
            default = defaults.get(control.name.removeprefix(prefix), control.default)
            self.sections[-1].controls.append(replace(control, default=default))
        with self.noting_faults():
            return forms.parse(kind, {**defaults, **given})
        return kind.parse(defaults)

    def check(self) -> None:
        if self.fault:
            raise Malformed(self.fault)

    def _add(
        self,
        name: str,
        blank: Input[Any],
        kind: Kind,
        value: object,
        choices: Mapping[str, str],
        bounds: Mapping[str, object],
    ) -> None:
        plain: dict[str, Any] = {"folded": False, "ours": False, "optional": False, "models": {}, "tag": ""}
        self.sections[-1].controls.append(
            Control(
                name,
                blank.label,
                kind,
                blank.help,
                default=blank.default,
                choices=choices,
                bounds=bounds,
                value=value,
                suggests="",
                **plain,
            )
        )


def spelled(control: Control, value: Any) -> list[str]:
    """A value as its control would send it."""
    if control.kind in ("lines", "picks"):
        return [*map(str, value or ())] or [""]
    return [typed(value)]


def typed(value: object) -> str:
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
