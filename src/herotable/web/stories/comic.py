"""A story, or a solo fight of Hero 8, as a comic: the page that is being read, or the confrontation."""

from django.template.loader import render_to_string
from markupsafe import Markup

from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.rulebook import RULEBOOK as HERO8
from herotable.stories.scenes import mood_of
from herotable.stories.state import HEROES, Tale
from herotable.tables.commands.reading import routine, voters
from herotable.tables.seeing.moment import Moment
from herotable.tables.seeing.projection import Projection
from herotable.web.stories.blows import blow, since_the_page

FEWEST_BLOWS, MOST_BLOWS = 2, 4


def suits(book: AnyRulebook) -> bool:
    return book.key in ("story", HERO8.key)


def solo_hero(moment: Moment) -> FighterId | None:
    """The one fighter whom a person plays, in a fight of Hero 8 that has begun and has no players' seats."""
    state = moment.state
    if moment.book.key != HERO8.key or not moment.book.round(state.fight):
        return None
    if any(seat.role == "player" for seat in state.seats.values()):
        return None
    played = [f for f, card in moment.cards.items() if not (state.cast[f].computer or card.summoner)]
    return played[0] if len(played) == 1 and state.cast[played[0]].party else None


def draw(sees: Projection, base: str) -> str:
    """The `scene` region. `base` is the seat's address."""
    name, context = ("scene", _page) if sees.glance.scene else ("confrontation", _confrontation)
    given = {"view": sees.glance, "base": base, "gm": sees.seat.role == "gm"} | context(sees.moment, sees)
    return Markup(render_to_string(f"stories/{name}.html", given).strip())


def _page(moment: Moment, sees: Projection) -> dict[str, object]:
    # The roll that led here. A tie is played out, so other turns may follow a last blow.
    recent = since_the_page(sees.glance.log, but_one=True)
    parity = moment.state.fight.fight.rules.parity
    lead_in = [shown for line in recent if (shown := blow(line, parity)).dice]
    return {"lead_in": lead_in[:1], "votes": voters(moment.state)}


def _confrontation(moment: Moment, sees: Projection) -> dict[str, object]:
    whole, view = moment.state.fight, sees.glance
    if isinstance(whole, Tale):
        fight, heroes, our_side = whole.fight, tuple(whole.party), HEROES
        title, mood = whole.passage, mood_of(whole)
    else:
        hero = solo_hero(moment)
        assert hero
        fight, heroes, our_side = whole, (hero,), moment.cards[hero].side
        title, mood = view.name, ""
    lines = [*filter(None, [view.under_way]), *since_the_page(view.log)][:MOST_BLOWS]
    # The panels go back to a hero's last move, so that the answers to it do not push it off the page.
    party = {sees.sight.id_of(hero) for hero in heroes}
    back = next((n for n, line in enumerate(lines, 1) if line.actor in party), MOST_BLOWS)
    lines = lines[: max(back, FEWEST_BLOWS)]
    in_sight = [f for f in fight.fighters if sees.sight.sees(f.id) and not f.out]
    ours, theirs = ([f for f in in_sight if (f.side == our_side) == side] for side in (True, False))
    apart = min((fight.distance(a, b) for a in ours[:1] for b in theirs), default=0)
    (actor,) = moment.book.to_act(whole) or ("",)
    return {
        "title": title,
        "mood": mood,
        "heroes": [f for f in view.fighters if f.side == our_side],
        "foes": [f for f in view.fighters if f.side != our_side],
        "apart": apart,
        "blows": [blow(line, fight.rules.parity) for line in reversed(lines)],
        "charging": sees.sight.id_of(actor)
        if apart > 1 and routine(moment.book, moment.state, sees.seat, actor)
        else "",
    }
