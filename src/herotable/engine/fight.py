"""A fight to play from Python, with no table and no secrets."""

from collections.abc import Iterable, Mapping
from random import Random, SystemRandom
from typing import Any

from herotable.engine import referee, registry
from herotable.engine.asking import Ask, Decide
from herotable.engine.dice.rolls import Face
from herotable.engine.drivers.live import finish, rolling, scripted
from herotable.engine.errors import Malformed, Refusal, match_name
from herotable.engine.game.display import Card
from herotable.engine.game.moves import BEGIN, PLACE, Action, Move
from herotable.engine.game.rulebook import AnyRulebook, Outcome
from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import Hex
from herotable.engine.map.previews import Bearing, Reach
from herotable.engine.map.terrain import Terrain
from herotable.engine.models import HouseRules, Sheet
from herotable.engine.working import GM, FighterId, Told


class Fight:
    """`sides` maps each side's name to its characters: sheets, or the names of ready-made ones."""

    def __init__(
        self,
        rulebook: str | AnyRulebook,
        sides: Mapping[str, Iterable[Sheet | str]],
        *,
        rules: HouseRules | None = None,
        seed: int | None = None,
        terrain: Terrain | Mapping[str, Any] | None = None,
    ) -> None:
        book = self._book = registry.rulebook(rulebook) if isinstance(rulebook, str) else rulebook
        sheets = [
            (side, [referee.character(book, one) for one in members]) for side, members in sides.items()
        ]
        if rules and not isinstance(rules, book.rules_type):
            raise Malformed(f"Those are not house rules for {book.title}.")
        self._state = referee.set_up(book, rules or book.rules_type(), sheets)
        if terrain is not None:
            self._state = referee.laid_out(book, self._state, Battlefield(Terrain.parse(terrain)))
        self._rng = SystemRandom() if seed is None else Random(seed)

    def __repr__(self) -> str:
        return f"<Fight: {self._book.title}, {self._book.board(self._state).clock}>"

    @property
    def cards(self) -> dict[FighterId, Card]:
        return {who: self._book.card(self._state, who) for who in self._book.fighters(self._state)}

    @property
    def to_act(self) -> list[FighterId]:
        return list(self._book.to_act(self._state))

    @property
    def outcome(self) -> Outcome | None:
        return self._book.outcome(self._state)

    @property
    def positions(self) -> dict[FighterId, Position]:
        """Empty without a map."""
        field = self._book.battlefield(self._state)
        return {position.who: position for position in field.positions} if field else {}

    def put(self, fighter: str, place: tuple[int, int], height: int | None = None) -> None:
        """Put a fighter on a hex, as the GM would."""
        if not (field := self._book.battlefield(self._state)):
            raise Refusal("This fight has no map.")
        field = field.put(self._id(fighter), Hex.parse(",".join(map(str, place))), height)
        self._state = self._book.with_battlefield(self._state, field)

    def reachable(self, actor: str) -> tuple[Reach, ...]:
        rules = self._book.map_rules
        return tuple(rules.reachable(self._state, self._id(actor))) if rules else ()

    def bearing(self, actor: str, target: str) -> Bearing | None:
        rules = self._book.map_rules
        return rules.bearing(self._state, self._id(actor), self._id(target)) if rules else None

    def moves(self, actor: str) -> tuple[Move, ...]:
        """What the rules now allow a fighter, or the "GM"."""
        return referee.menu(self._book, self._state, self._id(actor)).offered

    def play(
        self,
        actor: str,
        move: str,
        *targets: str,
        using: str | None = None,
        inputs: Mapping[str, Any] | None = None,
        faces: Iterable[Face] | None = None,
        decide: Decide | None = None,
        place: tuple[int, int] | None = None,
    ) -> str:
        """Make a move, and give its line of the log.

        Without `using`, it is the first move of that name. Without `faces`, the dice are rolled.
        Without `decide`, the computer answers any questions.
        """
        who = self._id(actor)
        if place is not None:
            inputs = {**(inputs or {}), PLACE: place}
        if using is None:
            using = next((m.using for m in self._book.moves(self._state, who) if m.name == move), "")
        return self._play(
            Action(who, move, using, tuple(map(self._id, targets)), inputs or {}), faces, decide
        )

    def play_computer(self) -> str:
        """Let the computer make the next move, or begin the fight."""
        if self.outcome:
            raise Refusal("The fight is over.")
        computer = self._book.policies["computer"]
        return self._play(computer.act(self._state, self.to_act[0]) if self.to_act else BEGIN, None, None)

    def _play(self, action: Action, faces: Iterable[Face] | None, decide: Decide | None) -> str:
        book, before, cards = self._book, self._state, self.cards
        action = referee.check(book, before, action)
        latest = before
        decide = decide or (lambda decision: book.policies["computer"].decide(latest, decision))

        def rule(ask: Ask) -> Any:
            nonlocal latest
            latest = book.play(before, action, ask)
            return book.advance(latest, ask)

        ran = finish(rule, rolling(self._rng, decide)) if faces is None else scripted(rule, faces, (), decide)
        self._state = ran.result
        names = {who: card.name for who, card in (cards | self.cards).items()}
        told = (item for item in ran.working if isinstance(item, Told))
        return " ".join(item.worded(lambda who: names.get(who, who)) for item in told)

    def _id(self, name: str) -> FighterId:
        return GM if name == GM else match_name(name, self._book.fighters(self._state), "fighter")
