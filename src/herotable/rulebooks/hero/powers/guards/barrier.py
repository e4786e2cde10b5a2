"""Barriers and Force Walls. A wall stands between those who bear its effect and everyone else."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Move, Number, Pick, Toggle
from herotable.engine.game.roster import Settable
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import rare
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.combat.defending import cannot_move
from herotable.rulebooks.hero.damage.defenses import Taken
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, Dice
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import Extension, Hindrance, Lasting
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Declaration, Fight, Fighter, Kind
from herotable.rulebooks.hero.ground import screens
from herotable.rulebooks.hero.moves import attacking, objects
from herotable.rulebooks.hero.moves.common import takes_a_moment, takes_half
from herotable.rulebooks.hero.powers.diceless import Diceless

METRES_EACH = 2
"""The length of wall that shelters one fighter."""
NO_KNOCKBACK = 10**6
FRIENDS_TOO = Toggle(
    "friends_too", "Shelter the target's friends too", help="One fighter for each 2 m of wall."
)
SEEN_THROUGH = ("flash", "darkness")
"""The kinds of power that work on senses, which a wall does not stop."""


class Masonry(NamedTuple):
    """A wall's `data`. Its `amount` is its BODY."""

    pd: int = 0
    ed: int = 0
    encloses: int = 0
    placed: int = 0
    """It stands on the map, and its owner only keeps its numbers."""


