"""Skill and characteristic rolls, first aid, Find Weakness and breakouts."""

from collections.abc import Iterator
from typing import Any

from herotable.engine.asking import Ask, Prompt
from herotable.engine.errors import spelling
from herotable.engine.game.moves import Action, Input, Move, Number, Pick, Toggle
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind
from herotable.rulebooks.hero.moves.common import SKILLS
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.powers import mental
from herotable.rulebooks.hero.resolution.beads.piles import talent_side
from herotable.rulebooks.hero.resolution.contests import Modifier, Search, SkillValue
from herotable.rulebooks.hero.resolution.three_dice import skill_roll
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, talents

MODIFIER = Number("modifier", "Modifier", low=-30, high=30, folded=False, help="Above 0 makes it easier.")
MARGIN = Toggle("margin", "Draw on, to see what it is made by")
DEFENSE = Pick(
    "defense", "In", "normal", {"normal": "Normal defenses", "resistant": "Resistant defenses"}, folded=False
)
STEPS = {str(step): label for step, label in enumerate(mental.TIME_CHART)}

RESIST = Prompt("resist", "Oppose with", "{1} tries {skill} on {0}. What opposes it?")


def _worded(talent: SkillValue, rules: HeroRules) -> str:
    if rules.resolution == "beads":
        return f"{talent.label} ({talent_side(talent).base})"
    return f"{talent.label} ({skill_roll(talent.characteristic, talent.points, talent.levels)}-)"


def _inputs(fight: Fight, fighter: Fighter) -> tuple[Input[Any], ...]:
    choices = {name: _worded(talent, fight.rules) for name, talent in talents(fighter).items()}
    skill = Pick("skill", "Roll", "Perception", choices, folded=False, remembered=True)
    return (skill, MODIFIER, MARGIN) if fight.rules.resolution == "beads" else (skill, MODIFIER)


