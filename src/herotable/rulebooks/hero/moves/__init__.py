"""All that can be done, by the name of the move, in the order of the menu."""

from herotable.rulebooks.hero.moves import attacking, defensive, powers, skills, timing

DEEDS = attacking.DEEDS | defensive.DEEDS | timing.DEEDS | skills.DEEDS | powers.DEEDS
