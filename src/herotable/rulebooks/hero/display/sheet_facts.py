"""What a sheet holds, as plain data for `herotable sheet --json`."""

from collections.abc import Iterable, Iterator
from typing import Any

from herotable.engine.models import Model
from herotable.rulebooks.hero.character.characteristics import CHARACTERISTICS
from herotable.rulebooks.hero.character.entries import Ability, Manual, Power
from herotable.rulebooks.hero.character.powers import AimedEntry
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.fight.supplies import supplies
from herotable.rulebooks.hero.resolution.values import roll_of


def facts_of(sheet: Sheet) -> dict[str, Any]:
    def plain(entries: Iterable[Model]) -> list[dict[str, Any]]:
        return [entry.model_dump(mode="json") for entry in entries]

    return {
        "edition": sheet.edition,
        "characteristics": {name: sheet.bought[name] for name in characteristics_of(sheet)},
        "totals": {name: sheet.totals().values[name] for name in characteristics_of(sheet)},
        "attacks": [
            attack.model_dump(mode="json")
            | {
                "end": _as_played(sheet, attack).end_cost,
                "adds_str": attack.uses_str,
                "stun_only": not attack.does_body,
            }
            for attack in sheet.attacks
        ],
        "powers": [
            power.model_dump(mode="json")
            | {"summary": power.summary, "end": _as_played(sheet, power).end_cost}
            for power in sheet.powers
        ],
        "frameworks": plain(sheet.frameworks),
        "reserves": plain(sheet.reserves),
        "tracks": {supply.label: supply.full for supply in supplies(sheet)},
        "defenses": plain(sheet.defenses),
        "boosts": plain(sheet.boosts),
        "maneuvers": plain(sheet.maneuvers),
        "levels": plain(sheet.levels),
        "skills": [
            skill.model_dump(mode="json") | {"roll": roll_of(skill, sheet.totals().values)}
            for skill in sheet.skills
        ],
        "manual": plain(entry for entry in left_to_the_gm(sheet) if tells_in_a_fight(entry)),
        "background": plain(entry for entry in left_to_the_gm(sheet) if not tells_in_a_fight(entry)),
    }


def _as_played(sheet: Sheet, power: Power) -> Power:
    """An attack's END may depend on the rest of the sheet."""
    aimed = [*sheet.attacks, *(each for each in sheet.powers if isinstance(each, AimedEntry))]
    return next(
        (played for each, played in zip(aimed, sheet.attacks_by_name.values(), strict=True) if each is power),
        power,
    )


def characteristics_of(sheet: Sheet) -> list[str]:
    return [name for name in CHARACTERISTICS if name != "COM" or sheet.edition == 5]


def left_to_the_gm(sheet: Sheet) -> Iterator[Manual]:
    """What is not automated at all, then the notes on what is."""
    yield from sheet.manual
    automated: list[tuple[str, Ability]] = [
        *sheet.attacks_by_name.items(),
        *((power.name, power) for power in sheet.powers if not isinstance(power, AimedEntry)),
        *sheet.maneuvers_by_name.items(),
        *(
            (entry.name, entry)
            for entry in (*sheet.defenses, *sheet.boosts, *sheet.levels, *sheet.vulnerabilities)
        ),
    ]
    for name, note in dict.fromkeys((name, entry.note) for name, entry in automated if entry.note):
        yield Manual(name=name, note=note)
    yield from (
        Manual(name=skill.name, note=skill.note, background=True) for skill in sheet.skills if skill.note
    )


def tells_in_a_fight(entry: Manual) -> bool:
    return bool(entry.dice) or not entry.background
