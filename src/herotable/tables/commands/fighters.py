"""Commands that change who is in the fight, what they are, and who plays them."""

from base64 import b64encode
from typing import Annotated, Any

from pydantic import Field

from herotable.engine.errors import Malformed, Refusal, match_name
from herotable.engine.game.moves import Number, Value
from herotable.engine.referee import MAX_FIGHTERS, character
from herotable.engine.working import GM
from herotable.formats import pictures
from herotable.tables import playing, points
from herotable.tables.commands.base import SEATED, Aside, Character, Command, Fighter, Name
from herotable.tables.commands.experience import propose
from herotable.tables.commands.sheet_changes import (
    check_players_edit,
    irregularities,
    replace_sheet,
    spoken,
    wipes_rewards,
    with_rewards_settled,
)
from herotable.tables.draft import Draft
from herotable.tables.errors import Forbidden
from herotable.tables.state import GM_SEAT, TV_SEAT, Casting, Recruits

HEROES, VILLAINS = "Heroes", "Villains"
MAX_BROUGHT = 6

Portrait = Annotated[
    str,
    Field(
        max_length=pictures.MAX_PORTRAIT_TEXT, exclude=True, description="A picture for its token, in base64."
    ),
]

HERO = Casting("", party=True, secret_numbers=False, secret_rolls=False)


class Muster(Command):
    """Some fighters from one sheet."""

    character: Character
    count: int = Field(1, ge=1, le=MAX_FIGHTERS)
    party: bool = Field(False, description="A hero: open numbers, free to claim, kept from fight to fight.")
    side: Name | None = Field(None, description="By default Heroes for the party, and else Villains.")
    hidden: bool = False
    computer: str = Field("", description="`computer`, or `hard` where the rulebook has it, to play them.")
    portrait: Portrait = ""

    def recruits(self, draft: Draft) -> Recruits:
        sheet = _hero(draft, self.character) if self.party else character(draft.book, self.character)
        draft.book.appraise(sheet, draft.book.rules(draft.fight))
        casting = HERO if self.party else Casting("")
        casting = casting._replace(hidden=self.hidden, computer=_level(draft, self.computer))
        casting = casting._replace(portrait=_kept(draft, self.portrait))
        return Recruits(sheet, self.count, self.side or (HEROES if self.party else VILLAINS), casting)


class AddFighters(Muster):
    """Add fighters, before or during a fight."""

    verb = "add-fighters"
    timely = False

    def apply(self, draft: Draft) -> None:
        with draft.editing():
            draft.recruit(self.recruits(draft))


class Bring(Command):
    """Bring a character of your own to the party."""

    verb = "bring"
    roles = ("player",)
    timely = False

    character: Character
    portrait: Portrait = ""

    def apply(self, draft: Draft) -> None:
        party = {fighter: casting for fighter, casting in draft.state.cast.items() if casting.party}
        if (
            sum(draft.seat.id in (casting.seat, casting.brought_by) for casting in party.values())
            >= MAX_BROUGHT
        ):
            raise Refusal(f"A player brings at most {MAX_BROUGHT} characters.")
        book, sheet = draft.book, _hero(draft, self.character)
        friends = (f for f in book.fighters(draft.fight) if f in party and draft.sight.sees(f))
        side = next((book.card(draft.fight, friend).side for friend in friends), HEROES)
        with draft.editing():
            (hero,) = draft.recruit(
                Recruits(sheet, 1, side, HERO._replace(seat=draft.seat.id, brought_by=draft.seat.id))
            )
            draft.recast(hero, portrait=_kept(draft, self.portrait))
            _flag(draft, hero, *irregularities(book, draft.fight, sheet))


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


class GiveBack(Command):
    """Give up one of your characters, so that another player can claim it."""

    verb = "give-back"
    roles = ("player",)
    timely = False
    fighter: Fighter

    def apply(self, draft: Draft) -> None:
        draft.owned(self.fighter)
        draft.note("{seat} no longer plays {0}.", self.fighter)
        draft.recast(self.fighter, seat=GM_SEAT, computer="")