def _rolls(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    yield Move(
        "skill", "Skill or characteristic", "", "It takes no time", SKILLS, inputs=_inputs(fight, fighter)
    )


def _contests(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if targets := fight.others(fighter):
        detail = "Against another's skill or characteristic"
        yield Move("oppose", "Opposed roll", "", detail, SKILLS, targets, inputs=_inputs(fight, fighter))


def _roll(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    talent, against = _modified(talents(fighter)[str(action.inputs["skill"])], action), None
    if action.targets:
        ask.announce("{0} tries {skill} against {1}.", fighter.id, action.targets[0], skill=talent.label)
        theirs = talents(fight.fighter(action.targets[0]))
        names = sorted(theirs, key=lambda name: (name != talent.label, name != "Perception"))
        options = {f"with:{name}": _worded(theirs[name], fight.rules) for name in names}
        choice = ask.choose(RESIST, action.targets[0], options, fighter.id, skill=talent.label)
        against = theirs[choice.removeprefix("with:")]
    else:
        ask.announce("{0} tries {skill}.", fighter.id, skill=talent.label)
    margin = fight.rules.resolution != "beads" or MARGIN.of(action)
    made_by = RESOLUTIONS[fight.rules.resolution].skill(talent, against, fight.rules, ask, margin)
    ask.confide(
        "It fails." if made_by is None else "It succeeds.", fighter.id
    )  # Nothing in play shows which.
    if made_by is not None:
        ask.mark("hit", fighter.id)
        if margin:
            ask.confide("Made by {margin}.", fighter.id, *action.targets, margin=made_by)
    return fight


def _modified(talent: SkillValue, action: Action) -> SkillValue:
    bonus = MODIFIER.of(action)
    return talent._replace(modifiers=(*talent.modifiers, Modifier("Modifier", bonus))) if bonus else talent


def _first_aid(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if dying := tuple(other.id for other in fight.fighters if other.dying):
        detail = "Paramedics, or 8- untrained · a full Phase"
        yield Move("stabilise", "Stop the bleeding", "", detail, SKILLS, dying, inputs=(MODIFIER,))


def _stabilise(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    fight = fight.put(phases.spend(fight, fighter, FULL_PHASE))
    patient = fight.fighter(action.targets[0])
    trained = (talent for name, talent in talents(fighter).items() if spelling(name).startswith("paramedic"))
    talent = next(
        trained, SkillValue(fighter.id, "Paramedics", fighter.values["INT"], 1, minor=fighter.sheet.minor)
    )
    talent = _modified(talent, action)
    if RESOLUTIONS[fight.rules.resolution].skill(talent, None, fight.rules, ask) is None:
        ask.announce("{0} cannot stop {1}'s bleeding.", fighter.id, patient.id)
        return fight
    ask.announce("{0} stops {1}'s bleeding.", fighter.id, patient.id)
    return fight.put(patient.but(stable=True))


def _searches(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if fighter.sheet.find_weakness is not None and (targets := fight.others(fighter)):
        detail = "Each success halves that defense · a half Phase"
        yield Move("weakness", "Find Weakness", "", detail, SKILLS, targets, inputs=(DEFENSE,))


def _cannot_search(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    failed = fighter.weakness_of(action.targets[0]).failed
    return phases.no_moment(fight, fighter) or ("You have failed against this target." if failed else None)


def _search(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    target, resistant = fight.fighter(action.targets[0]), DEFENSE.of(action) == "resistant"
    known, theirs = fighter.weakness_of(target.id), target.sheet
    search = Search(
        fighter.id,
        target.id,
        fighter.sheet.find_weakness or 0,
        theirs.lack_of_weakness_resistant if resistant else theirs.lack_of_weakness,
        known.resistant if resistant else known.normal,
        fighter.sheet.minor,
        theirs.minor,
    )
    ask.announce("{0} looks for a weakness in {1}.", fighter.id, target.id)
    if RESOLUTIONS[fight.rules.resolution].find_weakness(search, fight.rules, ask):
        ask.announce("{0} finds a weakness in {1}.", fighter.id, target.id)
        ask.mark("Find Weakness", fighter.id)
        known = known._replace(normal=known.normal + (not resistant), resistant=known.resistant + resistant)
    else:
        ask.announce("{0} finds no weakness in {1}.", fighter.id, target.id)
        known = known._replace(failed=True)
    others = (weakness for weakness in fighter.weaknesses if weakness.target != target.id)
    return fight.put(phases.spend(fight, fighter, 1, weaknesses=(*others, known)))


def _breakouts(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    for number, held in enumerate(fighter.influences, 1):
        steps = Pick("steps", "Time gone by", str(mental.steps_gone_by(fight, held)), STEPS, folded=False)
        detail = "An extra try. In a fight, those that time brings are made for you."
        label, inputs = f"Break out of {held.power}", (steps, MODIFIER)
        yield Move("breakout", label, str(number), detail, SKILLS, inputs=inputs, gm_only=True)


def _break_out(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    held, steps = fighter.influences[int(action.using) - 1], int(action.inputs["steps"])
    free = mental.break_out(fight, fighter, held, steps, MODIFIER.of(action), ask)
    tried = held._replace(tries=max(held.tries, steps + 1))
    kept = (tried if other == held else other for other in fighter.influences if not (free and other == held))
    return fight.put(fighter.but(influences=tuple(kept)))


def _unless_out(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return None if fighter.standing else phases.unfit(fighter)


KINDS = {
    "skill": Kind(_rolls, _roll, _unless_out),
    "oppose": Kind(_contests, _roll, _unless_out),
    "stabilise": Kind(
        _first_aid, _stabilise, lambda fight, fighter, action: phases.no_moment(fight, fighter, FULL_PHASE)
    ),
    "weakness": Kind(_searches, _search, _cannot_search),
    "breakout": Kind(_breakouts, _break_out, _unless_out),
}
