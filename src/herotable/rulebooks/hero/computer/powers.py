"""Attacks that do something other than damage. Each is worth a share of a fighter."""

from collections.abc import Iterator

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.combat import switches
from herotable.rulebooks.hero.combat.attack_profile import profile_of
from herotable.rulebooks.hero.combat.on_hit import DAMAGE, OnHit, on_hit
from herotable.rulebooks.hero.computer import estimates
from herotable.rulebooks.hero.computer.sight import offered
from herotable.rulebooks.hero.computer.switching import has_a_use_for
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.powers.attacks.naked import NakedAdvantage
from herotable.rulebooks.hero.powers.guards.deflection import Deflection
from herotable.rulebooks.hero.powers.used import Used


def uses(fight: Fight, me: Fighter, foes: list[Fighter]) -> list[tuple[float, Action]]:
    """Each use of a power that is worth anything and that there is END for, best first."""
    return sorted((use for use in _uses(fight, me, foes) if use[0] > 0), key=lambda use: -use[0])


def _uses(fight: Fight, me: Fighter, foes: list[Fighter]) -> Iterator[tuple[float, Action]]:
    rules = fight.rules
    for name, used in Used.of(me).items():
        if (used.end <= me.end or not rules.track_end) and (gain := used.worth(fight, me)):
            yield from [(gain, action) for action in offered(fight, me, used.move) if action.using == name][
                :1
            ]
    for name, weapon in me.sheet.attacks_by_name.items():
        if (does := on_hit(weapon)) is DAMAGE:
            continue
        profile = profile_of(me, Declaration(weapon=name), rules)
        if rules.track_end and me.feels_stun and profile.end(profile.shots) > me.end:
            continue
        side, hit = fight.commander(me).side, profile.hit
        friends = [other for other in fight.fighters if hit.helps and other.side == side and not other.gone]
        for friend in [me] if does.only_on_owner else friends:
            yield does.worth(fight, me, hit, friend), Action(me.id, "attack", name, (friend.id,), does.plan())
        for foe in () if does.only_on_owner else foes:
            if worth := does.worth(fight, me, hit, foe):
                chance = min(1, estimates.hits(fight, me, profile, foe))
                yield worth * chance, Action(me.id, "attack", name, (foe.id,), does.plan())


def unplayed(me: Fighter) -> Iterator[str]:
    """What the computer has no use for."""
    sheet = me.sheet
    yield from (entry.name for entry in sheet.manual if not entry.background)
    for name, weapon in sheet.attacks_by_name.items():
        yield from [name] * (on_hit(weapon) is not DAMAGE and type(on_hit(weapon)).worth is OnHit.worth)
    for name, used in Used.of(me).items():
        yield from [name] * (
            type(used).worth is Used.worth and not isinstance(used, Deflection | NakedAdvantage)
        )
    yield from (name for name, power in NakedAdvantage.of(me).items() if power.area)
    yield from sorted(name for name in sheet.starts_off if not has_a_use_for(switches.entry(me, name)))
