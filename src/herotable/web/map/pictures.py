"""Pictures, in and out. A seat is sent only those that its own view names."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from herotable.engine.errors import Malformed
from herotable.formats import pictures
from herotable.formats.maps.shipped import SHIPPED, bare, drawing
from herotable.tables.commands.fighters import SetPortrait
from herotable.tables.errors import NotFound
from herotable.tables.seeing.map import MapProjection
from herotable.web.access import SeatHolder, seated

FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}


@seated
def picture(request: HttpRequest, holder: SeatHolder, digest: str) -> HttpResponse:
    return picture_for(holder, digest)


def picture_for(holder: SeatHolder, digest: str) -> HttpResponse:
    if (name := digest.removeprefix("bare-")) in [f"{key}.svg" for key in SHIPPED]:
        drawn = drawing(name) if name == digest else bare(name)
        return HttpResponse(drawn, "image/svg+xml", headers={"Cache-Control": "private, max-age=3600"})
    handed = {handout.picture for handout in holder.sees.scenes.handouts()}
    if digest not in handed and digest not in MapProjection(holder.sees).pictures():
        raise NotFound("There is no such picture.")
    return HttpResponse(holder.table.picture(digest), pictures.MEDIA_TYPE, headers=FOR_GOOD)


@seated
@require_POST
def set_portrait(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    if not (file := request.FILES.get("file")):
        raise Malformed("Choose a picture.")
    portrait = pictures.portrait(file.read(pictures.MAX_PICTURE + 1)).text
    fields = {name: request.POST[name] for name in ("fighter", "alike") if name in request.POST}
    holder.do(SetPortrait.parse(fields | {"portrait": portrait}))
    return HttpResponse("The token has its picture.")
