"""Commands for a run of encounters, and its journal."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, groupby

from pydantic import Field

from herotable.engine.errors import Refusal, plain_name
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.terrain import ThingKind
from herotable.engine.models import MAX_TEXT
from herotable.engine.referee import MAX_FIGHTERS
from herotable.engine.working import Told
from herotable.formats.maps import staging
from herotable.formats.maps.shipped import SHIPPED, shipped
from herotable.tables.commands.base import SEATED, Aside, Command, Name
from herotable.tables.commands.fighters import Muster
from herotable.tables.draft import Draft
from herotable.tables.preparing import prepared
from herotable.tables.state import GM_SEAT, Encounter, Recruits, Revision

MAX_ENCOUNTERS = 100
MAX_DROPPED = 10
MAX_THINGS = 20


def _replace(draft: Draft, old: Encounter, *new: Encounter) -> None:
    at = draft.state.encounters.index(old)
    draft.change(encounters=(*draft.state.encounters[:at], *new, *draft.state.encounters[at + 1 :]))


def _append(draft: Draft, encounter: Encounter) -> None:
    if len(draft.state.encounters) >= MAX_ENCOUNTERS:
        raise Refusal(f"A table holds at most {MAX_ENCOUNTERS} prepared encounters.")
    draft.change(encounters=(*draft.state.encounters, encounter))


def _enlarged(encounter: Encounter, *groups: Recruits) -> Encounter:
    recruits = (*encounter.recruits, *groups)
    if sum(group.number for group in recruits) > MAX_FIGHTERS:
        raise Refusal(f"A fight holds at most {MAX_FIGHTERS} fighters.")
    return encounter._replace(recruits=recruits)


def _named(draft: Draft, name: str) -> Encounter | None:
    return next((e for e in draft.state.encounters if plain_name(e.name) == plain_name(name)), None)


def _revision(was: Encounter, became: Encounter | None = None, done: str = "") -> Revision:
    return Revision(was.name, was.notes, was.recruits, was.played, was.map, became, done, was.things)


def _remember(draft: Draft, revision: Revision) -> None:
    draft.change(dropped=(revision, *draft.state.dropped)[:MAX_DROPPED])


def revise(draft: Draft, old: Encounter, new: Encounter, done: str) -> None:
    """Change an encounter so that it can be put back. Undo passes over encounters, as play goes on."""
    _replace(draft, old, new)
    _remember(draft, _revision(old, became=new, done=done))


def _put_back(revision: Revision, now: Encounter) -> Encounter:
    """`now` without the revision, and with whatever else has been done to it since."""
    was, became = revision.was, revision.became or Encounter(revision.name)
    if now.recruits == became.recruits:
        now = now._replace(recruits=was.recruits)
    else:
        added, removed = (
            Counter(a.recruits) - Counter(b.recruits) for a, b in ((became, was), (was, became))
        )
        now = _enlarged(now._replace(recruits=()), *(Counter(now.recruits) - added + removed).elements())
    if was.notes != became.notes:
        now = now._replace(notes="\n".join(filter(None, (now.notes, was.notes))))
    return now._replace(map=was.map, drawn=None) if now.map == became.map != was.map else now


def give_map(draft: Draft, old: Encounter, field: Battlefield | None, replaces: bool) -> None:
    new = old._replace(map=field, drawn=draft.number)
    if replaces and old.map and old.map != field:
        revise(draft, old, new, f"{'Replaced' if field else 'Removed'} the map of “{old.name}”.")
    elif old.map != field:
        _replace(draft, old, new)


class PrepareEncounter(Aside):
    """Add an encounter to the run, or change the notes of one. Only the GM sees either."""

    verb = "prepare-encounter"

    name: Name
    notes: str | None = None

    def apply(self, draft: Draft) -> None:
        if not (encounter := _named(draft, self.name)):
            return _append(draft, Encounter(self.name, self.notes or ""))
        if self.notes is None:
            raise Refusal(f"There is already an encounter called {encounter.name}.")
        return _replace(draft, encounter, encounter._replace(notes=self.notes))


class AddToEncounter(Muster, Aside):
    """Add fighters to a prepared encounter."""

    verb = "add-to-encounter"

    encounter: Name

    def apply(self, draft: Draft) -> None:
        encounter = prepared(draft.state, self.encounter)
        _replace(draft, encounter, _enlarged(encounter, self.recruits(draft)))


class FurnishEncounter(Aside):
    """Add a thing, such as a desk, to a prepared encounter that has no map, or `remove` one."""

    verb = "furnish-encounter"

    encounter: Name
    kind: ThingKind
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        encounter = prepared(draft.state, self.encounter)
        if self.kind not in draft.book.mapped.thing_kinds:
            raise Refusal("This game has no rules for things.")
        things = Counter(encounter.things)
        things[self.kind] += -1 if self.remove else 1
        if things.total() > MAX_THINGS:
            raise Refusal(f"An encounter with no map holds at most {MAX_THINGS} things.")
        _replace(draft, encounter, encounter._replace(things=tuple(things.elements())))


class KeepMap(Aside):
    """Keep the map, the opponents on it, and where everyone stands, for an encounter."""

    verb = "keep-map"

    encounter: Name

    def apply(self, draft: Draft) -> None:
        book, fight = draft.book, draft.fight
        if not (field := book.battlefield(fight)):
            raise Refusal("There is no map.")
        if not (old := _named(draft, self.encounter)):
            _append(draft, old := Encounter(self.encounter))
        here = _opponents(draft)
        # The field speaks for the kinds that are on it, and for those that were when it was last kept.
        same_map = old.map and old.map.terrain.picture == field.terrain.picture
        placed = {place.who for place in old.map.positions} if old.map and same_map else set()
        spoken_for = placed | {group.sheet.name for group in here} if here else set()
        others = tuple(group for group in old.recruits if group.sheet.name not in spoken_for)
        if here and others and others == old.recruits and not placed:
            question = f"“{old.name}” has its own opponents. Should it have {_listed(here)} too?"
            choices = {"map-only": "Keep only the map", "opponents-too": "Keep them too"}
            here = here if draft.consent.double_check(question, choices) == "opponents-too" else ()
        new = _enlarged(
            old._replace(recruits=others, map=staging.kept(book, fight, field), drawn=None), *here
        )
        against = f", which has {_listed(new.recruits)}" if new.recruits else ""
        revise(draft, old, new, f"Kept the map for “{old.name}”{against}.")


def _opponents(draft: Draft) -> tuple[Recruits, ...]:
    book, fight, cast = draft.book, draft.fight, draft.state.cast
    each = (
        Recruits(
            book.sheet(fight, f), 1, card.side, cast[f]._replace(name="", since=0, public_id="", seat=GM_SEAT)
        )
        for f in book.fighters(fight)
        if not (cast[f].party or (card := book.card(fight, f)).summoner)
    )
    return tuple(one._replace(number=len(list(alike))) for one, alike in groupby(each))


def _listed(groups: Iterable[Recruits]) -> str:
    return ", ".join(f"{group.number} × {group.sheet.name}" for group in groups)


class DropEncounter(Aside):
    """Drop a prepared encounter, or just one `group` of its fighters (counted from 0)."""

    verb = "drop-encounter"

    encounter: Name
    group: int | None = None

    def apply(self, draft: Draft) -> None:
        dropped = encounter = prepared(draft.state, self.encounter)
        if self.group is None:
            _replace(draft, encounter)
        elif 0 <= self.group < len(encounter.recruits):
            groups = list(encounter.recruits)
            dropped = Encounter(encounter.name, recruits=(groups.pop(self.group),))
            _replace(draft, encounter, encounter._replace(recruits=tuple(groups)))
        else:
            return
        _remember(draft, _revision(dropped))


class PutBack(Aside):
    """Put back the last encounter, group or map that was dropped, replaced or rebalanced. Ten are kept."""

    verb = "put-back"

    def apply(self, draft: Draft) -> None:
        if not draft.state.dropped:
            raise Refusal("There is nothing to put back.")
        revision, *earlier = draft.state.dropped
        draft.change(dropped=tuple(earlier))
        if encounter := _named(draft, revision.name):
            return _replace(draft, encounter, _put_back(revision, encounter))
        return _append(draft, revision.was)


class UndoMap(Aside):
    """Take back the last change to a prepared encounter's map. The table's own Undo leaves it alone."""

    verb = "undo-map"

    encounter: Name

    def apply(self, draft: Draft) -> None:
        now = prepared(draft.state, self.encounter)
        if now.drawn is None:
            raise Refusal("There is nothing to undo.")
        _, then = draft.history.sound_state(now.drawn - 1)
        was = next((e for e in then.encounters if e.name == now.name), Encounter(now.name))
        _replace(draft, now, now._replace(map=was.map, drawn=was.drawn))


class NextEncounter(Command):
    """Clear the field and keep the party, as the last fight left it. Set up `encounter`, if given."""

    verb = "next-encounter"

    encounter: Name | None = None

    def apply(self, draft: Draft) -> None:
        encounter = prepared(draft.state, self.encounter) if self.encounter else Encounter("A new fight")
        if _has_unkept_walls(draft):
            question = "This map and its walls are not kept for any encounter. Leave them? You can undo this."
            draft.consent.double_check(question, {"leave-map": "Leave the map"})
        party = [fighter for fighter in draft.book.fighters(draft.fight) if draft.state.cast[fighter].party]
        with draft.editing():
            # The name is the GM's own, and may give away what lies in wait.
            draft.log("journal", [Told("Next: {name}.", (), {"name": encounter.name})], (GM_SEAT,))
            draft.note("The party moves on.")
            draft.set_fight(draft.book.carry_over(draft.fight, party))
            for recruits in encounter.recruits:
                draft.recruit(recruits)
            if encounter.map:
                draft.set_fight(staging.staged(draft.book, draft.fight, encounter.map, draft.hidden))
            for kind in encounter.things:
                draft.set_fight(draft.book.mapped.with_new_thing(draft.fight, kind))
        if self.encounter:
            _replace(draft, encounter, encounter._replace(played=True))


def _has_unkept_walls(draft: Draft) -> bool:
    if not ((field := draft.book.battlefield(draft.fight)) and field.terrain.walls):
        return False
    kept = (encounter.map.terrain for encounter in draft.state.encounters if encounter.map)
    return field.terrain not in chain(kept, map(shipped, SHIPPED))


class WriteJournal(Aside):
    """Add to the journal, which the whole table can read."""

    verb = "write-journal"
    roles = SEATED

    text: str = Field(min_length=1, max_length=MAX_TEXT)

    def apply(self, draft: Draft) -> None:
        draft.log("journal", [Told("{seat}: {text}", (), {"seat": draft.seat.name, "text": self.text})])
