"""Skill and characteristic rolls, first aid, and Find Weakness."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from herotable.engine.asking import Ask, Prompt
from herotable.engine.game.moves import Action, Input, Move, Number, Pick, Toggle
from herotable.engine.text import counted
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.contests import Search, SkillValue
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind
from herotable.rulebooks.hero.moves.common import SKILLS, needs, takes_a_while, unless_out, unworn
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, familiar, succeeds, talents

MODIFIER = Number("modifier", "Modifier", low=-30, high=30, folded=False, help="Above 0 makes it easier.")
MARGIN = Toggle("margin", "Draw on, to see what it is made by")
FASTER = 3
"""The penalty for each step up the time chart."""
PACE = Pick(
    "pace",
    "Time taken",
    "0",
    {str(-n): f"{counted(n, 'step')} faster (−{FASTER * n})" for n in (3, 2, 1)}
    | {"0": "As usual"}
    | {str(n): f"{counted(n, 'step')} slower (+{n})" for n in range(1, 6)},
    help="Steps: a Phase, a Turn, a minute, 5 minutes, 20 minutes, an hour, 6 hours, a day and a week.",
)
DEFENSE = Pick(
    "defense",
    "In",
    "normal",
    {"normal": "Normal defenses", "resistant": "Resistant defenses"},
    folded=False,
    remembered=True,
)

RESIST = Prompt("resist", "Oppose with", "{1} tries {skill} on {0}. What opposes it?")


class Helping(Lasting):
    """Its bearer has made a complementary roll, whose bonus waits for the next roll on that side."""

    kind = "helping"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"{self.name} gives the next roll +{self.amount}"


def _worded(name: str, talent: SkillValue, rules: HeroRules) -> str:
    return f"{name} ({RESOLUTIONS[rules.resolution].written(talent)})"


@lru_cache(maxsize=512)
def _inputs(fighter: Fighter, rules: HeroRules) -> tuple[Input[Any], ...]:
    choices = {name: _worded(name, talent, rules) for name, talent in talents(fighter).items()}
    skill = Pick("skill", "Roll", "Perception", choices, folded=False, remembered=True)
    return (skill, MODIFIER, PACE, MARGIN) if rules.resolution == "beads" else (skill, MODIFIER, PACE)


def _rolls(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    yield Move(
        "skill",
        "Skill or characteristic",
        "",
        "It takes no time",
        SKILLS,
        inputs=_inputs(unworn(fighter), fight.rules),
    )


def _contests(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if targets := fight.others(fighter):
        detail = "Against another's skill or characteristic"
        yield Move(
            "oppose",
            "Opposed roll",
            "",
            detail,
            SKILLS,
            targets,
            inputs=_inputs(unworn(fighter), fight.rules),
        )


def paced(talent: SkillValue, action: Action) -> SkillValue:
    steps = int(PACE.of(action))
    return talent.modified("Time taken", steps if steps > 0 else FASTER * steps)


def helped(fight: Fight, side: str, talent: SkillValue) -> tuple[Fight, SkillValue]:
    """A side's complementary rolls are used up, and the best of them counts."""
    waiting = [e.amount for f in fight.fighters if f.side == side for e in f.effects_of(Helping)]
    spent = fight.each(lambda f: f.losing(*f.effects_of(Helping)) if f.side == side else f)
    return spent, talent.modified("Complementary", max(waiting, default=0))


def _roll(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    talent, against = paced(talents(fighter)[str(action.inputs["skill"])], action), None
    fight, talent = helped(fight, fighter.side, talent.modified("Modifier", MODIFIER.of(action)))
    if action.targets:
        ask.announce("{0} tries {skill} against {1}.", fighter.id, action.targets[0], skill=talent.label)
        theirs = talents(fight.fighter(action.targets[0]))
        names = sorted(theirs, key=lambda name: (name != talent.label, name != "Perception"))
        options = {f"with:{name}": _worded(name, theirs[name], fight.rules) for name in names}
        choice = ask.choose(RESIST, action.targets[0], options, fighter.id, skill=talent.label)
        against = theirs[choice.removeprefix("with:")]
    else:
        ask.announce("{0} tries {skill}.", fighter.id, skill=talent.label)
    margin = fight.rules.resolution != "beads" or MARGIN.of(action)
    made_by = RESOLUTIONS[fight.rules.resolution].skill(talent, against, fight.rules, ask, margin)
    # Nothing in play shows which.
    ask.confide("It fails." if made_by is None else "It succeeds.", fighter.id)
    if made_by is not None:
        ask.mark("Success", fighter.id)
        if margin:
            ask.confide("Made by {margin}.", fighter.id, *action.targets, margin=made_by)
    return fight


def _first_aid(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if dying := tuple(other.id for other in fight.fighters if other.dying):
        detail = "Paramedics, or 8- untrained · a full Phase"
        yield Move("stabilise", "Stop the bleeding", "", detail, SKILLS, dying, inputs=(MODIFIER,))


def _stabilise(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    fight = fight.put(phases.spend(fight, fighter, FULL_PHASE))
    patient = fight.fighter(action.targets[0])
    if not succeeds(
        fight, familiar(fighter, "Paramedics", "INT").modified("Modifier", MODIFIER.of(action)), ask
    ):
        ask.announce("{0} cannot stop {1}'s bleeding.", fighter.id, patient.id)
        return fight
    ask.announce("{0} stops {1}'s bleeding.", fighter.id, patient.id)
    return fight.put(patient._replace(stable=True))


def _searches(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if fighter.sheet.find_weakness is not None and (targets := fight.others(fighter)):
        detail = "Each success halves that defense · a half Phase"
        yield Move("weakness", "Find Weakness", "", detail, "", targets, inputs=(DEFENSE,))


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
    return fight.put(phases.spend(fight, fighter, 1)._replace(weaknesses=(*others, known)))


KINDS = {
    "skill": Kind(_rolls, _roll, unless_out, group=SKILLS),
    "oppose": Kind(_contests, _roll, unless_out, group=SKILLS),
    "stabilise": Kind(_first_aid, _stabilise, takes_a_while, needs(reach=True), group=SKILLS),
    "weakness": Kind(_searches, _search, _cannot_search),
}
