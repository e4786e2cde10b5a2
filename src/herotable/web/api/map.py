"""The battle map, as a seat sees it."""

from django.http import HttpResponse
from ninja import Body, File, Router, UploadedFile

from herotable.tables.commands.play import Act
from herotable.tables.seeing.map import Foreseen, Ground, MapProjection, Scene
from herotable.tables.seeing.preparing import in_encounter
from herotable.tables.seeing.view import View
from herotable.web.access import consent
from herotable.web.api.seat import Seen
from herotable.web.api.tokens import Seated, SeatToken
from herotable.web.map.pictures import picture_for
from herotable.web.map.views import lay_file

router = Router(auth=SeatToken(), tags=["The map"])


@router.get("map", response=Scene)
def map_scene(request: Seated, actor: str = "", encounter: str = "") -> Scene:
    """Where everyone in sight is, and where one of this seat's fighters can go.

    The GM may name a prepared `encounter`, here and for its ground.
    """
    return MapProjection(in_encounter(request.auth.sees, encounter)).scene(actor)


@router.get("map/ground", response=Ground)
def map_ground(request: Seated, encounter: str = "") -> Ground:
    """The map's size, picture, walls, doors and cover."""
    return MapProjection(in_encounter(request.auth.sees, encounter)).ground()


@router.post("map/preview", response=Foreseen)
def map_preview(request: Seated, action: Body[Act]) -> Foreseen:
    """An action's path, its area and who is in that. Nothing is changed."""
    return MapProjection(request.auth.sees).preview(action.action)


@router.post("map/file", response=Seen)
def map_file(request: Seated, file: File[UploadedFile], square: float = 2, encounter: str = "") -> View:
    """For the GM: lay out a picture or a Universal VTT file, or keep it for an encounter."""
    return lay_file(request.auth, file, square, encounter, consent(request)).view


@router.get("pictures/{name}")
def picture(request: Seated, name: str) -> HttpResponse:
    """A map's `picture`, or a token's `portrait`."""
    return picture_for(request.auth, name)
