"""Characters whose odds can be worked by hand."""

from herotable.engine import registry
from herotable.lab import Encounter


def hero8(name, *abilities, **fields):
    return registry.rulebook("hero8").sheet_type.parse({"name": name, "abilities": abilities, **fields})


def hero(name, attack=None, resistant=0, **characteristics):
    fields = {
        "name": name,
        "characteristics": characteristics,
        "attacks": [{"name": "Blast", "ranged": True, **attack}] if attack else [],
        "defenses": [{"name": "Armor", "pd": resistant, "ed": resistant}] if resistant else [],
    }
    return registry.rulebook("hero").sheet_type.parse(fields)


def easy_fight(book):
    """The first ready-made hero against the weakest opponent."""
    return Encounter.of(book.heroes()[0], book.opponents()[0])


def roughly(monkeypatch, near=0.2):
    """Have Rebalance settle for one option, far off, so that a few fights will do."""
    for name, value in {"WANTED": 1, "NEAR": near}.items():
        monkeypatch.setattr(f"herotable.lab.questions.rebalance.{name}", value)
