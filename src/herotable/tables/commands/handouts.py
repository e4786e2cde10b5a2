"""Commands for handouts, the scene that one of them sets, and the evening's recap."""

from typing import Annotated

from pydantic import Field, InstanceOf, StringConstraints

from herotable.engine.errors import Malformed, Refusal, match_name, plain_name
from herotable.engine.working import Told
from herotable.formats.pictures import Picture
from herotable.tables import beats
from herotable.tables.commands.base import SEATED, Aside, Name
from herotable.tables.draft import Draft
from herotable.tables.state import GM_SEAT, MAX_NOTE, TV_SEAT, Content, Handout

MAX_HANDOUTS = 200

Note = Annotated[str, StringConstraints(max_length=MAX_NOTE)]


def _named(draft: Draft, name: str) -> Handout:
    handouts = {handout.content.name: handout for handout in draft.state.handouts}
    return handouts[match_name(name, handouts, "handout")]


def _replace(draft: Draft, old: Handout, *new: Handout) -> None:
    at = draft.state.handouts.index(old)
    draft.change(handouts=(*draft.state.handouts[:at], *new, *draft.state.handouts[at + 1 :]))


class PrepareHandout(Aside):
    """Write a handout that only you can see. For a picture, post to `handouts` instead."""

    verb = "prepare-handout"

    name: Name = Field(description="Players see it with the handout.")
    text: Note = ""
    replaces: str = Field("", description="The name of a handout to change. Whoever has it sees the change.")

    def picture_of(self, draft: Draft) -> str:
        return ""

    def apply(self, draft: Draft) -> None:
        old = _named(draft, self.replaces) if self.replaces else None
        others = [handout for handout in draft.state.handouts if handout is not old]
        if any(plain_name(other.content.name) == plain_name(self.name) for other in others):
            raise Refusal(f"There is already a handout called {self.name}.")
        if len(others) >= MAX_HANDOUTS:
            raise Refusal(f"A table holds at most {MAX_HANDOUTS} handouts.")
        picture = self.picture_of(draft) or (old.content.picture if old else "")
        content = Content(name=self.name, text=self.text, picture=picture)
        if old:
            return _replace(draft, old, old._replace(content=content))
        return draft.change(handouts=(*others, Handout(content)))


class PrepareWithPicture(PrepareHandout):
    """The file is read before the table is asked, so that play does not wait for it."""

    picture: InstanceOf[Picture] = Field(exclude=True)

    def picture_of(self, draft: Draft) -> str:
        return draft.keep(self.picture)


class ShowHandout(Aside):
    """Hold a handout up. Whoever is shown it keeps it."""

    verb = "show-handout"

    handout: Name
    to: str = Field("", description="A seat's id, or `tv`. By default everyone, and whoever sits down later.")

    def apply(self, draft: Draft) -> None:
        seats = draft.state.seats
        if self.to and self.to not in seats.keys() - {GM_SEAT}:
            raise Malformed("There is no such player at the table now, so nothing was shown.")
        name, viewers = _named(draft, self.handout).content.name, {self.to} if self.to else set(seats)
        _lower(draft, viewers)
        old = _named(draft, name)
        holders = tuple(sorted({*old.holders, self.to} - {""}))
        new = old._replace(public=old.public or not self.to, holders=holders, up=(*old.up, *sorted(viewers)))
        _replace(draft, old, new)
        whom = "everyone" if not self.to else "the TV" if self.to == TV_SEAT else seats[self.to].name
        told = Told("The GM shows {whom} a handout: {name}.", (), {"whom": whom, "name": name})
        draft.log("note", [told], (self.to,) if self.to else ())
        if not self.to:
            draft.beats.append(beats.plain("handout", name))


class PutAway(Aside):
    """Put away the handout that is held up to you. The GM puts away everyone's."""

    verb = "put-away"
    roles = SEATED

    def apply(self, draft: Draft) -> None:
        _lower(draft, set(draft.state.seats) if draft.seat.role == "gm" else {draft.seat.id})


def _lower(draft: Draft, seats: set[str]) -> None:
    lowered = (h._replace(up=tuple(s for s in h.up if s not in seats)) for h in draft.state.handouts)
    draft.change(handouts=tuple(lowered))


class SetScene(Aside):
    """Make a handout the scene, which everyone sees while no fight is on. With none, clear the scene."""

    verb = "set-scene"

    handout: str = ""

    def apply(self, draft: Draft) -> None:
        name = _named(draft, self.handout).content.name if self.handout else ""
        marked = (h._replace(scene=h.content.name == name) for h in draft.state.handouts)
        draft.change(handouts=tuple(h._replace(public=h.public or h.scene) for h in marked))
        if name:
            draft.note("The scene: {name}.", name=name)
            draft.beats.append(beats.plain("scene", name))


class TakeBack(Aside):
    """Make a handout private again. Players lose their copies."""

    verb = "take-back"

    handout: Name

    def apply(self, draft: Draft) -> None:
        handout = _named(draft, self.handout)
        _replace(draft, handout, Handout(handout.content))


class DropHandout(Aside):
    """Delete a handout, and the players' copies."""

    verb = "drop-handout"

    handout: Name

    def apply(self, draft: Draft) -> None:
        handout = _named(draft, self.handout)
        question = f"Delete “{handout.content.name}” for everyone? Undo does not bring it back."
        draft.consent.choose(question, {"drop-handout": "Delete it"})
        _replace(draft, handout)


class KeepRecap(Aside):
    """Put a recap in the journal, which everyone can read. The next one starts from here."""

    verb = "keep-recap"

    text: Note = Field(min_length=1)

    def apply(self, draft: Draft) -> None:
        text = "\n".join(self.text.splitlines())
        draft.log("journal", [Told("{text}", (), {"text": text})])
        draft.beats.append(beats.plain("recap", text))
