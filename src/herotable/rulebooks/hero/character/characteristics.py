"""Characteristics as they are written down, and what each edition makes of those left out."""

from collections.abc import Mapping
from math import log2
from typing import Any, Literal, get_args

from pydantic import Field

from herotable.engine.models import Model

Edition = Literal[5, 6]


def lift_kg(strength: int) -> float:
    """STR 10 lifts 100 kg, doubling every 5. From 8 to 28, three more is half as much again."""
    steps, over = divmod(strength, 5)
    return 25 * 2.0**steps * (1.5 if over >= 3 and 5 < strength < 30 else 1)


Characteristic = Literal[
    "STR", "DEX", "CON", "BODY", "INT", "EGO", "PRE", "COM",
    "OCV", "DCV", "OMCV", "DMCV", "SPD", "PD", "ED", "REC", "END", "STUN",
    "RUNNING", "SWIMMING", "LEAPING", "FLIGHT",
]  # fmt: skip

CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
PRIMARIES = CHARACTERISTICS[:8]
COMBAT_VALUES = CHARACTERISTICS[8:12]
MOVEMENT = CHARACTERISTICS[18:]
Reach = Literal["TELEPORTATION", "SWINGING", "GLIDING", "TUNNELING", "STRETCHING"]
REACHES: tuple[Reach, ...] = get_args(Reach)
"""Powers that are measured in metres. They are boosted and adjusted as characteristics are."""

MAX_VALUE = 9999
MAX_SPD = 12
METRES_PER_INCH = 2

_SIXTH_EDITION = {
    "OCV": 3, "DCV": 3, "OMCV": 3, "DMCV": 3, "SPD": 2, "PD": 2, "ED": 2, "REC": 4, "END": 20, "STUN": 20,
    "RUNNING": 12, "SWIMMING": 4, "LEAPING": 4, "FLIGHT": 0,
}  # fmt: skip


def share(value: int, divisor: int) -> int:
    """`value / divisor` to the nearest, halves up. A negative characteristic gives nothing."""
    return (2 * max(value, 0) + divisor) // (2 * divisor)


def throw_metres(strength: int, kilograms: float = 100, *, running: bool = False, prone: bool = False) -> int:
    """8 m for each 5 STR beyond what lifts the load: half that from standing, and a quarter when prone."""
    spare = strength - (10 + 5 * log2(kilograms / 100))
    return max(
        0, int(8 * spare / 5 / (4 if prone else 1 if running else 2)) // METRES_PER_INCH * METRES_PER_INCH
    )


def base_values(edition: Edition, primaries: Mapping[str, int]) -> dict[str, int]:
    """What comes free with these primary characteristics: figured in 5e, fixed in 6e."""
    if edition == 6:
        return dict(_SIXTH_EDITION)
    strength, dex, con, body, ego = (max(primaries[name], 0) for name in ("STR", "DEX", "CON", "BODY", "EGO"))
    return _SIXTH_EDITION | {
        "OCV": share(dex, 3),
        "DCV": share(dex, 3),
        "OMCV": share(ego, 3),
        "DMCV": share(ego, 3),
        "SPD": 1 + dex // 10,
        "PD": share(strength, 5),
        "ED": share(con, 5),
        "REC": share(strength, 5) + share(con, 5),
        "END": 2 * con,
        "STUN": body + share(strength, 2) + share(con, 2),
        "LEAPING": METRES_PER_INCH * strength // 5,
    }


def _primary(title: str, *, folded: bool = False) -> Any:
    return Field(10, ge=-MAX_VALUE, le=MAX_VALUE, title=title, json_schema_extra={"folded": folded})


def _figured(title: str, *, most: int = MAX_VALUE, folded: bool = False) -> Any:
    return Field(None, ge=0, le=most, title=title, json_schema_extra={"folded": folded})


class Characteristics(Model):
    """As bought, before powers and equipment. One left blank is figured (5e) or has its base value (6e)."""

    STR: int = _primary("STR")
    DEX: int = _primary("DEX")
    CON: int = _primary("CON")
    BODY: int = _primary("BODY")
    INT: int = _primary("INT")
    EGO: int = _primary("EGO")
    PRE: int = _primary("PRE")
    COM: int = _primary("COM (5e)", folded=True)
    OCV: int | None = _figured("OCV")
    DCV: int | None = _figured("DCV")
    OMCV: int | None = _figured("OMCV", folded=True)
    DMCV: int | None = _figured("DMCV", folded=True)
    SPD: int | None = _figured("SPD", most=MAX_SPD)
    PD: int | None = _figured("PD")
    ED: int | None = _figured("ED")
    REC: int | None = _figured("REC")
    END: int | None = _figured("END")
    STUN: int | None = _figured("STUN")
    RUNNING: int | None = _figured("Run (m)", folded=True)
    SWIMMING: int | None = _figured("Swim (m)", folded=True)
    LEAPING: int | None = _figured("Leap (m)", folded=True)
    FLIGHT: int | None = _figured("Fly (m)", folded=True)

    def filled(self, edition: Edition) -> dict[str, int]:
        """Every characteristic, in the order of `CHARACTERISTICS`."""
        given = self.model_dump(exclude_none=True)
        values = base_values(edition, given) | given
        return {name: values[name] for name in CHARACTERISTICS}
