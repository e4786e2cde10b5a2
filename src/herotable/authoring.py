"""All that a rulebook in another package may import."""

from herotable.engine.asking import NO, YES, Ask, Decision, Prompt
from herotable.engine.dice.rolls import Die, Draw, Pile, Roll, Total, dice
from herotable.engine.errors import Malformed, Refusal
from herotable.engine.game.analysis import Analysis, Dial, Figure, adding, figures_of, more_dice
from herotable.engine.game.calculators import Calculator, Calculators
from herotable.engine.game.checks import SECRET, Check, Checks, Verdict
from herotable.engine.game.display import Appraisal, Bar, Board, Card, Chart, Offer, Section, Stat
from herotable.engine.game.effects import Effect
from herotable.engine.game.endings import Endings
from herotable.engine.game.map_rules import MapRules
from herotable.engine.game.move_kinds import MoveKind, beginning
from herotable.engine.game.moves import BEGIN, Action, Input, Move, Number, Pick, Place, Text, Toggle, Value
from herotable.engine.game.roster import Roster, RosterRulebook, Settable, change, find
from herotable.engine.game.rulebook import Entrant, Outcome, Policy, Rulebook
from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import Hex
from herotable.engine.map.previews import Bearing, Preview, Reach
from herotable.engine.map.walking import Walker
from herotable.engine.map.walls import walls_of
from herotable.engine.models import HouseRules, Model, Sheet
from herotable.engine.working import GM, FighterId, Told

__all__ = [
    "BEGIN",
    "GM",
    "NO",
    "SECRET",
    "YES",
    "Action",
    "Analysis",
    "Appraisal",
    "Ask",
    "Bar",
    "Battlefield",
    "Bearing",
    "Board",
    "Calculator",
    "Calculators",
    "Card",
    "Chart",
    "Check",
    "Checks",
    "Decision",
    "Dial",
    "Die",
    "Draw",
    "Effect",
    "Endings",
    "Entrant",
    "FighterId",
    "Figure",
    "Hex",
    "HouseRules",
    "Input",
    "Malformed",
    "MapRules",
    "Model",
    "Move",
    "MoveKind",
    "Number",
    "Offer",
    "Outcome",
    "Pick",
    "Pile",
    "Place",
    "Policy",
    "Position",
    "Preview",
    "Prompt",
    "Reach",
    "Refusal",
    "Roll",
    "Roster",
    "RosterRulebook",
    "Rulebook",
    "Section",
    "Settable",
    "Sheet",
    "Stat",
    "Text",
    "Toggle",
    "Told",
    "Total",
    "Value",
    "Verdict",
    "Walker",
    "adding",
    "beginning",
    "change",
    "dice",
    "figures_of",
    "find",
    "more_dice",
    "walls_of",
]
