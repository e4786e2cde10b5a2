"""What the map's script asks for: the scene, previews, the cards that open over it, and the GM's panel."""

from contextlib import suppress
from dataclasses import asdict, replace

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from herotable.engine.errors import HerotableError, Malformed, match_name
from herotable.engine.game.moves import Action
from herotable.engine.saving import compact
from herotable.formats import pictures
from herotable.formats.maps import uvtt
from herotable.formats.maps.bringing import bring
from herotable.formats.maps.shipped import SHIPPED, shipped
from herotable.lab.odds import chance_to_hit, in_words
from herotable.tables.commands.own_map import LayOwnMap
from herotable.tables.commands.play import Act
from herotable.tables.consent import Consent
from herotable.tables.preparing import prepared
from herotable.tables.seeing import advice
from herotable.tables.seeing.map import Foreseen, MapProjection, takes_place
from herotable.tables.seeing.preparing import in_encounter
from herotable.tables.seeing.projection import Projection
from herotable.tables.seeing.view import Option
from herotable.web.access import SeatHolder, consent, seated
from herotable.web.manual.index import index_of
from herotable.web.map.streamed import scene_json
from herotable.web.table.acting import action_fields, fields_for
from herotable.web.templating import needs

JSON = "application/json"


def _action(request: HttpRequest) -> Action:
    return Act.parse(fields_for(Act, request.GET)).action


def _sees(request: HttpRequest, holder: SeatHolder) -> Projection:
    return in_encounter(holder.sees, request.GET.get("encounter", ""))


