"""Every kind of move that a fighter has, by its name, in the order of the menu."""

from herotable.rulebooks.hero.combat import focus, hazards, teamwork  # noqa: F401
from herotable.rulebooks.hero.moves import attacking, defensive, skills, timing, upkeep
from herotable.rulebooks.hero.powers import catalogue

# Getting free comes before everything else.
KINDS = (
    {"break_out": catalogue.KINDS["break_out"], "escape": defensive.KINDS["escape"]}
    | attacking.KINDS
    | catalogue.KINDS
    | focus.KINDS
    | defensive.KINDS
    | timing.KINDS
    | skills.KINDS
    | upkeep.KINDS
)
