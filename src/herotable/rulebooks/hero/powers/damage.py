"""Blasts, killing attacks and Mental Blasts."""

from herotable.rulebooks.hero.damage import blows, running_total
from herotable.rulebooks.hero.damage.explosion import blast
from herotable.rulebooks.hero.powers.kind import PowerKind

POWERS = dict.fromkeys(("normal", "killing"), PowerKind(blows.hit, blast))
POWERS["mental blast"] = PowerKind(blows.hit)


POWERS["one defense"] = PowerKind(running_total.hit)
