"""The builder's page. The work in progress travels in its form, so the server keeps nothing."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from pydantic import ValidationError

from herotable.engine.errors import HerotableError, Malformed
from herotable.engine.game.builder import AnyBuilder, Edited
from herotable.engine.models import Model, explain
from herotable.web.access import consent
from herotable.web.manual.index import index_of

if TYPE_CHECKING:
    from herotable.web.editor import Editor

MANY_POINTS = 25


@dataclass(frozen=True)
class Workshop:
    editor: Editor
    builder: AnyBuilder

    def respond(self, request: HttpRequest) -> HttpResponse:
        """A request may `use` one control with a `value`. It is answered with the screen that it is `at`."""
        editor, posted = self.editor, request.POST
        opening = self.builder.opened(editor.sheet)
        work, at = self._read(posted["work"]) if posted.get("work") else opening, posted.get("at", "")
        if posted.get("edit") == "save":
            return self._save(request, work)
        if name := posted.get("use"):
            # A control that has gone was tapped twice, and has done its work.
            controls = self.builder.screen(work, editor.rules, at).controls()
            control = next((control for control in controls if control.name == name), None)
            work, then = control.use(posted.get("value", "")) if control else Edited(work)
            at = at if then is None else then
        untouched = work == opening
        context = self._drawn(work, at) | {
            "editor": editor,
            # Untouched work is not kept, so that the page always opens on the sheet as it is now.
            "work": "" if untouched else work.model_dump_json(exclude_defaults=True),
            "opened": posted.get("opened", "") if posted.get("work") and not untouched else editor.digest,
            "restored": posted.get("edit") == "restore" and not untouched,
        }
        return render(request, "builder/screen.html" if posted else "builder/page.html", context)

    def _read(self, text: Any) -> Model:
        try:
            work: Model = self.builder.work_type.model_validate_json(text)
        except ValidationError as error:
            raise Malformed(explain(error)) from None
        return work

    def _drawn(self, work: Model, at: str) -> dict[str, object]:
        editor = self.editor
        screen = self.builder.screen(work, editor.rules, at)
        try:
            tally, fault = self.builder.tally(work, editor.sheet, editor.rules, screen.at), ""
        except HerotableError as error:  # The screen stays, so that it can be put right.
            tally, fault = None, str(error)
        manual = index_of(editor.book.key).named(screen.topic) if screen.topic else []
        return {"screen": screen, "tally": tally, "fault": fault, "manual": manual}

    def _save(self, request: HttpRequest, work: Model) -> HttpResponse:
        was = self.editor.sheet
        sheet = self.builder.finished(work, was)
        if was and not self.builder.is_costed(was):
            question = (
                f"{was.name} has numbers that were typed. Saving replaces them with those of this build."
            )
            consent(request).choose(question, {"replace-numbers": "Replace them"})
        tally = self.builder.tally(work, was, self.editor.rules, "")
        if self.editor.for_player and not was and tally and (tally.left or 0) >= MANY_POINTS:
            undone = (*tally.warnings, f"{tally.left:g} points are not spent yet")
            question = f"{'. '.join(undone)}. Once you join, each change waits for the GM."
            consent(request).choose(question, {"join-now": "Join anyway"})
        return self.editor.saved(request, sheet)