class RemoveFighter(Command):
    """Take a fighter out of the fight and the party."""

    verb = "remove-fighter"
    timely = False

    fighter: Fighter

    def apply(self, draft: Draft) -> None:
        draft.owned(self.fighter)
        with draft.editing():
            draft.note("The GM removes {0}.", self.fighter)
            draft.recast(self.fighter, party=False)
            draft.set_fight(draft.book.remove(draft.fight, self.fighter))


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
    """Replace a character's sheet. Its wounds, and whatever it has spent, stay.

    In a game that is built in points, a player's change waits for the GM's `approve-change`.
    """

    verb = "set-sheet"
    roles = SEATED
    timely = False

    fighter: Fighter
    character: Character
    portrait: Portrait = ""
    imported: bool = Field(
        False, description="It is from a file, so ask before its rewards replace the table's."
    )

    def apply(self, draft: Draft) -> None:
        book, who = draft.book, self.fighter
        casting = draft.owned(who)
        was, sheet = book.sheet(draft.fight, who), character(book, self.character)
        if book.builder:
            sheet = book.builder.as_bought(was, sheet)
        if self.imported or (casting.party and draft.seat.role == "gm" and wipes_rewards(was, sheet)):
            sheet = with_rewards_settled(draft, who, sheet)
        book.appraise(sheet, book.rules(draft.fight))
        if self.portrait and self._replaces_token(draft, casting):
            draft.recast(who, portrait=_kept(draft, self.portrait))
        if draft.seat.role != "gm":
            check_players_edit(book, draft.fight, who, sheet)
            if propose(draft, who, sheet):
                return
            if draft.state.pending:  # They could meet a roll that they have seen with a better defence.
                raise Refusal("Wait until the action under way is over.")
        replace_sheet(draft, who, sheet)
        if draft.seat.role != "gm" and sheet != was and set(book.to_act(draft.fight)) - {GM}:
            _flag(draft, who, "Its sheet was changed during a fight")

    def _replaces_token(self, draft: Draft, casting: Casting) -> bool:
        token = casting.portrait and b64encode(draft.history.picture(casting.portrait)).decode()
        if not (token and self.imported):
            return True
        if pictures.same_portrait(token, self.portrait):
            return False
        keep, replace = (f"{verb}-{casting.portrait}" for verb in ("keep", "replace"))
        question = f"The file has another picture than the token of {casting.name}."
        return draft.consent.choose(question, {keep: "Keep the token", replace: "Use the file's"}) == replace


class SetPortrait(Aside):
    """Give a fighter's token a picture, or with none, its emblem again."""

    verb = "set-portrait"
    roles = SEATED

    fighter: Fighter
    portrait: Portrait = ""
    alike: bool = Field(False, description="Do the same for all who share its sheet, side and player.")

    def apply(self, draft: Draft) -> None:
        draft.owned(self.fighter)
        digest = _kept(draft, self.portrait)
        for fighter in draft.alike(self.fighter) if self.alike else [self.fighter]:
            draft.recast(fighter, portrait=digest)
        draft.note("{0} has a new token.", self.fighter)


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
    accept: bool = Field(False, description="Accept its sheet as it is, and clear its `flags`.")
    alike: bool = Field(False, description="Do the same for all who share its sheet, side and player.")

    def apply(self, draft: Draft) -> None:
        changes = self.model_dump(exclude={"step", "fighter", "alike", "accept"}, exclude_none=True)
        if self.accept:
            changes["flags"] = ()
        others = [f for f in draft.alike(self.fighter) if f != self.fighter] if self.alike else []
        theirs = dict(changes)
        if self.hidden is False and any(draft.state.cast[other].hidden for other in others):
            choices = {"reveal": "Reveal them too", "stay-hidden": "Keep them hidden"}
            if draft.consent.double_check("Some of the others like it are hidden.", choices) != "reveal":
                del theirs["hidden"]
        self._cast(draft, self.fighter, changes)
        for other in others:
            self._cast(draft, other, theirs)
        fight = draft.with_hidden(draft.fight)
        if draft.state.pending and fight is not draft.fight:  # It may now run otherwise.
            draft.edit(fight)
        else:
            draft.change(fight=fight)

    def _cast(self, draft: Draft, fighter: str, changes: dict[str, Any]) -> None:
        was = draft.owned(fighter)
        if draft.seat.role != "gm" and changes.keys() - {"computer"}:
            raise Forbidden("Only the GM can change that.")
        if self.accept:
            changes["excused"] = points.breaches(draft.book, draft.state, fighter)
        if changes.get("seat", GM_SEAT) not in draft.state.seats.keys() - {TV_SEAT}:
            raise Malformed("There is no such player.")
        if self.computer:
            changes["computer"] = _level(draft, self.computer)
        draft.recast(fighter, **changes)
        if was.hidden and not draft.state.cast[fighter].hidden:
            draft.introduce(fighter)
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


def _kept(draft: Draft, portrait: str) -> str:
    return portrait and draft.keep(pictures.portrait(pictures.from_text(portrait)))


def _level(draft: Draft, computer: str) -> str:
    return computer and match_name(computer, playing.opponents(draft.book), "computer player")


def _hero(draft: Draft, given: str | dict[str, Any]) -> Any:
    sheet = character(draft.book, given)
    return draft.book.newcomer(draft.fight, sheet) if isinstance(given, str) else sheet


def _flag(draft: Draft, fighter: str, *flags: str) -> None:
    if flags:
        draft.recast(fighter, flags=tuple(dict.fromkeys((*draft.state.cast[fighter].flags, *flags))))
        text = "For the GM to check on {0}: {flags}."
        draft.note(text, fighter, reveals=(fighter,), flags="; ".join(flags))
