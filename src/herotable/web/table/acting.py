"""Turning a page's forms into the table's commands."""

import secrets
from collections.abc import Iterator
from typing import Any, get_origin
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from herotable.engine.dice.notation import is_dice
from herotable.engine.errors import Malformed, match_name
from herotable.engine.models import Sheet
from herotable.tables.commands import COMMANDS, Command
from herotable.tables.commands.fighters import AddFighters, Bring, SetRules, SetSheet, SetValues
from herotable.tables.commands.play import Act
from herotable.tables.commands.seats import RollDice, Say, Unseat, games_own
from herotable.tables.seeing.projection import Projection
from herotable.tables.storage import keys
from herotable.web import forms, pasting, roster
from herotable.web.access import SeatHolder, consent, seated
from herotable.web.replies import go_to


@seated
@require_POST
def do(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    kind = COMMANDS[match_name(request.POST.get("do", ""), COMMANDS, "command")]
    fields = action_fields(holder.sees, request.POST) if kind is Act else fields_for(kind, request.POST)
    fields["step"] = request.POST.get("step", "")
    if kind is SetValues and (sign := request.POST.get("sign")):
        fields["add"] = {name: sign + amount for name, amount in fields["add"].items()}
    if kind is Say and _is_a_roll(holder, text := fields.get("text", "")):
        del fields["text"]
        return _done(request, holder, RollDice.parse(fields | {"dice": text}))
    if "character" not in kind.model_fields:
        return _done(request, holder, kind.parse(fields))
    if kind is AddFighters and holder.is_gm and "party" not in fields:
        fields["party"] = _is_hero(request, holder, fields)
    if "build" in request.POST:
        query = fields | {"step": "", "do": kind.verb, "once": secrets.token_hex(8)}
        return go_to(request, f"{holder.url}build?{urlencode(query)}")
    return _done(request, holder, *_with_characters(request, holder, kind, fields))


def _is_a_roll(holder: SeatHolder, text: str) -> bool:
    return is_dice(text) or games_own(holder.table.book, holder.table.now.state.fight, text) is not None


def _is_hero(request: HttpRequest, holder: SeatHolder, fields: dict[str, Any]) -> bool:
    """Where the GM has not said. It is never guessed, since a hero's numbers are shown to all."""
    source, _, name = request.POST.get("character", "").partition(":")
    listed_as_hero = any(name == hero.name for hero in holder.table.book.heroes())
    if source == "ready" and not (listed_as_hero and (fields.get("hidden") or fields.get("side"))):
        return listed_as_hero
    question = "A hero or an opponent? A hero's numbers are open to all, and a player can claim it."
    return consent(request).choose(question, {"as-opponent": "Opponent", "as-hero": "Hero"}) == "as-hero"


def _with_characters(
    request: HttpRequest, holder: SeatHolder, kind: type[Command], fields: dict[str, Any]
) -> list[Command]:
    book = holder.table.book
    if chosen := request.POST.get("character"):
        sheet = roster.chosen(request, book, chosen)
        character = sheet.name if chosen.startswith("ready:") else sheet.model_dump()
        portrait = roster.portrait(request, chosen)
        return [kind.parse(fields | {"character": character} | ({"portrait": portrait} if portrait else {}))]
    if "pasted" in request.POST:
        return [_imported(holder, kind, fields, pasting.posted(request, book).sheet)]
    if book.armory and "pick_up" in request.POST:
        sheet, down = holder.sees.sheet(fields.get("fighter", "")), request.POST.get("put_down")
        up = request.POST["pick_up"]
        sheet = book.armory.put_down(sheet, down) if down else book.armory.picked_up(sheet, up)
        return [kind.parse(fields | {"character": sheet.model_dump()})]
    commands = []
    for file in request.FILES.getlist("file"):
        _, sheet, _, portrait = roster.uploaded(file)
        sheet = roster.of_rulebook(book, sheet)
        commands.append(_imported(holder, kind, fields | ({"portrait": portrait} if portrait else {}), sheet))
    if not commands:
        raise Malformed("Choose a character, or a character's file.")
    return commands


@seated
@require_POST
def set_rules(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    kind = holder.table.book.rules_type
    rules = forms.read(kind, request.POST, "rules.")
    try:
        return _done(request, holder, SetRules.parse({"rules": rules, "step": request.POST.get("step", "")}))
    except Malformed as error:  # It names the option as a file would, and the form shows only titles.
        name, _, fault = str(error).partition(": ")
        if name not in kind.model_fields:
            raise
        raise Malformed(f"{kind.model_fields[name].title or name}: {fault}") from None


@seated
@require_POST
def reissue(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    holder.require_gm()
    seat = request.POST.get("seat", "")
    token = holder.table.reissue(seat)
    return (
        HttpResponse(headers={"HX-Redirect": f"/s/{token}/"})
        if seat == holder.seat
        else HttpResponse(status=204)
    )


@seated
@require_POST
def revoke(request: HttpRequest, holder: SeatHolder) -> HttpResponse:
    holder.require_gm()
    question = (
        "Their characters go to you. With the invitation that they already have, they could sit down again."
    )
    choices = {"and-invitation": "Revoke, and replace the invitation", "seat-only": "Revoke the seat only"}
    choice = consent(request).choose(question, choices)
    response = _done(request, holder, Unseat.parse(fields_for(Unseat, request.POST)))
    if choice == "and-invitation":
        holder.table.reissue(keys.INVITATION)
    return response


def action_fields(sees: Projection, posted: QueryDict) -> dict[str, Any]:
    """An input that is kept for each target, and left empty, is as it last was for the first target."""
    fields = fields_for(Act, posted)
    inputs, target = fields["inputs"], next(iter(fields["targets"]), "")
    for name in posted.getlist("per_target"):
        if inputs.get(name) == "":
            del inputs[name]
            kept = sees.habits(fields.get("actor", "")).by_target.get(sees.sight.meant_by(target), {})
            if name in kept:
                inputs[name] = kept[name]
    return fields


def fields_for(kind: type[Command], posted: QueryDict) -> dict[str, Any]:
    return dict(_fields(kind, posted))


def _fields(kind: type[Command], posted: QueryDict) -> Iterator[tuple[str, Any]]:
    # A form may say what each field `was`, so that it sends back no value which play has since changed.
    # What is copied to others `alike` is sent whole, since they may differ where this one has not changed.
    whole = posted.get("alike") == "true"
    changed = {name: posted[name] for name in posted if whole or posted.get(f"was.{name}") != posted[name]}
    for name, field in kind.model_fields.items():
        if get_origin(field.annotation) is dict:
            prefix = f"{name}."
            yield name, {key.removeprefix(prefix): v for key, v in changed.items() if key.startswith(prefix)}
        elif get_origin(field.annotation) is tuple:
            yield name, list(filter(None, posted.getlist(name)))
        elif name in changed and (changed[name] or field.annotation in (str, str | None)):
            yield name, changed[name]


def _imported(holder: SeatHolder, kind: type[Command], fields: dict[str, Any], sheet: Sheet) -> Command:
    """A file for a hero who is already in the party brings their sheet up to date."""
    command = kind.parse(fields | {"character": sheet.model_dump()})
    if isinstance(command, SetSheet):
        return command.model_copy(update={"imported": True})
    if isinstance(command, Bring) or (
        isinstance(command, AddFighters) and command.party and command.count == 1
    ):
        for fighter in holder.sees.glance.fighters:
            casting = holder.sees.casting(fighter.id)
            if fighter.name == sheet.name and casting and casting.party:
                return SetSheet(
                    fighter=fighter.id,
                    character=command.character,
                    portrait=command.portrait,
                    imported=True,
                    step=command.step,
                )
    return command


def _done(request: HttpRequest, holder: SeatHolder, *commands: Command) -> HttpResponse:
    holder.do(*commands, consent=consent(request))
    return HttpResponse(status=204)
