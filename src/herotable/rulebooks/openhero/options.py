"""The base game that OpenHero's page of actions takes for granted. All of it is ours, so all is an option."""

from typing import Any, Literal

from pydantic import Field

from herotable.engine.models import HouseRules


def _ours(
    default: object, title: str, description: str, low: int | None = None, high: int | None = None
) -> Any:
    return Field(
        default, title=title, description=description, ge=low, le=high, json_schema_extra={"ours": True}
    )


class Rules(HouseRules):
    initiative_die: int = _ours(
        10, "Initiative die", "Initiative is this die plus Agility, each TURN.", 2, 100
    )
    tick_gap: int = _ours(
        15, "TICKs between actions", "A character acts again this many TICKs later.", 5, 999
    )
    extra_action_cost: int = _ours(
        2, "Extra action", "The POWER cost of each action after a TURN's first.", 0, 99
    )

    advantage_cancels: Literal["die for die", "wholly"] = _ours(
        "die for die", "Advantage cancels", "How advantage and disadvantage dice cancel each other."
    )
    miss_up_to: int = _ours(1, "Certain miss", "A kept die of this or less always misses.", 0, 5)
    critical_from: int = _ours(20, "Critical", "A kept die of this or more is a critical, and hits.", 10, 20)
    critical_rolls: int = _ours(
        2, "Critical damage", "How many times a critical rolls its damage dice.", 1, 4
    )

    protections_add: bool = _ours(
        True, "Protections add up", "AR, SR and DR all subtract from damage. If off, only the best does."
    )
    roll_with_percent: int = _ours(
        10, "Rolling with a hit", "The most damage that can be moved to POWER, as a percentage of it.", 0, 100
    )
    knockout_die: int = _ours(
        100, "Knockout die", "HP damage knocks out on this die at or under it.", 2, 1000
    )
    waking_die: int = _ours(
        20, "Waking die", "Between TURNs, this die at or under HP wakes a character.", 2, 1000
    )
    rest_percent: int = _ours(
        10, "Resting", "The percentage of full POWER that an action of rest regains.", 1, 100
    )

    block_pounds: int = _ours(50, "Pounds in a BLOCK", "BLOCKS is weight over this, rounded up.", 1, 9999)
    knock_back_feet: int = _ours(5, "Knock back", "Feet for each point of HP damage above BLOCKS.", 0, 100)
    obstacle_feet: int = _ours(
        25, "Obstacle distance", "An obstacle does a die for each so many feet left.", 1, 999
    )
    obstacle_die: int = _ours(4, "Obstacle die", "The die of damage that an obstacle does.", 2, 100)

    easy_save: int = _ours(5, "EASY save", "What d20 plus the bonus must reach.", 1, 99)
    average_save: int = _ours(10, "AVERAGE save", "What d20 plus the bonus must reach.", 1, 99)
    hard_save: int = _ours(15, "HARD save", "What d20 plus the bonus must reach.", 1, 99)

    special_disadvantage: int = _ours(1, "Special attack", "The disadvantage dice of a special attack.", 0, 5)
    head_shot_multiplier: int = _ours(
        2, "Head shot", "What a head shot multiplies the knockout chance by.", 1, 10
    )
    weak_point_ignores: Literal["AR", "SR", "DR", "all"] = _ours(
        "AR", "Weak point", "The protection that a shot at a weak point, or inside armour, ignores."
    )
    disarm_hurts: bool = _ours(False, "Disarming hurts", "A disarm does its damage too.")
    past_cover_percent: int = _ours(
        100, "Past cover", "The percentage of the cover's AC that a shot past it ignores.", 0, 100
    )

    carry_percent: int = _ours(
        50,
        "Unencumbered",
        "Someone who carries the grappler with this percentage of MAX_LIFT is not GRAPPLED.",
        0,
        100,
    )
    restrain_by: Literal["grapple roll", "HTH contest"] = _ours(
        "grapple roll", "Restraining", "What turns GRAPPLED into RESTRAINED."
    )
    grappled_disadvantage: int = _ours(
        1, "Attacking while GRAPPLED", "The disadvantage dice against anyone but the holder.", 0, 5
    )
    ties_break_out: bool = _ours(False, "Ties break out", "An HTH roll equal to the holder's breaks a grip.")

    brawl_pounds: int = _ours(
        5, "Lightest brawling weapon", "The weight from which an object adds a d2.", 1, 999
    )
    brawl_step: int = _ours(
        4, "Brawling step", "Each multiple of weight that steps the object's die up.", 2, 100
    )
    unwieldy_percent: int = _ours(
        50, "Unwieldy", "An object over this percentage of MAX_LIFT has a disadvantage die.", 0, 100
    )
    throw_feet: int = _ours(5, "Throwing", "An object flies this many feet × MAX_LIFT / its weight.", 1, 999)
    longest_throw: int = _ours(300, "Longest throw", "The most feet that an object can be thrown.", 5, 9999)
