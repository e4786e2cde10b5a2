"""All that a seat can see and do."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Annotated, Any

from django.http import StreamingHttpResponse
from django.http.response import HttpResponseBase
from ninja import Body, File, Query, Router, UploadedFile
from pydantic import Field, RootModel, create_model

from herotable.engine.models import Model
from herotable.tables import stories
from herotable.tables.commands import COMMANDS, Command
from herotable.tables.commands.play import Act
from herotable.tables.commands.seats import Newcomer
from herotable.tables.seeing import advice
from herotable.tables.seeing.view import Blank, Menu, View
from herotable.tables.seeing.visibility import Line
from herotable.web import roster, streams
from herotable.web.access import SeatHolder, consent
from herotable.web.api.tokens import Invitation, Invited, Seated, SeatToken
from herotable.web.stories.shelf import story_at
from herotable.web.table.files import log_file, table_file

router = Router(auth=SeatToken(), tags=["A seat"])

Skip = Annotated[int, Query(ge=0, le=10**9)]
Limit = Annotated[int, Query(ge=1, le=1000)]


# Pydantic works a model's schema out once, but a dataclass's again for each of sixty routes.
class Seen(RootModel[View]):
    """The table as a seat sees it."""


@dataclass(frozen=True)
class Ticket:
    seat: str
    token: str


@dataclass(frozen=True)
class Prepared:
    name: str
    notes: str
    played: bool
    groups: list[dict[str, Any]]


@dataclass(frozen=True)
class Paste:
    text: str


@dataclass(frozen=True)
class Understood:
    character: dict[str, Any]
    lines: list[dict[str, Any]]


@router.post("join", auth=Invitation(), response=Ticket)
def join(request: Invited, newcomer: Body[Newcomer]) -> Ticket:
    """Take a new player's seat."""
    seat = request.auth.join(newcomer.name)
    return Ticket(seat, request.auth.tokens[seat])


@router.get("view", response=Seen)
def view(request: Seated) -> View:
    """The table as this seat sees it."""
    return request.auth.sees.view


@router.get("stream")
def stream(request: Seated) -> StreamingHttpResponse:
    """Server-sent events: the view now, and again each time that it changes."""
    return streams.follow(request, request.auth, partial(_picture, request.auth), whole=True)


@router.get("log", response=list[Line])
def log(request: Seated, skip: Skip = 0, limit: Limit = 100) -> Iterable[Line]:
    """Newest first."""
    return list(islice(request.auth.table.log(request.auth.seat), skip, skip + limit))


@router.get("log.md")
def log_as_markdown(request: Seated) -> HttpResponseBase:
    """The whole log, oldest first."""
    return log_file(request.auth)


@router.post("sheets", response=dict[str, Any])
def read_sheet(request: Seated, file: File[UploadedFile]) -> dict[str, Any]:
    """The fields in a `.toml`, `.hdc` or `.txt` file, to give as a command's `character`. Nothing changes."""
    return roster.of_rulebook(request.auth.table.book, roster.uploaded(file).sheet).model_dump(mode="json")


@router.post("write-ups", response=Understood)
def read_write_up(request: Seated, paste: Body[Paste]) -> Understood:
    """A pasted character, to give as a command's `character`, and what became of each line."""
    pasted = request.auth.table.book.written_up.read(paste.text)
    return Understood(pasted.sheet.model_dump(mode="json"), [line._asdict() for line in pasted.lines])


@router.get("fighters/{fighter}/write-up", response=Paste)
def write_up(request: Seated, fighter: str) -> Paste:
    """Text that reads back to the same character."""
    return Paste(request.auth.table.book.written_up.write(request.auth.sees.sheet(fighter)))


@router.get("journal", response=list[Line])
def journal(request: Seated, skip: Skip = 0, limit: Limit = 100) -> Iterable[Line]:
    """Newest first."""
    return list(islice(request.auth.table.log(request.auth.seat, journal=True), skip, skip + limit))


@router.get("rules", response=dict[str, Any])
def rules(request: Seated) -> dict[str, Any]:
    """The house rules in force."""
    return request.auth.sees.rules.model_dump(mode="json")


@router.get("fighters/{fighter}/menu", response=Menu)
def menu(request: Seated, fighter: str) -> Menu:
    """The moves of one of this seat's fighters, in or out of turn."""
    return request.auth.sees.menu(fighter)


@router.get("fighters/{fighter}/sheet", response=dict[str, Any])
def sheet(request: Seated, fighter: str) -> dict[str, Any]:
    """A sheet's fields, as the `set-sheet` command takes them."""
    return request.auth.sees.sheet(fighter).model_dump(mode="json")