class Barrier(Diceless):
    """Raised on a friend, it shelters. On a foe it needs a hit, and encloses."""

    kind: Literal["barrier"] = "barrier"
    helpful = True
    inputs = (FRIENDS_TOO,)

    pd: int = Field(8, ge=0, le=MAX_VALUE, title="PD")
    ed: int = Field(8, ge=0, le=MAX_VALUE, title="ED")
    body: int = Field(0, ge=0, le=MAX_VALUE, title="BODY", description="A 5th edition Force Wall has none.")
    length: int = Field(4, ge=1, le=MAX_VALUE, title="Length (m)")
    maintained: bool = rare(False, "Costs END each Phase", "As a 5th edition Force Wall does.")

    @property
    def points(self) -> int:
        figured = 3 * (self.pd + self.ed) // 2 + self.body + self.length + 2
        return self.active_points or min(MAX_VALUE, figured)

    @property
    def is_constant(self) -> bool:
        return self.maintained

    def described(self, dice: Dice) -> str:
        return f"A wall of {self.pd} PD, {self.ed} ED{f', {self.body} BODY' * bool(self.body)}"

    def hit(self, fight: Fight, profile: AttackProfile, target: Fighter, ask: Ask) -> Fight:
        inside = [target.id]
        if profile.declared.option(FRIENDS_TOO) and target.side == fight.fighter(profile.ocv.who).side:
            inside += [other for other in fight.others(target) if fight.fighter(other).side == target.side]
        return self.hit_area(fight, profile, inside[: max(1, self.length // METRES_EACH)], ask)

    def hit_area(self, fight: Fight, profile: AttackProfile, targets: Sequence[FighterId], ask: Ask) -> Fight:
        """Raising a wall again takes the old one down."""
        owner = fight.fighter(profile.ocv.who)
        wall = Effect(Wall.kind, profile.weapon.name, owner.id, self.body, cause=profile.weapon.name)
        fight = _rebuilt(fight, wall, None)
        for target in map(fight.fighter, targets):
            encloses = target.side != owner.side
            ask.announce("A wall closes round {0}." if encloses else "A wall rises before {0}.", target.id)
            fight = fight.put(target.gaining(wall._replace(data=(self.pd, self.ed, int(encloses)))))
        return screens.enclosed(fight, wall.name, owner.id)

    def worth(self, fight: Fight, me: Fighter, target: Fighter) -> float:
        """Walling a foe in pays only while there is another to fight meanwhile."""
        foes = [other for other in fight.fighters if other.side != me.side and other.standing]
        if target.side == me.side or len(foes) < 2 or any(foe.effects_of(Wall.kind) for foe in foes):
            return 0
        best = max(
            [target.values["STR"] // CLASS_POINTS, *(weapon.classes for weapon in target.sheet.attacks)]
        )
        return 0.4 if best <= min(self.pd, self.ed) + self.body // 2 else 0.1


class Wall(Lasting):
    kind = "wall"
    label = "behind a wall"
    unit = "BODY"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        if not masonry(self.effect).placed:
            yield "Walled in" if masonry(self.effect).encloses else "Behind a wall"

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        if not masonry(self.effect).placed:
            return super().ended(fight, me, ask)
        ask.new_line("{0}'s wall comes down.", me.id)
        return fight

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        pd, ed, *_ = masonry(self.effect)
        yield f"Wall: {f'{self.effect.amount} BODY, ' * bool(self.effect.amount)}{pd} PD, {ed} ED"

    def hindrance(self) -> Hindrance | None:
        return Hindrance(immobile="You are walled in.") if masonry(self.effect).encloses else None

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        def wall_in(size: int) -> Fight:
            wall = Effect(
                cls.kind, me.id, amount=size, data=(size, size, 1)
            )  # Walls of one name are one wall.
            return fight.put(me.gaining(wall)) if size else fight

        yield Settable(
            Number("wall_in", "Wall it in", 0, 0, 999, help="With this much BODY and defense."), wall_in
        )


class Screen(Lasting):
    """A wall as it stood when a hit began, for that hit alone. An area's one roll wears it only once."""

    kind = "screen"

    @property
    def wall(self) -> Effect:
        return self.effect._replace(kind=Wall.kind, ends=None)

    def immune(self, fight: Fight, me: Fighter, profile: AttackProfile) -> bool:
        return not _breaks_walls(profile)

    def shield(
        self, fight: Fight, me: Fighter, profile: AttackProfile, body: int, ask: Ask
    ) -> tuple[Fight, int]:
        return _strike(fight, self.wall, me.id, body, profile, ask)

    def soften(self, fight: Fight, me: Fighter, profile: AttackProfile, taken: Taken, ask: Ask) -> Taken:
        if not _stands(fight, self.wall):
            return taken
        ask.show("Behind the wall", 0, "×", reveals=(me.id,))
        return Taken(0, 0)

    def knockback_dice(self, fight: Fight, me: Fighter, profile: AttackProfile) -> int:
        return NO_KNOCKBACK if _stands(fight, self.wall) else 0


class Walls(Extension):
    def before_roll(
        self, fight: Fight, profile: AttackProfile, target: FighterId, ask: Ask
    ) -> tuple[Fight, bool]:
        if _breaks_walls(profile) or not in_the_way(fight, profile, target):
            return fight, False
        ask.announce("A wall is in the way.", target)
        return fight, True

    def before_effect(self, fight: Fight, profile: AttackProfile, target: FighterId, ask: Ask) -> Fight:
        if not (walls := in_the_way(fight, profile, target)):
            return fight
        copies = (wall._replace(kind=Screen.kind, ends=fight.time) for wall in walls)
        return fight.change(target, effects=(*copies, *fight.fighter(target).effects))

    def after_effect(self, fight: Fight, profile: AttackProfile, target: FighterId, ask: Ask) -> Fight:
        me = fight.fighter(target)
        copies = me.effects and me.effects_of(Screen.kind)
        return fight.put(me.losing(*copies)) if copies else fight


def in_the_way(fight: Fight, profile: AttackProfile, target: FighterId) -> list[Effect]:
    """The walls that an attack must cross, the attacker's own first."""
    one, other = fight.fighter(profile.ocv.who), fight.fighter(target)
    weapon = profile.weapon
    if not (one.effects or other.effects or fight.battlefield) or weapon.mental or weapon.indirect:
        return []
    if (weapon.power and weapon.power.kind in (*SEEN_THROUGH, "barrier")) or other.grabbed_by == one.id:
        return []
    walls = [
        wall for fighter in (one, other) for wall in fighter.effects_of(Wall.kind) if not masonry(wall).placed
    ]
    borne = [wall for wall in walls if sum(each.key == wall.key for each in walls) == 1]
    return screens.barriers_between(fight, one.id, other.id) + borne


def masonry(wall: Effect) -> Masonry:
    return Masonry(*map(int, wall.data))


def _breaks_walls(profile: AttackProfile) -> bool:
    return profile.maneuver.damages and not profile.blow.stun_only


def _stands(fight: Fight, wall: Effect) -> bool:
    return any(effect.key == wall.key for fighter in fight.fighters for effect in fighter.effects)


def _rebuilt(fight: Fight, wall: Effect, body: int | None) -> Fight:
    """The wall with this much BODY for all behind it, or with None, gone."""
    for fighter in fight.fighters:
        for own in (effect for effect in fighter.effects if effect.key == wall.key):
            fight = fight.put(
                fighter.losing(own) if body is None else fighter.gaining(own._replace(amount=body))
            )
    return fight


def _strike(
    fight: Fight, wall: Effect, near: FighterId, body: int, profile: AttackProfile, ask: Ask
) -> tuple[Fight, int]:
    """The fight after so much BODY meets a wall, and how much the wall takes from the attack."""
    pd, ed, *_ = masonry(wall)
    defense = objects.defense_against(profile.blow, ed if profile.weapon.against == "ED" else pd)
    past = max(0, body - defense)
    breaks = past >= max(1, wall.amount)
    if _stands(fight, wall):
        ask.show("BODY against the wall", body, reveals=())
        ask.show("Its defense", defense, "−", reveals=(near,))
        ask.announce(
            "The wall breaks." if breaks else "The wall cracks." if past else "The wall holds.", near
        )
    if breaks:
        return _rebuilt(fight, wall, None), defense + wall.amount
    return _rebuilt(fight, wall, wall.amount - past), body


def _offer_breach(fight: Fight, me: Fighter) -> Iterator[Move]:
    behind = tuple(who for who in (me.id, *fight.others(me)) if fight.fighter(who).effects_of(Wall.kind))
    if not behind:
        return
    if choices := objects.choices(objects.breakers(fight, me).values()):
        best = next(iter(choices))
        trapped = any(masonry(wall).encloses for wall in me.effects_of(Wall.kind))
        detail, weapon = f"{choices[best]} · no attack roll", Pick("weapon", "With", best, choices)
        yield Move(
            "breach", "Break a wall", "", detail, "" if trapped else attacking.MORE, behind, 1, (weapon,)
        )


def _breach(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    near = fight.fighter(action.targets[0])
    profile = profile_of(me, Declaration(weapon=str(action.inputs["weapon"])), fight.rules)
    ask.announce("{0} strikes at the wall with {attack}.", me.id, attack=profile.label)
    fight, works = objects.use(fight, phases.spend(fight, me, FULL_PHASE), profile, ask)
    if not works:
        return fight
    ask.mark("hit", me.id)
    body = objects.roll_body(profile.blow, me.id, ask)
    return _strike(fight, near.effects_of(Wall.kind)[0], near.id, body, profile, ask)[0]


def _shelters(me: Fighter) -> list[Effect]:
    return [wall for wall in me.effects_of(Wall.kind) if not (masonry(wall).encloses or masonry(wall).placed)]


def _offer_leave(fight: Fight, me: Fighter) -> Iterator[Move]:
    if _shelters(me):
        yield Move("leave_wall", "Step out from behind the wall", detail="A half Phase")


def _leave(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} steps out from behind the wall.", me.id)
    return fight.put(phases.spend(fight, me.losing(*_shelters(me)), 1, set_on=""))


KINDS = {
    "breach": Kind(_offer_breach, _breach, takes_half),
    "leave_wall": Kind(_offer_leave, _leave, takes_a_moment, lambda fight, me, action: cannot_move(me)),
}
