"""What stands between a blow and its target. Dice commands use it without loading a sheet's models."""

from typing import NamedTuple

from herotable.engine.records import record


@record
class Protection(NamedTuple):
    """All that protects one location against one kind of attack. `total` includes `resistant`."""

    total: int = 0
    resistant: int = 0
    hardened: int = 0
    """How much of `total` is Hardened."""
    hardened_resistant: int = 0
    impenetrable: bool = False
    negation: int = 0
    reduction: int = 0
    """Per cent, against normal damage."""
    resistant_reduction: int = 0
    """Per cent, against killing damage."""
    knocked_out: bool = False
    stun_vulnerability: int = 100
    body_vulnerability: int = 100