@router.get("fighters/{fighter}/values", response=list[Blank])
def values(request: Seated, fighter: str) -> Iterable[Blank]:
    """What the `set-values` command can set. Each default is the value now."""
    return request.auth.sees.values(fighter)


@router.get("fighters/{fighter}/standing", response=dict[str, dict[str, Any]])
def standing(request: Seated, fighter: str) -> dict[str, dict[str, Any]]:
    """Standing answers, under the prompts that the `ask-again` command takes."""
    return {prompt: given._asdict() for prompt, given in request.auth.sees.habits(fighter).standing.items()}


@router.get("fighters/{fighter}/hint", response=dict[str, Any])
def hint(request: Seated, fighter: str) -> dict[str, Any]:
    """The best action found, its chance of winning, and why."""
    best = advice.hint(request.auth.sees, fighter)
    return {"action": best.action._asdict(), "win": best.chance, "reason": best.reason}


@router.get("question/hint", response=dict[str, str])
def reaction_hint(request: Seated) -> dict[str, str]:
    """The best choice found for the question that waits on this seat, and why."""
    return advice.reaction_hint(request.auth.sees)._asdict()


@router.post("odds", response=dict[str, str])
def odds(request: Seated, action: Body[Act]) -> dict[str, str]:
    """An action's odds in a line, if this seat knows the numbers of everyone in it."""
    return {"odds": advice.odds(request.auth.sees, action.action)}


@router.get("encounters", response=list[Prepared])
def encounters(request: Seated) -> list[Prepared]:
    """For the GM: the prepared encounters."""
    request.auth.require_gm()
    return [
        Prepared(e.name, e.notes, e.played, [{"name": r.sheet.name, "count": r.number} for r in e.recruits])
        for e in request.auth.sees.encounters
    ]


@router.get("tokens", response=dict[str, str])
def tokens(request: Seated) -> dict[str, str]:
    """For the GM: each seat's token, and the invitation's."""
    request.auth.require_gm()
    return request.auth.table.tokens


@router.post("tokens/{seat}/reissue", response=Ticket)
def reissue(request: Seated, seat: str) -> Ticket:
    """For the GM: replace a token. The old one stops working at once."""
    request.auth.require_gm()
    return Ticket(seat, request.auth.table.reissue(seat))


@router.get("export")
def export(request: Seated) -> HttpResponseBase:
    """For the GM: the whole table, as one file that can be imported."""
    return table_file(request.auth)


@dataclass(frozen=True)
class Between:
    title: str
    won: bool | None
    """Null until the story has ended."""
    closed: bool
    """Whether the GM has made the move `close`, after which heroes may shop with `set-sheet`."""
    shelf: dict[str, str]
    """For the GM: the titles of the stories to go on to, by key."""
    suggested: str | None


class Sequel(Model):
    step: str = Field(max_length=40)
    story: str = Field(description="A key of the `shelf`.")


@router.get("story", response=Between)
def story(request: Seated) -> Between:
    """At a story's table: how it stands, and what can be played next."""
    tale, gm = stories.tale_at(request.auth.table), request.auth.is_gm
    shelf = {key: one.name for key, one in stories.shelf().stories().items()} if gm else {}
    won, suggested = tale.ending and tale.ending.won, stories.suggestion(tale) if gm else None
    return Between(tale.story.name, won, tale.stage == "closed", shelf, suggested)


@router.post("commands/next-story", response=Seen, summary="next-story", tags=["Commands"])
def next_story(request: Seated, sequel: Body[Sequel]) -> View:
    """Take the party on to another story, once this one is closed. Open to: gm."""
    request.auth.require_gm()
    stories.tale_at(request.auth.table)
    return request.auth.do(stories.NextStory(story=story_at(sequel.story), step=sequel.step)).view


def _route(kind: type[Command]) -> None:
    step: Any = (str, Field(max_length=40, description=Command.model_fields["step"].description))
    body: Any = create_model(f"{kind.__name__}Request", __base__=kind, step=step)

    def carry_out(request: Seated, command: Body[body]) -> View:
        if isinstance(fields := getattr(command, "character", None), dict):
            request.auth.table.book.sheet_type.parse(fields).check_references()
        return request.auth.do(command, consent=consent(request)).view

    name = kind.verb.replace("-", "_")
    router.post(
        f"commands/{kind.verb}",
        response=Seen,
        operation_id=name,
        url_name=name,
        summary=kind.verb,
        description=f"{kind.__doc__} Open to: {', '.join(kind.roles)}.",
        tags=["Commands"],
    )(carry_out)


for _kind in COMMANDS.values():
    _route(_kind)


def _picture(holder: SeatHolder) -> dict[str, object]:
    picture: dict[str, object] = Seen(holder.sees.view).model_dump(mode="json")
    return picture
