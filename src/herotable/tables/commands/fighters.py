"""Commands that change who is in the fight, what they are, and who plays them."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from herotable.engine.errors import Malformed, Refusal, match_name
from herotable.engine.models import Model
from herotable.engine.moves import Number, Value
from herotable.engine.referee import MAX_FIGHTERS, character
from herotable.engine.working import GM
from herotable.tables import playing
from herotable.tables.commands.base import SEATED, Character, Command, Fighter, Name
from herotable.tables.draft import Draft
from herotable.tables.errors import Forbidden
from herotable.tables.state import GM_SEAT, TV_SEAT, Casting, Recruits

HEROES, VILLAINS = "Heroes", "Villains"
MAX_BROUGHT = 6

HERO = Casting("", party=True, secret_numbers=False, secret_rolls=False)


class Muster(Command):
    """Some fighters from one sheet."""

    character: Character
    count: int = Field(1, ge=1, le=MAX_FIGHTERS)
    party: bool = Field(False, description="A hero: open numbers, free to claim, kept from fight to fight.")
    side: Name | None = Field(None, description="By default Heroes for the party, and else Villains.")
    hidden: bool = False
    computer: str = Field("", description="`computer`, or in Hero 8 `hard`, to have it play them.")

    def recruits(self, draft: Draft) -> Recruits:
        sheet = character(draft.book, self.character)
        draft.book.appraise(sheet, draft.book.rules(draft.fight))
        casting = HERO if self.party else Casting("")
        casting = casting._replace(hidden=self.hidden, computer=_level(draft, self.computer))
        return Recruits(sheet, self.count, self.side or (HEROES if self.party else VILLAINS), casting)


class AddFighters(Muster):
    """Add fighters, before or during a fight."""

    verb = "add-fighters"
    timely = False

    def apply(self, draft: Draft) -> None:
        draft.recruit(self.recruits(draft))


class Bring(Command):
    """Bring a character of your own to the party."""

    verb = "bring"
    roles = ("player",)
    timely = False

    character: Character

    def apply(self, draft: Draft) -> None:
        party = {fighter: casting for fighter, casting in draft.state.cast.items() if casting.party}
        if sum(casting.seat == draft.seat.id for casting in party.values()) >= MAX_BROUGHT:
            raise Refusal(f"A player brings at most {MAX_BROUGHT} characters.")
        _wait_for_answer(draft)
        sides = (draft.book.card(draft.fight, f).side for f in draft.book.fighters(draft.fight) if f in party)
        sheet = character(draft.book, self.character)
        draft.recruit(Recruits(sheet, 1, next(sides, HEROES), HERO._replace(seat=draft.seat.id)))


class Claim(Command):
    """Take one of the party's heroes that nobody plays."""

    verb = "claim"
    roles = ("player",)
    timely = False

    fighter: Fighter

    def apply(self, draft: Draft) -> None:
        casting = draft.state.cast.get(self.fighter)
        if not (casting and casting.claimable):
            raise Forbidden("That character is not free to claim.")
        draft.recast(self.fighter, seat=draft.seat.id, computer="")
        draft.note("{seat} plays {0}.", self.fighter)


class RemoveFighter(Command):
    """Take a fighter out of the fight and the party."""

    verb = "remove-fighter"
    timely = False

    fighter: Fighter

    def apply(self, draft: Draft) -> None:
        draft.owned(self.fighter)
        draft.cancel("the table was changed")
        draft.note("The GM removes {0}.", self.fighter)
        draft.recast(self.fighter, party=False)
        draft.edit(draft.book.remove(draft.fight, self.fighter))


class SetValues(Command):
    """Set any of a fighter's values, or add to its numbers."""

    verb = "set-values"
    timely = False

    fighter: Fighter
    values: dict[str, Value] = Field({}, max_length=500)
    add: dict[str, int] = Field({}, max_length=500, description="To numbers, as far as their limits allow.")

    def apply(self, draft: Draft) -> None:
        draft.owned(self.fighter)
        blanks = {blank.name: blank for blank in draft.book.values(draft.fight, self.fighter)}
        numbers = {name: blank for name, blank in blanks.items() if isinstance(blank, Number)}
        values = {
            name if name in blanks else match_name(name, blanks, "value"): v
            for name, v in self.values.items()
        }
        for name, amount in self.add.items():
            number = numbers[match_name(name, numbers, "number")]
            values[number.name] = max(number.low, min(number.high, number.default + amount))
        fight, changes = draft.fight, []
        for name, raw in values.items():
            if (value := (blank := blanks[name]).read(raw)) != blank.default:
                fight = draft.book.with_value(fight, self.fighter, name, value)
                changes.append(f"{blank.label} {spoken(blank.default)} → {spoken(value)}")
        if changes:
            draft.note(
                "The GM changes {0}: {what}.", self.fighter, reveals=(self.fighter,), what=", ".join(changes)
            )
            draft.edit(fight)


