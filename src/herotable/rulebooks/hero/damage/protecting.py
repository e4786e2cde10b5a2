"""What protects a target against one hit."""

from functools import lru_cache

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Pick
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.entries import Against, Attack, Defense
from herotable.rulebooks.hero.character.protection import Protection
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.dice.blow import Blow
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.state import Weakness
from herotable.rulebooks.hero.resolution.three_dice import roll_under

OVERRULE = Pick(
    "conditional",
    "Conditional defenses",
    "",
    {"": "By the special effect", "yes": "All count", "no": "None count"},
    gm_only=True,
)


def defenses_met(
    totals: Totals, who: FighterId, hit: Hit, against: Against, ask: Ask | None = None
) -> Totals:
    """A target's totals against one hit. With `ask`, defenses make their activation rolls."""
    if not totals.uncertain:
        return totals
    ruling, idle = hit.declared.option(OVERRULE), []
    for defense in totals.uncertain:
        overruled = ruling and defense.is_conditional
        if not (ruling == "yes" if overruled else defense.counts_against(hit.weapon.special_effect)):
            idle.append(defense)
        elif defense.activation and ask:
            helps = defense.locations or totals.without([defense]).guard(against) != totals.without([]).guard(
                against
            )
            if helps and not roll_under(defense.activation, "Activation", ask, who, (who,)):
                ask.confide("{defense} fails to work.", who, defense=defense.name)
                idle.append(defense)
    return totals.without(idle)


@lru_cache(maxsize=4096)
def protection_of(
    totals: Totals,
    weapon: Attack,
    location: int | None = None,
    weakness: Weakness | None = None,
    out: bool = False,
) -> Protection:
    """`totals` are the `defenses_met`."""
    guard = totals.guard(weapon.against, location)
    if weapon.more_piercing:
        worn = (d for d in totals.on if isinstance(d, Defense))
        pierced = (d for d in worn if d not in totals.defenses or d.more_hardened < weapon.more_piercing)
        hard = totals.without(pierced).guard(weapon.against, location)
        guard = guard._replace(hardened=hard.hardened, hardened_resistant=hard.hardened_resistant)
    if weapon.resistant_only:
        guard = guard._replace(total=guard.resistant, hardened=guard.hardened_resistant)
    caught = [found for found in totals.sheet.vulnerabilities if found.catches(weapon)]
    protection = guard._replace(
        negation=max(0, guard.negation - weapon.reduced_negation),
        reduction=guard.resistant_reduction if weapon.killing else guard.reduction,
        knocked_out=out,
        stun_vulnerability=round(100 * max([1, *(found.stun for found in caught)])),
        body_vulnerability=round(100 * max([1, *(found.body for found in caught)])),
    )
    return _weakened(protection, weakness) if weakness and not weapon.mental else protection


def _weakened(protection: Protection, weakness: Weakness) -> Protection:
    def halved(total: int, resistant: int) -> tuple[int, int]:
        kept = -(-resistant >> weakness.resistant)
        return kept - (-max(0, total - resistant) >> weakness.normal), kept

    total, resistant = halved(protection.total, protection.resistant)
    hardened, both = halved(protection.hardened, protection.hardened_resistant)
    return protection._replace(total=total, resistant=resistant, hardened=hardened, hardened_resistant=both)


def negated(blow: Blow, protection: Protection, weapon: Attack) -> Blow:
    """The blow without the dice that Damage Negation takes."""
    if not protection.negation:
        return blow
    points = CLASS_POINTS**2 * protection.negation // weapon.class_points
    return blow._replace(dice=blow.dice.plus(-points, killing=blow.killing))


def behind(protection: Protection, soaked: int) -> Protection:
    """With what a wall or the like has taken from the hit, which no advantage lessens."""
    if not soaked:
        return protection
    total, resistant, hardened, both = (points + soaked for points in protection[:4])
    return protection._replace(total=total, resistant=resistant, hardened=hardened, hardened_resistant=both)
