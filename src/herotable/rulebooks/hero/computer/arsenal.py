"""The attacks that are worth a thought, for one kind of fighter against another, with what each costs."""

from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from herotable.engine.game.moves import Action, Value
from herotable.engine.records import record
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.levels import all_on
from herotable.rulebooks.hero.character.maneuvers import STANDARD
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.character.totals import Assignment
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, can_push, profile_of
from herotable.rulebooks.hero.computer import estimates
from herotable.rulebooks.hero.computer.estimates import HARMLESS, MISSES, Harm, Odds
from herotable.rulebooks.hero.dice.notation import Dice, strength_dice
from herotable.rulebooks.hero.fight.hit import Hit, force
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter, Stance, Weakness
from herotable.rulebooks.hero.moves import attacking
from herotable.rulebooks.hero.moves.attack_inputs import PUSH, SPARE, declaration_of
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.powers.attacks import naked
from herotable.rulebooks.hero.powers.guards.damage_shield import DamageShield

ME, FOE = "me", "foe"
NOT_WORTH_MOVING = 0.85
"""Levels stay where they are if that gives this much of the best."""
WORTH_THE_TROUBLE = 1.15
"""A Haymaker or the like is forgotten unless it does this many times what a plain attack does."""
A_LUCKY_HIT = 0.1
"""Added to both chances before they are compared, so that a hopeless foe does not seem a danger."""

Levels = tuple[Assignment, ...]


class Kit(NamedTuple):
    """What a fighter has to fight with, apart from how it stands."""

    sheet: Sheet
    off: frozenset[str]
    effects: tuple[Lasting, ...] = ()
    """Those that change its numbers, or take room in a framework."""


@record
class Choice(NamedTuple):
    action: Action
    """With no actor and no target."""
    profile: AttackProfile
    harm: Harm
    end: int
    exposure: float
    """How much more often the foe then hits back: 0 for no change."""
    backlash: float
    """What each hit does to the attacker."""
    pins: bool
    """Whether a hit leaves the target at half DCV."""
    is_simple: bool
    """It is no area, wind-up or charge, whose worth depends on more than its target."""
    is_area: bool
    levels: tuple[Levels, ...]
    """The assignments of levels that suit it, the best first."""
    odds: Odds = MISSES

    @property
    def is_plain(self) -> bool:
        how = self.profile.maneuver
        return how.damages and not (how.delayed or how.full_phase or how.recoil or self.profile.declared.push)

    @property
    def damage(self) -> float:
        return self.odds.hits * self.harm.mean * (1 + self.harm.stuns)

    @property
    def merit(self) -> float:
        """Enough to choose between attacks that cost the same END."""
        return float(
            max(self.damage / 10, self.damage - self.odds.hits * self.backlash) / (1 + self.exposure) ** 0.6
        )

    def at(self, actor: FighterId, *targets: FighterId) -> Action:
        return Action(actor, self.action.move, self.action.using, targets, self.action.inputs)


