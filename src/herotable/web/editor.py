"""The character editor, for the library and for a fighter at a table."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from herotable.engine.errors import HerotableError, Malformed
from herotable.engine.game.display import Appraisal, Offer
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.models import HouseRules, Sheet
from herotable.web import forms
from herotable.web.access import consent
from herotable.web.builder.workshop import Workshop
from herotable.web.replies import go_to

UNNAMED = "This character"


@dataclass(frozen=True)
class Editor:
    """Edits `sheet`, or builds a new one. `save` stores the result, and gives the address to go on to."""

    book: AnyRulebook
    rules: HouseRules | None
    """None away from a table, where a sheet goes by the rules that suit it."""
    sheet: Sheet | None
    save: Callable[[Any], str]
    back: str
    save_label: str = "Save"
    for_player: bool = False
    """The referee's fields are left out of the form, and stay as they are."""
    start: Sheet | None = None
    """What a new character starts from, apart from its name."""

    def respond(self, request: HttpRequest) -> HttpResponse:
        """Where the rulebook has a builder, the address may ask for `points` or for final `numbers`."""
        builder = self.book.builder
        costed = builder and (not self.sheet or builder.is_costed(self.sheet))
        if builder and ("points" in request.GET or (costed and "numbers" not in request.GET)):
            return Workshop(self, builder).respond(request)
        if request.method != "POST":
            data = self._opening | ({} if self.sheet else {"name": ""})
            return render(request, "characters/editor.html", self._context(data, self.digest))
        data, opened = forms.read(self.book.sheet_type, request.POST), request.POST.get("opened", "")
        data = {name: value for name, value in self._opening.items() if name in self._withheld} | data
        edit = request.POST.get("edit", "")
        if edit == "save":
            sheet = forms.parse(self.book.sheet_type, data)
            sheet.check_references()
            return self.saved(request, sheet)
        if edit and edit != "restore":
            forms.change_rows(data, edit)
        # Typing redraws only the totals and the catalogues, and so never disturbs the next field.
        template = "characters/form.html" if edit else "characters/totals.html"
        try:
            return render(request, template, self._context(data, opened) | {"restored": edit == "restore"})
        except (TypeError, AttributeError):
            raise Malformed("The form has changed. Reload the page.") from None

    def saved(self, request: HttpRequest, sheet: Sheet) -> HttpResponse:
        self.book.appraise(sheet, self._rules(sheet))
        if request.POST.get("opened", "") != self.digest:
            question = "This sheet has changed since you opened it. Saving yours replaces those changes."
            consent(request).choose(question, {"overwrite": "Save mine"})
        return go_to(request, self.save(sheet))

    @staticmethod
    def address(request: HttpRequest, way: str) -> str:
        """This page's, for editing in `points` or in `numbers`."""
        query = {name: value for name, value in request.GET.items() if name not in ("points", "numbers")}
        return f"{request.path}?{urlencode(query | {way: ''})}"

    @property
    def _opening(self) -> dict[str, Any]:
        sheet = self.sheet or self.start
        return sheet.model_dump(mode="json") if sheet else {}

    @cached_property
    def _withheld(self) -> list[str]:
        withheld: list[str] = self.book.sheet_type.referee_fields() if self.for_player else []
        if self.book.builder:  # The form is the short one. It has a rare field only if the sheet uses it.
            used = self.sheet.model_dump(exclude_defaults=True) if self.sheet else {}
            withheld += (name for name in self.book.sheet_type.fields_marked("folded") if name not in used)
        return [*withheld, *self.book.sheet_type.fields_marked("hidden")]

    @property
    def digest(self) -> str:
        """Of the sheet, but for rewards that no form shows: an award is no reason to ask before saving."""
        if not self.sheet:
            return ""
        unshown = {*self.sheet.fields_marked("hidden")} & {*self.sheet.fields_marked("reward")}
        return self.sheet.but(
            **{name: type(self.sheet).model_fields[name].default for name in unshown}
        ).digest

    def _rules(self, sheet: Sheet) -> HouseRules:
        return self.rules or self.book.rules_for(sheet)

    def _context(self, data: dict[str, Any], opened: str) -> dict[str, Any]:
        named = data | {"name": data.get("name") or UNNAMED}
        appraisal: Appraisal | None = None
        fault = ""
        try:
            sheet = forms.parse(self.book.sheet_type, named)
            appraisal = self.book.appraise(sheet, self._rules(sheet))
            sheet.check_references()
        except HerotableError as error:
            fault = str(error)
        catalogue, suggestions = self._offered(named)
        # A part that can be bought into is in use, as a sidekick is once the talent is bought.
        parts = {path.partition(".")[0] for path in catalogue if "." in path}
        data = data | {part: data.get(part) or {} for part in parts}
        controls = forms.controls(self.book.sheet_type, data)
        return {
            "editor": self,
            "opened": opened,
            "controls": [control for control in controls if control.name not in self._withheld],
            "catalogue": catalogue,
            "suggestions": suggestions,
            "appraisal": appraisal,
            "fault": fault,
            "restored": False,
        }

    def _offered(
        self, data: dict[str, Any]
    ) -> tuple[Mapping[str, Sequence[Offer]], Mapping[str, Sequence[str]]]:
        """The shop and the suggested names, which stay while some other field is half filled in."""
        for left_out in [(), *((name,) for name in data), data.keys()]:
            sound = {"name": UNNAMED} | {name: value for name, value in data.items() if name not in left_out}
            with suppress(HerotableError):
                sheet = self.book.sheet_type.parse(sound)
                return self.book.catalogue(sheet, self._rules(sheet)), sheet.suggestions()
        return {}, {}
