"""What the ordinary computer cares for, and how much. `python -m benchmarks.fit` fits them by self-play."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False, slots=True)
class Weights:
    stunning: float = 0.41
    """The share of a foe that Stunning it is worth."""
    finishing: float = 0.56
    """The same for putting it out, beyond the damage."""
    overkill: float = 15
    """How far below 0 STUN it tries to take a foe, who would soon come round while others fought on."""
    powers: float = 1.1
    """What a power's own account of its worth is multiplied by, on a foe."""
    helping: float = 1.9
    """The same on a friend."""
    exposure: float = 0.9
    """How much it minds the hits that a lower DCV lets in."""
    end: float = 0.25
    """The price of END, once it is sure to run out."""
    foresight: float = 0.71
    """How much of the fight that it expects it saves END for."""
    pain: float = 1.9
    """How much it minds the STUN that it does to itself."""
    rest: float = 1
    """What the STUN of a recovery is worth."""
    wind_up: float = 1.4
    """What the damage of a wind-up counts for, if nobody can act against it."""
    answered: float = 0.1
    """What is left of that if the target acts first."""
    unanswered: float = 0.4
    """How much more is left if the target can neither Stun it nor defend."""
    meddled: float = 0.38
    """What is left for each other foe who acts first."""
    spoiling: float = 0.93
    """How much it cares to stop a foe's wind-up."""
    setting_up: float = 0.3
    """What a foe at half DCV is worth, in the Phases of friends who gain by it."""
    holding: float = 0.69
    """What the later squeezes of a Grab are worth."""
    escaping: float = 0.56
    """The Phases that being free of a Grab is worth."""
    phase_lost: float = 0.63
    """What it is worth to make a foe abort, as a share of the harm that the foe's Phase would have done."""
    denying: float = 0.79
    """How much more a blow is worth if its target is still to act in this Segment."""
    risk: float = 0.58
    """How much it fears losing a Phase that it holds."""
    abort: float = 1.9
    """The Phases that a defense must save."""
    lasting: float = 0.45
    """How much it counts the later blows that meet the same Dodge."""
    reeling: float = 2.1
    """The Phases that being Stunned costs."""
    survival: float = 6
    """The Phases that not being put out is worth."""
    closing: float = 0.19
    """It moves in rather than make an attack with less than this much of its best one's worth."""


FITTED = Weights()
