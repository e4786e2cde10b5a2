"""The maneuvers that everyone has, and martial ones in the same shape."""

from typing import Literal, NamedTuple

from herotable.engine.records import record
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.character.training import MartialManeuver

SET_BONUS = 1
BRACE_BONUS = 2
FURTHER_BLOCK = -2
FURTHER_ATTACK = -2
DICE_PER_PULLED_OCV = 5
PLAIN_END = 1
"""What a standard maneuver costs if it uses no STR. A martial one costs nothing."""

AIM_POWER = "aim_power"
"""The move that attacks with a power that the GM applies."""
Need = Literal["movement", "limbs", "substance", "reflexes", "calm"]
"""What a move may need. The Desolid have no substance, whoever cannot abort no reflexes, and the Enraged
no calm."""
LIMBS: tuple[Need, ...] = ("limbs",)


@record
class Maneuver(NamedTuple):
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
    needs: tuple[Need, ...] = ()
    withheld: bool = False
    """A hit is paid for, and has its effect, only when the attacker later says."""

    @property
    def passes(self) -> bool:
        """It needs a run-up, and may carry on past its target."""
        return bool(self.recoil) or self.effect == "snatch"

    @property
    def damages(self) -> bool:
        return self.effect in ("strike", "killing", "nnd")


STANDARD = {
    "attack": Maneuver("Strike", ranged=None),
    AIM_POWER: Maneuver("Strike", ranged=None),
    "haymaker": Maneuver("Haymaker", dcv=-5, dc=4, ranged=None, delayed=True),
    "multiple": Maneuver("Multiple Attack", ranged=None, half_dcv=True, full_phase=True),
    "move_by": Maneuver("Move By", -2, -2, strength=50, metres_per_dc=10, recoil=3, needs=("movement",)),
    "move_through": Maneuver(
        "Move Through",
        0,
        -3,
        metres_per_dc=6,
        metres_per_ocv=10,
        recoil=2,
        recoils_unless_moved=True,
        needs=("movement",),
    ),
    "grab": Maneuver("Grab", -1, -2, effect="grab", needs=LIMBS),
    "grab_by": Maneuver("Grab By", -3, -4, effect="snatch", metres_per_dc=10, needs=("movement", "limbs")),
    "cover": Maneuver("Cover", -2, ranged=None, withheld=True),
    "disarm": Maneuver("Disarm", -2, effect="disarm", needs=LIMBS),
    "trip": Maneuver("Trip", -1, -2, effect="other", target_falls=True, needs=LIMBS),
    "dodge": Maneuver("Dodge", dcv=3, effect="dodge", needs=("movement", "calm")),
    "block": Maneuver("Block", effect="block", needs=("limbs", "calm")),
    "escape": Maneuver("Break free", effect="escape"),
}
"""By the name of the move."""
WRESTLING = {
    "shove": Maneuver("Shove", -1, -1, effect="shove", needs=LIMBS),
    "throw": Maneuver("Throw", effect="throw", needs=LIMBS),
    "choke": Maneuver("Choke", -2, -2, effect="choke", needs=LIMBS),
    "throw_at": Maneuver("Throw at someone", effect="throw at", ranged=True),
    "grab_at_range": STANDARD["grab"]._replace(needs=()),
}
"""The attacks that work by STR alone, and that not everyone is offered."""
WITH_A_THING = {
    "swing": Maneuver("Swing", needs=LIMBS),
    "fling": Maneuver("Unwieldy throw", -4, ranged=True, needs=LIMBS),
}
"""A thrown thing is neither balanced nor streamlined, and each costs 2 OCV."""

ROLL_WITH_PUNCH = Maneuver("Roll With A Punch", -2, -2, effect="roll", needs=("movement",))

MANEUVERS_BY_MOVE = STANDARD | WRESTLING | WITH_A_THING


def maneuver_of(sheet: Sheet, move: str, martial: str = "") -> Maneuver:
    return _martial(sheet, martial, sheet.maneuvers_by_name[martial]) if martial else MANEUVERS_BY_MOVE[move]


def versions(sheet: Sheet, move: str) -> dict[str, Maneuver]:
    """Each way to Dodge, Block or escape, by martial name. The one that everyone has is ""."""
    martial = (name for name, maneuver in sheet.maneuvers_by_name.items() if maneuver.effect == move)
    return {name: maneuver_of(sheet, move, name) for name in ("", *martial)}


def signed(value: int, name: str) -> str:
    """A modifier as menus write it, kept on one line."""
    return f"{value:+}\N{NO-BREAK SPACE}{name}".replace("-", "−")


def effect_of(how: Maneuver) -> str:
    return ", ".join(signed(value, name) for name, value in (("OCV", how.ocv), ("DCV", how.dcv)) if value)


def line(*parts: object) -> str:
    """A move's detail, from those of its parts that are not empty."""
    return " · ".join(str(part) for part in parts if part)


def _martial(sheet: Sheet, name: str, maneuver: MartialManeuver) -> Maneuver:
    return Maneuver(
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
        needs=STANDARD[maneuver.effect].needs if maneuver.effect in STANDARD else (),
    )
