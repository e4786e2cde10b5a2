"""All that a rulebook in another package may import."""

from herotable.engine.asking import NO, YES, Ask, Decision, Prompt
from herotable.engine.calculators import Calculator, Calculators
from herotable.engine.display import Appraisal, Bar, Board, Card, Chart, Offer, Section, Stat
from herotable.engine.models import HouseRules, Model, Sheet
from herotable.engine.moves import BEGIN, Action, Input, Move, Number, Pick, Text, Toggle, Value
from herotable.engine.rolls import Die, Draw, Pile, Roll, Total, dice
from herotable.engine.roster import RosterRulebook, change, find
from herotable.engine.rulebook import Entrant, Outcome, Policy, Rulebook
from herotable.engine.working import GM, FighterId, Told

__all__ = [
    "BEGIN", "GM", "NO", "YES", "Action", "Appraisal", "Ask", "Bar", "Board", "Calculator", "Calculators",
    "Card", "Chart", "Decision", "Die", "Draw", "Entrant", "FighterId", "HouseRules", "Input", "Model",
    "Move", "Number", "Offer", "Outcome", "Pick", "Pile", "Policy", "Prompt", "Roll", "RosterRulebook",
    "Rulebook", "Section", "Sheet", "Stat", "Text", "Toggle", "Told", "Total", "Value", "change", "dice",
    "find",
]  # fmt: skip
