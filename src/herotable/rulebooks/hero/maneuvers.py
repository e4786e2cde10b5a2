"""The maneuvers that everyone has, and martial ones in the same shape."""

from typing import NamedTuple

from herotable.rulebooks.hero.abilities import Maneuver
from herotable.rulebooks.hero.sheet import Sheet

SET_BONUS = 1
BRACE_BONUS = 2
FURTHER_BLOCK = -2
FURTHER_ATTACK = -2
DICE_PER_PULLED_OCV = 5


class Technique(NamedTuple):
    name: str
    ocv: int = 0
    dcv: int = 0
    dc: int = 0
    effect: str = "strike"
    ranged: bool | None = False
    """None if it suits close and ranged attacks alike."""
    strength: int = 100
    """How much of STR it adds, in per cent."""
    metres_per_dc: int = 0
    metres_per_ocv: int = 0
    recoil: int = 0
    """The attacker takes the damage divided by this, if it is not 0."""
    recoils_unless_moved: bool = False
    half_dcv: bool = False
    full_phase: bool = False
    delayed: bool = False
    target_falls: bool = False
    you_fall: bool = False
    range_bonus: int = 0
    extra_dc: int = 0

    @property
    def damages(self) -> bool:
        return self.effect in ("strike", "killing", "nnd")


STANDARD = {
    "attack": Technique("Strike", ranged=None),
    "haymaker": Technique("Haymaker", dcv=-5, dc=4, ranged=None, delayed=True),
    "multiple": Technique("Multiple Attack", ranged=None, half_dcv=True, full_phase=True),
    "move_by": Technique("Move By", -2, -2, strength=50, metres_per_dc=10, recoil=3),
    "move_through": Technique(
        "Move Through", 0, -3, metres_per_dc=6, metres_per_ocv=10, recoil=2, recoils_unless_moved=True
    ),
    "grab": Technique("Grab", -1, -2, effect="grab"),
    "disarm": Technique("Disarm", -2, effect="disarm"),
    "trip": Technique("Trip", -1, -2, effect="other", target_falls=True),
    "dodge": Technique("Dodge", dcv=3, effect="dodge"),
    "block": Technique("Block", effect="block"),
    "escape": Technique("Break free", effect="escape"),
}
"""By the name of the move."""


def technique(sheet: Sheet, move: str, martial: str = "") -> Technique:
    return _martial(sheet, martial, sheet.maneuvers_by_name[martial]) if martial else STANDARD[move]


def versions(sheet: Sheet, move: str) -> dict[str, Technique]:
    """Each way to Dodge, Block or escape, by martial name. The one that everyone has is ""."""
    martial = (name for name, maneuver in sheet.maneuvers_by_name.items() if maneuver.effect == move)
    return {name: technique(sheet, move, name) for name in ("", *martial)}


def signed(value: int, name: str) -> str:
    """A modifier as menus write it, kept on one line."""
    return f"{value:+}\N{NO-BREAK SPACE}{name}".replace("-", "−")


def _martial(sheet: Sheet, name: str, maneuver: Maneuver) -> Technique:
    return Technique(
        name,
        0 if maneuver.effect == "dodge" else maneuver.ocv,
        maneuver.dcv,
        maneuver.dc,
        maneuver.effect,
        maneuver.ranged,
        strength=100 * maneuver.adds_str,
        metres_per_dc=maneuver.velocity,
        target_falls=maneuver.target_falls,
        you_fall=maneuver.you_fall,
        range_bonus=maneuver.range_bonus,
        extra_dc=sheet.extra_ranged_dc if maneuver.ranged else sheet.extra_dc,
    )
