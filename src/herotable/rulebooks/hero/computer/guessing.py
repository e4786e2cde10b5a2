"""What the log tells a player about a foe whose numbers are secret."""

from collections.abc import Sequence
from statistics import fmean

from herotable.engine.search.guide import Clue
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.computer.estimates import A_DIE
from herotable.rulebooks.hero.dice.notation import MAX_DAMAGE_DICE
from herotable.rulebooks.hero.fight.state import Fighter

NEVER_LESS = 0.2
"""One who is still standing is taken to have at least this share of its STUN."""


def as_shown(guess: Fighter, clues: Sequence[Clue]) -> Fighter:
    """With a DCV that fits the hits and misses, less the STUN of those hits, and with the attack it used."""
    dcv = usual = guess.values["DCV"]
    stun, rolled = guess.stun, []
    for clue in clues:
        damage = clue.sums.get("STUN rolled")
        if clue.its_own:
            rolled += [damage] if isinstance(damage, int) else []
            continue
        name, _, reached = str(clue.sums.get("The roll hits", "")).partition(" ")
        if name == "DCV":
            dcv = max(dcv, int(reached) + 1) if "It misses." in clue.text else min(dcv, int(reached))
        if isinstance(damage, int):
            stun -= max(0, damage - guess.totals.guard("PD").total)
    guess = guess._replace(
        stun=max(stun, round(NEVER_LESS * guess.stun)),
        circumstances=guess.circumstances._replace(dcv=dcv - usual),
    )
    if not rolled:
        return guess
    seen = Attack(
        name="As seen", dice=f"{min(MAX_DAMAGE_DICE, max(1, round(fmean(rolled) / A_DIE)))}d6", ranged=True
    )
    return guess._replace(sheet=guess.sheet.but(attacks=(seen, *guess.sheet.attacks)))