class SetSheet(Command):
    """Replace a character's sheet. Its wounds, and whatever it has spent, stay."""

    verb = "set-sheet"
    roles = SEATED
    timely = False

    fighter: Fighter
    character: Character

    def apply(self, draft: Draft) -> None:
        draft.owned(self.fighter)
        _wait_for_answer(draft)
        sheet = character(draft.book, self.character)
        draft.book.appraise(sheet, draft.book.rules(draft.fight))
        was = draft.book.sheet(draft.fight, self.fighter)
        fight = draft.book.with_sheet(draft.fight, self.fighter, sheet)
        draft.recast(self.fighter, name=draft.book.card(fight, self.fighter).name)
        text, what = "{seat} changes the sheet of {0}: {what}.", ", ".join(_differences(was, sheet))
        draft.note(text, self.fighter, reveals=(self.fighter,), what=what or "it is as it was")
        draft.edit(fight)


class Cast(Command):
    """Say who plays a fighter, and what is secret about it. A player may only set `computer`."""

    verb = "cast"
    roles = SEATED
    timely = False

    fighter: Fighter
    seat: str | None = None
    computer: str | None = Field(None, description="Empty to take the fighter back.")
    party: bool | None = None
    hidden: bool | None = None
    secret_numbers: bool | None = None
    secret_rolls: bool | None = None
    alike: bool = Field(False, description="Do the same for all who share its sheet, side and player.")

    def apply(self, draft: Draft) -> None:
        for fighter in draft.alike(self.fighter) if self.alike else [self.fighter]:
            self._cast(draft, fighter)

    def _cast(self, draft: Draft, fighter: str) -> None:
        was = draft.owned(fighter)
        changes: dict[str, Any] = self.model_dump(exclude={"step", "fighter", "alike"}, exclude_none=True)
        if draft.seat.role != "gm" and changes.keys() - {"computer"}:
            raise Forbidden("Only the GM can change that.")
        if changes.get("seat", GM_SEAT) not in draft.state.seats.keys() - {TV_SEAT}:
            raise Malformed("There is no such player.")
        if self.computer:
            changes["computer"] = _level(draft, self.computer)
        draft.recast(fighter, **changes)
        now = draft.state.cast[fighter]
        if (was.seat, was.computer) != (now.seat, now.computer):
            player = "The computer" if now.computer else draft.state.seats[now.seat].name
            draft.note("{player} plays {0}.", fighter, reveals=(fighter,), player=player)
        if was.hidden and not now.hidden:
            draft.note("{0} appears!", fighter)
        elif now.hidden and not was.hidden:
            draft.note("The GM hides {0}.", fighter, reveals=(GM,))
        for switch in ("secret_numbers", "secret_rolls", "party"):
            if (to := getattr(now, switch)) != getattr(was, switch):
                what = switch.replace("_", " ")
                draft.note("{0}: {what} is now {to}.", fighter, reveals=(GM,), what=what, to=spoken(to))


class SetRules(Command):
    """Change house rules: a preset, some options, or both. Other options stay as they are."""

    verb = "set-rules"
    timely = False

    preset: str | None = None
    rules: dict[str, Any] = {}  # noqa: RUF012

    def apply(self, draft: Draft) -> None:
        book, was = draft.book, draft.book.rules(draft.fight)
        now = (was.under(self.preset) if self.preset else was).changed(self.rules)
        for name, field in book.rules_type.model_fields.items():
            if (value := getattr(now, name)) != getattr(was, name):
                draft.note(
                    "House rule: {what} is now {value}.", what=field.title or name, value=spoken(value)
                )
        if now != was:
            draft.edit(book.with_rules(draft.fight, now))


def spoken(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return ", ".join(map(spoken, value)) or "none"
    return "none" if value in (None, "") else str(value)


def _differences(old: Model, new: Model) -> Iterator[str]:
    for name, field in type(new).model_fields.items():
        was, now = getattr(old, name), getattr(new, name)
        if isinstance(was, Model) and isinstance(now, Model):
            yield from _differences(was, now)
        elif was != now:
            title = field.title or name
            yield f"{title} from {spoken(was)} to {spoken(now)}" if isinstance(now, int) else title


def _level(draft: Draft, computer: str) -> str:
    return computer and match_name(computer, playing.opponents(draft.book), "computer player")


def _wait_for_answer(draft: Draft) -> None:
    # An edit cancels the paused action, which would let a player wipe out a bad roll.
    if draft.state.pending and draft.seat.role != "gm":
        raise Refusal("Wait until the action under way is over.")