@seated
def scene(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    return HttpResponse(scene_json(_sees(request, holder), request.GET.get("actor", "")), JSON)


@seated
def ground(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    seen = MapProjection(_sees(request, holder))
    return HttpResponse(compact(seen.ground() if seen.exists else None), JSON)


@seated
def preview(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    return HttpResponse(compact(MapProjection(holder.sees).preview(_action(request))), JSON)


@seated
def token(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    """A fighter that was tapped, with what the actor can do to it."""
    sees, actor = _sees(request, holder), request.GET.get("actor", "")
    seen = MapProjection(sees)
    tapped = seen.token(request.GET.get("id", ""), actor)
    menu = sees.menu(actor) if actor and actor != tapped.id and not sees.moment.paused else None
    offered: list[Option] = []
    refused: list[tuple[Option, str]] = []
    if menu and (menu.acting or menu.ready):
        for option in (*menu.offered, *menu.refused):
            if tapped.id in option.needs or (tapped.id in option.targets and not option.refusal):
                option = option.towards(tapped.id)
                detail = seen.detail(_at(actor, option, tapped.id))
                offered.append(replace(option, detail=detail or option.detail))
            elif option.targets and not option.group:
                _, reasons = sees.move(Action(actor, option.move, option.using))
                refused += [(option, why)] if (why := reasons.get(tapped.id)) else []
    its_own = sees.menu(tapped.id) if sees.commands(tapped.id) and not sees.moment.paused else None
    its_own = its_own if its_own and (its_own.acting or its_own.ready) else None
    own_moves = its_own.usable if its_own and tapped.id == actor else ()
    context = {
        "going": [option for option in own_moves if takes_place(option) and not option.targets],
        "token": tapped,
        "steps_in": its_own and tapped.id != actor,
        "fighter": sees.fighter(tapped.id),
        "actor": sees.fighter(actor) if actor else None,
        "offered": offered,
        "approaches": {
            option.label: foreseen.words
            for option in offered
            if not option.group and (foreseen := seen.preview(_at(actor, option, tapped.id))).path
        },
        "refused": refused,
        "takes_place": takes_place,
        "gm": holder.is_gm,
    }
    return render(request, "map/tapped.html", context)


@seated
def thing(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    """A thing that was tapped, with what the actor can do to it. A `move` would take the actor there."""
    sees, query = _sees(request, holder), request.GET
    things, actor = (
        {thing.name: thing for thing in MapProjection(sees).ground().things},
        query.get("actor", ""),
    )
    tapped = things[match_name(query.get("name", ""), things, "thing")]
    menu = sees.menu(actor) if actor and not sees.moment.paused else None
    options = (*menu.offered, *menu.refused) if menu and (menu.acting or menu.ready) else ()
    context = {
        "thing": tapped,
        "kinds": sees.book.mapped.thing_kinds,
        "actor": actor,
        "uses": [(option, fields) for option in options if (fields := _on_thing(option, tapped.name))],
        "going": {name: query[name] for name in ("move", "using", "inputs.place") if name in query},
        "encounter": query.get("encounter"),
        "gm": holder.is_gm,
    }
    return render(request, "map/thing.html", context)


def _on_thing(option: Option, name: str) -> dict[str, str] | None:
    """The fields that turn a move on a thing. It is what the move uses, or a choice of its input `thing`."""
    fields = {"move": option.move, "using": option.using}
    if any(blank.name == "thing" and name in blank.choices for blank in option.inputs):
        return fields | {"inputs.thing": name}
    return fields if option.using == name and not option.targets else None


def _at(actor: str, option: Option, target: str) -> Action:
    carried = {blank.name: blank.default for blank in option.inputs if blank.carried}
    return Action(actor, option.move, option.using, (target,), carried)


@seated
def plan(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    """A move at a place or a target, to look at before it is made."""
    sees, action = holder.sees, _action(request)
    option, _ = sees.move(action)
    seen = MapProjection(sees)
    foreseen = seen.preview(action)
    context = {
        "action": action,
        "option": replace(option, detail=seen.detail(action) or option.detail),
        "foreseen": foreseen,
        "entries": index_of(sees.book.key).of_option(option),
        "odds": _odds(sees, action, foreseen) if action.targets and not foreseen.refusal else "",
        "shapes": asdict(foreseen),
        "names": {id: sees.fighter(id).name for id in (*foreseen.inside, *action.targets)},
        "gm": holder.is_gm,
    }
    return render(request, "map/plan.html", context)


@seated
def chances(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    """A move's chance to hit each target whose odds this seat may know, with its form as it is filled in."""
    sees, found = holder.sees, {}
    option, refusals = sees.move(Act.parse(action_fields(sees, request.GET)).action)
    for target in (target for target in option.targets if not refusals[target]):
        form = request.GET.copy()
        for name, value in needs(option, target).items():
            form[name] = str(value)
        with suppress(HerotableError):
            found[target] = advice.odds(sees, Act.parse(action_fields(sees, form)).action, chance_to_hit)
    return HttpResponse(compact(found), JSON)


def _odds(sees: Projection, action: Action, foreseen: Foreseen) -> str:
    with suppress(HerotableError):
        return "" if foreseen.area else advice.odds(sees, action, in_words)
    return ""


@seated
def setup(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    holder.require_gm()
    sees = _sees(request, holder)
    field = sees.book.battlefield(sees.moment.state.fight)
    context = {
        "terrain": field and field.terrain,
        "maps": [(key, shipped(key).name) for key in SHIPPED],
        "encounter": request.GET.get("encounter", ""),
        "encounters": sees.encounters,
        "megabytes": (pictures.MAX_PICTURE // 2**20, uvtt.MAX_UVTT // 2**20),
    }
    return render(request, "map/setup.html", context)


@seated
def prepare(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    """A page of its own for a prepared encounter's map."""
    holder.require_gm()
    sees = holder.sees
    encounter = prepared(sees.moment.state, request.GET.get("encounter", ""))
    view = in_encounter(sees, encounter.name).glance
    context = {"prepared": encounter, "step": sees.step, "view": view, "book": sees.book}
    return render(request, "map/prepare.html", context)


@seated
@require_POST
def upload(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    holder.require_gm()
    if not (file := request.FILES.get("file")):
        raise Malformed("Choose a picture, or a Universal VTT file.")
    try:
        square = float(request.POST.get("square") or 2)
    except ValueError:
        raise Malformed("A square's side must be a number of metres.") from None
    lay_file(holder, file, square, request.POST.get("encounter"), consent(request))
    return HttpResponse(status=204)


def lay_file(
    holder: SeatHolder,
    file: "UploadedFile[bytes]",
    square: float,
    encounter: str | None,
    given: Consent,
) -> Projection:
    holder.require_gm()
    brought = bring(file.read(uvtt.MAX_UVTT + 1), square)
    return holder.do(LayOwnMap.parse({"brought": brought, "encounter": encounter or None}), consent=given)
