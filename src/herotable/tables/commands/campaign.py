"""Commands for a run of encounters, and its journal."""

from pydantic import Field

from herotable.engine.errors import Refusal, match_name, spelling
from herotable.engine.models import MAX_TEXT
from herotable.engine.referee import MAX_FIGHTERS
from herotable.engine.working import Told
from herotable.tables.commands.base import SEATED, Aside, Command, Name
from herotable.tables.commands.fighters import Muster
from herotable.tables.draft import Draft
from herotable.tables.state import GM_SEAT, Encounter

MAX_ENCOUNTERS = 100


def _find(draft: Draft, name: str) -> Encounter:
    encounters = {encounter.name: encounter for encounter in draft.state.encounters}
    return encounters[match_name(name, encounters, "encounter")]


def _replace(draft: Draft, old: Encounter, *new: Encounter) -> None:
    at = draft.state.encounters.index(old)
    draft.change(encounters=(*draft.state.encounters[:at], *new, *draft.state.encounters[at + 1 :]))


class PrepareEncounter(Aside):
    """Add an encounter to the run, or change the notes of one. Only the GM sees either."""

    verb = "prepare-encounter"

    name: Name
    notes: str | None = None

    def apply(self, draft: Draft) -> None:
        for encounter in draft.state.encounters:
            if spelling(encounter.name) == spelling(self.name):
                if self.notes is None:
                    raise Refusal(f"There is already an encounter called {encounter.name}.")
                return _replace(draft, encounter, encounter._replace(notes=self.notes))
        if len(draft.state.encounters) >= MAX_ENCOUNTERS:
            raise Refusal(f"A table holds at most {MAX_ENCOUNTERS} prepared encounters.")
        return draft.change(encounters=(*draft.state.encounters, Encounter(self.name, self.notes or "")))


class AddToEncounter(Muster, Aside):
    """Add fighters to a prepared encounter."""

    verb = "add-to-encounter"

    encounter: Name

    def apply(self, draft: Draft) -> None:
        encounter = _find(draft, self.encounter)
        recruits = (*encounter.recruits, self.recruits(draft))
        if sum(group.number for group in recruits) > MAX_FIGHTERS:
            raise Refusal(f"A fight holds at most {MAX_FIGHTERS} fighters.")
        _replace(draft, encounter, encounter._replace(recruits=recruits))


class DropEncounter(Aside):
    """Drop a prepared encounter, or just one `group` of its fighters (counted from 0)."""

    verb = "drop-encounter"

    encounter: Name
    group: int | None = None

    def apply(self, draft: Draft) -> None:
        encounter = _find(draft, self.encounter)
        rest = tuple(group for n, group in enumerate(encounter.recruits) if n != self.group)
        _replace(draft, encounter, *([] if self.group is None else [encounter._replace(recruits=rest)]))


class NextEncounter(Command):
    """Clear the field and keep the party, as the last fight left it. Set up `encounter`, if given."""

    verb = "next-encounter"

    encounter: Name | None = None

    def apply(self, draft: Draft) -> None:
        encounter = _find(draft, self.encounter) if self.encounter else Encounter("A new fight")
        party = [fighter for fighter in draft.book.fighters(draft.fight) if draft.state.cast[fighter].party]
        draft.cancel("the table was changed")
        # The name is the GM's own, and may give away what lies in wait.
        draft.log("journal", [Told("Next: {name}.", (), {"name": encounter.name})], (GM_SEAT,))
        draft.note("The party moves on.")
        draft.edit(draft.book.carry_over(draft.fight, party))
        for recruits in encounter.recruits:
            draft.recruit(recruits)
        if self.encounter:
            _replace(draft, encounter, encounter._replace(played=True))


class WriteJournal(Aside):
    """Add to the journal, which the whole table can read."""

    verb = "write-journal"
    roles = SEATED

    text: str = Field(min_length=1, max_length=MAX_TEXT)

    def apply(self, draft: Draft) -> None:
        draft.log("journal", [Told("{seat}: {text}", (), {"seat": draft.seat.name, "text": self.text})])