class Arsenal:
    """It is worked out in a fight of the two alone, with nothing else going on. Get one from `arsenal`."""

    def __init__(self, mine: Kit, theirs: Kit, weakness: tuple[int, int], rules: HeroRules) -> None:
        self.rules, self._key, self._weakness = rules, (mine, theirs, weakness), Weakness(FOE, *weakness)
        self.me, self.foe = (
            Fighter(who, who, who, kit.sheet, 1, 1, 1, 1, off=kit.off, effects=kit.effects)
            for who, kit in ((ME, mine), (FOE, theirs))
        )
        self._fight = Fight(rules, (self.me, self.foe))
        self._weighed: dict[tuple[Declaration, Levels], Choice] = {}
        self._exposures: dict[tuple[Stance, Levels], float] = {}
        self._lists: dict[bool, list[Choice]] = {}
        profiles = (
            profile_of(self.foe, declaration_of(a), rules) for a in attacking.attacks_on(self.foe, ME)
        )
        blows = [p for p in profiles if estimates.does_damage(p.hit) and not p.maneuver.delayed]
        self._feared = max(blows, key=self._feared_for)
        self.danger = self._feared_for(self._feared)
        """The damage to expect of the foe's best plain attack."""
        winding_up = self.me._replace(stance=Stance(dcv=STANDARD["haymaker"].dcv))
        self.reply = (
            estimates.odds(self._fight, self.foe, self._feared, winding_up).chance,
            estimates.harm(self._feared.hit, self.me.totals, rules),
        )
        """The chance of that attack against a wind-up, and its harm."""
        self.points = max(
            1, *(max(p.weapon.points, p.blow.dice.points(killing=p.blow.killing)) for p in blows)
        )
        """Of the foe's largest attack, for how dangerous it is to others."""

    def _feared_for(self, blow: AttackProfile) -> float:
        hits = estimates.odds(self._fight, self.foe, blow, self.me).hits
        return hits * estimates.harm(blow.hit, self.me.totals, self.rules).mean

    def exposure(self, stance: Stance, levels: Levels = ()) -> float:
        if (found := self._exposures.get((stance, levels))) is None:
            usual, now = (
                estimates.odds(self._fight, self.foe, self._feared, me).hits + A_LUCKY_HIT
                for me in (self.me, self.me._replace(stance=stance, levels=levels))
            )
            found = self._exposures[stance, levels] = now / usual - 1
        return found

    def choices(self, *, easy: bool) -> list[Choice]:
        """The best first. An `easy` foe is at half DCV."""
        if easy not in self._lists:
            mine, theirs = (Kit(one.sheet, one.sheet.starts_off) for one in (self.me, self.foe))
            fresh = arsenal(mine, theirs, (0, 0), self.rules)
            # Sifting is slow, and what is best seldom changes with a Drain or a dropped force field.
            self._lists[easy] = (
                self._sifted(self.foe._replace(prone=easy))
                if fresh._key == self._key
                else [self.again(choice, choice.profile.declared) for choice in fresh.choices(easy=easy)]
            )
        return self._lists[easy]

    def again(self, choice: Choice, declared: Declaration) -> Choice:
        return self.weighed(declared, choice.levels[0])._replace(action=choice.action, levels=choice.levels)

    def _sifted(self, foe: Fighter) -> list[Choice]:
        kinds: dict[Hashable, Choice] = {}
        for action in _attacks(self._fight, self.me):
            ways = (self.weighed(declaration_of(action), levels) for levels in all_on(self.me.sheet))
            ranked = sorted(
                (aimed(self._fight, self.me, way, foe) for way in ways), key=lambda way: -way.merit
            )
            best, profile = ranked[0], ranked[0].profile
            suits = tuple(way.levels[0] for way in ranked if way.merit >= NOT_WORTH_MOVING * best.merit)
            # It keeps a plain attack with each weapon, since any may run out.
            move = action.move if action.move not in ("attack", "martial") or best.pins else ""
            weapon = profile.declared.weapon if best.is_plain or profile.weapon.area else profile.hit.close
            kind = move, weapon, profile.declared.push
            if kind not in kinds or best.merit > kinds[kind].merit:
                kinds[kind] = best._replace(action=action, levels=suits)
        plain = max(choice.damage for choice in kinds.values() if choice.is_plain)
        worthy = (choice for choice in kinds.values() if _is_worth_a_thought(choice, plain))
        return sorted(worthy, key=lambda choice: -choice.merit)

    def weighed(self, declared: Declaration, levels: Levels) -> Choice:
        """Any attack, but for its action and its odds."""
        if found := self._weighed.get((declared, levels)):
            return found
        me, foe, rules = self.me._replace(levels=levels) if levels else self.me, self.foe, self.rules
        profile, harm = profile_of(me, declared, rules), HARMLESS
        hit, how, stance = profile.hit, profile.maneuver, profile.stance
        if estimates.does_damage(hit):
            harm = estimates.harm(hit, foe.totals, rules, self._weakness)
        elif how.effect == "grab":
            harm, stance = self.touch(strength_dice(me.values["STR"]), foe), stance._replace(half=True)
        shields = (power.backlash(hit) for power in foe.totals.active if isinstance(power, DamageShield))
        touches = (Hit.plain(self._fight, "touch", FOE, weapon) for weapon in shields if weapon)
        backlash = sum(estimates.harm(touch, me.totals, rules).mean for touch in touches)
        if how.recoil:
            share = 1 if how.recoils_unless_moved and not rules.knockback else how.recoil
            backlash += self.touch(strength_dice(hit.blow.dice.points() // share), me).mean
        end = profile.end(profile.shots * declared.attacks) * (rules.track_end and me.feels_stun)
        pins = how.effect == "grab" or how.target_falls
        simple = not (hit.weapon.area or how.delayed or how.metres_per_dc)
        found = Choice(
            Action(ME, ""),
            profile,
            harm,
            end,
            self.exposure(stance, levels),
            backlash,
            pins,
            simple,
            bool(hit.weapon.area),
            (levels,),
        )
        return self._weighed.setdefault((declared, levels), found)

    def touch(self, dice: Dice, victim: Fighter) -> Harm:
        return estimates.harm(Hit.plain(self._fight, "touch", ME, force(dice)), victim.totals, self.rules)


arsenal = lru_cache(maxsize=1024)(Arsenal)


def _is_worth_a_thought(choice: Choice, plain: float) -> bool:
    """A weaker attack at range is kept, for when a close one cannot reach."""
    if choice.is_plain or choice.profile.weapon.area or (choice.pins and not choice.profile.declared.push):
        return True
    return choice.damage >= WORTH_THE_TROUBLE * plain / (1 if choice.profile.hit.close else 2)


def aimed(fight: Fight, me: Fighter, choice: Choice, foe: Fighter) -> Choice:
    """With its odds, as the two stand."""
    return choice._replace(odds=odds_of(fight, me, choice.profile, foe))


def odds_of(fight: Fight, me: Fighter, profile: AttackProfile, foe: Fighter) -> Odds:
    for hooks in foe.hooks:
        if hooks.immune(foe, profile.hit):
            return MISSES
    odds = estimates.odds(fight, me, profile, foe)
    if (attacks := profile.hit.declared.attacks) > 1:  # A miss ends it.
        return Odds(odds.chance, odds.hits * sum([odds.chance**earlier for earlier in range(attacks)]))
    return odds


def _attacks(fight: Fight, me: Fighter) -> Iterator[Action]:
    """All that do damage, or pin the foe."""
    rules = fight.rules
    may_push = rules.computer_pushes == "everyone" or not (
        rules.computer_pushes == "nobody" or me.sheet.minor
    )
    for action in (*attacking.attacks_on(me, FOE), *_maneuvers(fight, me)):
        profile = profile_of(me, declaration_of(action), rules)
        if estimates.does_damage(profile.hit):
            yield action
            if may_push and action.move != naked.MOVE and can_push(profile.weapon, profile.maneuver):
                yield action._replace(inputs={**action.inputs, PUSH.name: PUSH.high})
        elif profile.maneuver.effect == "grab" or profile.maneuver.target_falls:
            yield action


def _maneuvers(fight: Fight, me: Fighter) -> Iterator[Action]:
    for name, power in naked.NakedAdvantage.of(me).items():
        for weapon in power.weapons(me, fight)[: 0 if power.area else 1]:
            yield Action(ME, naked.MOVE, name, (), {"weapon": weapon})
    run_up: Mapping[str, Value] = {"velocity": attacking.top_speed(me, fight.rules)}
    sweeps = (("multiple", {"attacks": attacks, SPARE.name: True}) for attacks in (2, 3))
    for move, inputs in (*sweeps, ("move_by", run_up), ("move_through", run_up)):
        weapons = attacking.weapons_for(STANDARD[move], me.sheet, [*me.sheet.attacks_by_name, ""])
        for weapon in weapons[: attacking.WORKED_OUT]:
            yield Action(ME, move, "", (), {**inputs, "weapon": weapon} if weapons != [""] else inputs)
    yield from [Action(ME, "grab")] + [Action(ME, "trip")] * fight.rules.trip
