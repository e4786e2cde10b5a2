"""What can be rolled, handouts and the recap."""

from dataclasses import dataclass

from ninja import File, Form, Router, UploadedFile

from herotable.tables.seeing.view import Blank, Rollable, Shown
from herotable.web.api.tokens import Seated, SeatToken
from herotable.web.scene.panels import prepare

router = Router(auth=SeatToken(), tags=["The scene"])


@dataclass(frozen=True)
class Checks:
    checks: tuple[Rollable, ...]
    terms: tuple[Blank, ...]


@router.get("checks", response=Checks)
def askable(request: Seated) -> Checks:
    """For the GM: what `ask-roll` can ask for, and on what terms."""
    request.auth.require_gm()
    scenes = request.auth.sees.scenes
    return Checks(scenes.askable(), scenes.terms())


@router.get("fighters/{fighter}/checks", response=Checks)
def checks(request: Seated, fighter: str) -> Checks:
    """What `make-roll` can roll for one of this seat's fighters."""
    scenes = request.auth.sees.scenes
    return Checks(scenes.checks(fighter), scenes.terms())


@router.get("handouts", response=list[Shown])
def handouts(request: Seated) -> list[Shown]:
    """Those that this seat has been shown. Fetch a `picture` from `pictures`."""
    return request.auth.sees.scenes.handouts()


@router.post("handouts", response=list[Shown])
def prepare_handout(
    request: Seated, file: File[UploadedFile], name: Form[str], text: Form[str] = "", replaces: Form[str] = ""
) -> list[Shown]:
    """For the GM: as `prepare-handout`, with a picture."""
    return prepare(request.auth, {"name": name, "text": text, "replaces": replaces}, file).scenes.handouts()


@router.get("recap", response=dict[str, str])
def recap(request: Seated) -> dict[str, str]:
    """The evening so far, in about ten lines. It holds only what everyone saw."""
    return {"text": request.auth.table.recap()}
