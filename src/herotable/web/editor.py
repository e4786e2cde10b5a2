"""The character editor, for the library and for a fighter at a table."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from herotable.engine.display import Appraisal, Offer
from herotable.engine.errors import HerotableError, Malformed
from herotable.engine.models import HouseRules, Sheet
from herotable.engine.rulebook import AnyRulebook
from herotable.tables.errors import Stale
from herotable.web import forms
from herotable.web.replies import go_to

UNNAMED = "This character"


@dataclass(frozen=True)
class Editor:
    """Edits `sheet`, or builds a new one. `save` stores the result, and gives the address to go on to."""

    book: AnyRulebook
    rules: HouseRules
    sheet: Sheet | None
    save: Callable[[Any], str]
    back: str
    save_label: str = "Save"

    def respond(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            data = self.sheet.model_dump(mode="json") if self.sheet else {}
            return render(request, "characters/editor.html", self._context(data, self._digest))
        data, opened = forms.read(self.book.sheet_type, request.POST), request.POST.get("opened", "")
        edit = request.POST.get("edit", "")
        if edit == "save":
            if opened != self._digest:
                raise Stale("This sheet has changed since you opened it. Reload the page to see how.")
            sheet = forms.parse(self.book.sheet_type, data)
            self.book.appraise(sheet, self.rules)
            return go_to(request, self.save(sheet))
        if edit:
            forms.change_rows(data, edit)
        # Typing redraws only the totals and the catalogues, and so never disturbs the next field.
        template = "characters/form.html" if edit else "characters/totals.html"
        try:
            return render(request, template, self._context(data, opened))
        except (TypeError, AttributeError):
            raise Malformed("The form has changed. Reload the page.") from None

    @property
    def _digest(self) -> str:
        return self.sheet.digest if self.sheet else ""

    def _context(self, data: dict[str, Any], opened: str) -> dict[str, Any]:
        named = data | {"name": data.get("name") or UNNAMED}
        appraisal: Appraisal | None = None
        fault = ""
        try:
            appraisal = self.book.appraise(forms.parse(self.book.sheet_type, named), self.rules)
        except HerotableError as error:
            fault = str(error)
        return {
            "editor": self,
            "opened": opened,
            "controls": forms.controls(self.book.sheet_type, data),
            "catalogue": self._catalogue(named),
            "appraisal": appraisal,
            "fault": fault,
        }

    def _catalogue(self, data: dict[str, Any]) -> Mapping[str, Sequence[Offer]]:
        """The shop stays open while some other field is half filled in."""
        for left_out in [(), *((name,) for name in data), data.keys()]:
            sound = {"name": UNNAMED} | {name: value for name, value in data.items() if name not in left_out}
            with suppress(HerotableError):
                return self.book.catalogue(self.book.sheet_type.parse(sound), self.rules)
        return {}
