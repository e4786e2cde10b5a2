"""The menus of those whom one seat commands. Fighters go by the fight's own ids here."""

from collections.abc import Iterable, Iterator, Sequence

from herotable.engine.referee import Offer
from herotable.engine.working import GM, FighterId
from herotable.tables import playing
from herotable.tables.seeing.moment import Moment
from herotable.tables.seeing.offers import Offers
from herotable.tables.seeing.view import Menu, Option
from herotable.tables.seeing.visibility import Sight
from herotable.tables.state import Habits

MENUS_IN_VIEW = 6


class Menus:
    def __init__(self, moment: Moment, sight: Sight) -> None:
        self._moment, self._sight = moment, sight

    def commands(self, actor: FighterId) -> bool:
        moment = self._moment
        return actor in moment.choosers and playing.commands(
            moment.book, moment.state, self._sight.seat, actor
        )

    def habits(self, actor: FighterId) -> Habits:
        return (self._sight.owns(actor) and self._moment.state.habits.get(actor)) or Habits()

    def offers(self, actor: FighterId) -> Offers:
        return Offers(self._moment.book, self._moment.state.fight, self._sight, actor, self.habits(actor))

    def in_view(self) -> tuple[Menu, ...]:
        return tuple(map(self.whole, self._actors(idle=True)))

    def at_a_glance(self) -> tuple[Menu, ...]:
        """No more than a screen shows until it is tapped, since whole menus are most of the cost of a step.

        In mid-fight, heroes who wait their turn have none. A move has only the targets that its button
        depends on, and a blank move stands for all of a fold that is plainly there.
        """
        idle = self._sight.seat.role == "gm" or not self._moment.in_mid_fight
        return tuple(map(self._brief, self._actors(idle=idle)))

    def whole(self, actor: FighterId) -> Menu:
        every, offers = self._moment.offers(actor, self._sight.unseen(), brief=False), self.offers(actor)
        return self._menu(offers, every, map(offers.on_the_menu, every))

    def _brief(self, actor: FighterId) -> Menu:
        first, offers = self._moment.offers(actor, self._sight.unseen(), brief=True), self.offers(actor)
        return self._menu(offers, first, self._shown(offers, first))

    def _shown(self, offers: Offers, first: Sequence[Offer]) -> Iterator[Option]:
        foes = self._foes(offers.actor)
        yield from (offers.on_a_button(offer, foes) for offer in first if not offer.move.group)
        folded = [offer for offer in first if offer.move.group]
        groups = {offer.move.group for offer in folded}
        usable = {g for g in groups if any(o.is_for_anyone for o in folded if o.move.group == g)}
        yield from (Option("", "", "", "", group, (), 1, (), None) for group in sorted(usable))
        yield from (offers.on_the_menu(offer) for offer in folded if offer.move.group not in usable)

    def _foes(self, actor: FighterId) -> list[FighterId]:
        """Those who stand. A button gives the odds against the first whose numbers are known."""
        cards = self._moment.cards
        foes = [
            f for f, card in cards.items() if actor != GM and card.side != cards[actor].side and not card.out
        ]
        return sorted(foes, key=self._sight.knows, reverse=True)

    def _menu(self, offers: Offers, at_hand: Sequence[Offer], shown: Iterable[Option]) -> Menu:
        actor, options = offers.actor, list(shown)
        acting = actor in self._moment.to_act
        return Menu(
            actor=self._sight.id_of(actor),
            name="The GM" if actor == GM else self._sight.name(actor),
            acting=acting,
            ready=actor in self._moment.board.ready,
            offered=tuple(option for option in options if not option.refusal),
            refused=tuple(option for option in options if option.refusal),
            again=offers.again(at_hand) if acting else None,
        )

    def _actors(self, *, idle: bool) -> Iterable[FighterId]:
        """Those who are to act, then those who may step in, and then with `idle` the seat's own."""
        moment, seat = self._moment, self._sight.seat
        if moment.state.pending:
            return ()
        acting = sorted(filter(self.commands, moment.to_act), key=lambda f: moment.choosers[f].id != seat.id)
        due = [*acting, *filter(self.commands, moment.board.ready)]
        own = [] if not idle else [GM] if seat.role == "gm" else list(filter(self._sight.owns, moment.cards))
        return dict.fromkeys([*due[:MENUS_IN_VIEW], *filter(self.commands, own[:MENUS_IN_VIEW])])
