"""Points and experience, as one seat may see them. These types are also the JSON API's replies."""

from dataclasses import dataclass

from herotable.engine.game.builder import AnyBuilder
from herotable.engine.models import Sheet
from herotable.engine.working import FighterId
from herotable.tables import points
from herotable.tables.commands.sheet_changes import changes
from herotable.tables.seeing.projection import Projection


@dataclass(frozen=True)
class Amount:
    what: str
    points: float


@dataclass(frozen=True)
class Asking:
    id: str
    changes: tuple[Amount, ...]
    cost: float
    left: float
    """Once it is approved."""
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Growth:
    fighter: FighterId
    name: str
    left: float
    ledger: tuple[Amount, ...]
    """It adds up to `left`."""
    warnings: tuple[str, ...]
    proposal: Asking | None


def of_party(sees: Projection) -> list[Growth]:
    """For the GM the whole party, and anyone whose player has asked for a change. For a player, their own."""
    if not (builder := sees.book.builder):
        return []
    owned = ((fighter, casting) for fighter in sees.view.fighters if (casting := sees.casting(fighter.id)))
    return [_growth(sees, builder, f.id, f.name) for f, casting in owned if casting.party or f.asking]


def proposed(sees: Projection, id: FighterId) -> Sheet | None:
    sees.fighter(id)
    return points.waiting(sees.book, sees.moment.state, sees.sight.meant_by(id)) if sees.casting(id) else None


def _growth(sees: Projection, builder: AnyBuilder, id: FighterId, name: str) -> Growth:
    sheet, rules, asking = sees.sheet(id), sees.rules, None
    account, breaches = builder.account(sheet, rules), tuple(builder.breaches(sheet, rules))
    if wanted := proposed(sees, id):
        listed = tuple(Amount(*item) for item in changes(sees.book, sheet, wanted))
        renamed = (Amount(f"Renamed as {wanted.name}", 0),) * (wanted.name != sheet.name)
        then, old_doubts = builder.entered(sheet, wanted), builder.doubts(sheet)
        doubts = (doubt for doubt in builder.doubts(wanted) if doubt not in old_doubts)
        unpaid = (
            () if builder.is_accounted_for(sheet, wanted) else ("Some of this is not paid for in points",)
        )
        asking = Asking(
            id=points.id_of(sees.moment.state, sees.sight.meant_by(id)),
            changes=(*renamed, *listed),
            cost=sum(item.points for item in listed),
            left=builder.account(then, rules).left,
            warnings=(*unpaid, *builder.breaches(then, rules), *doubts),
        )
    return Growth(id, name, account.left, tuple(Amount(*item) for item in account.ledger), breaches, asking)
