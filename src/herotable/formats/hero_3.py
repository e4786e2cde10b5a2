"""The third version of a table's state, for HERO: each kind of lasting effect has fields of its own."""

from typing import Any

_AMOUNTS = {
    "beset": "stun", "deflecting": "stopped", "environment": "in_area", "falling": "segments",
    "form": "halves", "grip": "strength", "impressed": "row", "maintained": "end", "zone": "top",
}  # fmt: skip
"""What an effect's `amount` stood for, if it now has a better name."""
_DATA = {
    "adjustment": ("fades", "turns", "cap", "serial"),
    "beset": ("dcv_lost",),
    "entangled": ("pd", "ed", "takes", "blocks", "no_teleport"),
    "hazard": ("dice", "interval", "killing", "against"),
    "over time": ("dice", "interval"),
    "transformed": ("healed_by",),
    "under fire": ("dice",),
    "wall": ("pd", "ed", "encloses", "placed"),
}
_MENTAL_INPUTS = ("over_ego", "maintained", "breakout")
_GONE = ("firing", "rolled", "screen", "struck focus")
"""Bookkeeping that is no longer needed."""


def upgrade(state: Any) -> None:
    # A dive is now asked for before an area's attack roll. The first release had no maps, and no dives.
    if (pending := state["pending"]) and "battlefield" in state["fight"]:
        rolled = [":Attack:" in answer["question"] for answer in pending["answers"]]
        first = rolled.index(True) if any(rolled) else len(rolled)
        pending |= {"answers": pending["answers"][:first], "early": pending["answers"][first:]}
    for fighter in state["fight"]["fighters"]:
        effects = [
            _effect(old, fighter["id"]) for old in fighter.get("effects", ()) if old["kind"] not in _GONE
        ]
        fighter["effects"] = [_influence(old) for old in fighter.pop("influences", ())] + effects
        # A power that the GM applies has charges as any other does.
        spent = sorted(fighter["spent"], key=lambda item: item[1])
        fighter["spent"] = sorted({_renamed(key): used for key, used in spent}.items())
        if swing := fighter["windup"] and fighter["windup"]["swing"]:
            moved = {name: swing.pop(name) for name in _MENTAL_INPUTS}
            options = dict(swing.get("options", ())) | moved
            swing["options"] = sorted(options.items())


def _renamed(supply: str) -> str:
    return "charges:" + supply.removeprefix("uses:") if supply.startswith("uses:") else supply


def _effect(old: Any, bearer: str) -> Any:
    kind, data = old["kind"], old["data"]
    new = {name: old[name] for name in ("kind", "name", "source", "ends", "cause")}
    new |= {_AMOUNTS.get(kind, "amount"): old["amount"], **dict(zip(_DATA.get(kind, ()), data, strict=False))}
    match kind:
        case "concentrating":
            new |= {"name": "", "defense": old["name"]}
        case "deflecting":
            new["source"] = bearer
        case "departing":
            new |= {"place": data[:2], "height": data[2], "steps": data[3], "multiple": data[4]}
        case "disabled":
            new["amount"] = 1
        case "entangled":
            new["blocks"] = new["blocks"].split()
        case "environment":
            new["penalties"] = data
        case "grip":
            new |= {"name": old["cause"], "cause": "", "choking": old["name"] == "choke"}
        case "running total":
            new |= {"damage": data[:3], "taken": data[3:]}
        case "zone":
            new["inside"] = data
    return new


def _influence(old: Any) -> Any:
    """What was asked of the victim was not kept. The most that can be asked lets play go on as it was."""
    name, source = old.pop("power"), old.pop("mentalist")
    return old | {"kind": "influence", "name": name, "source": source, "over_ego": 30}
