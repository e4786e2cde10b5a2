"""Entangle: webs, ice and bolas that hold a victim until they are broken."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Move, Number, Toggle
from herotable.engine.game.roster import Settable
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.entries import Attack, SenseGroup, amount, rare
from herotable.rulebooks.hero.character.powers import Aimed
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.combat import attack
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of, strength_end
from herotable.rulebooks.hero.damage.defenses import Blow
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, strength_dice
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hooks import EVERYTHING, Extension, Hindrance, Lasting, ThisPhase
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Declaration, Fight, Fighter, Kind
from herotable.rulebooks.hero.moves import attacking, objects
from herotable.rulebooks.hero.moves.common import takes_half
from herotable.rulebooks.hero.powers.aimed import roll_effect

AIMED_OCV = -3
AT_IT = Toggle("at_entangle", "At the Entangle")
CASUAL, TELEPORT, WITH = "casual", "teleport", "with:"
TRIED = Effect(ThisPhase.kind, "casual STR")
NEEDS_LIMBS = ("grab", "trip", "disarm", "shove", "throw", "choke", "block", "pick_up")


class Strands(NamedTuple):
    """An Entangle's `data`. Its `amount` is its BODY."""

    pd: int = 0
    ed: int = 0
    takes: str = "damage"
    blocks: str = ""
    holds_teleporters: int = 0


class Entangle(Aimed):
    kind: Literal["entangle"] = "entangle"
    extra_body: int = amount("Extra dice of BODY", most=100)
    extra_pd: int = amount("Extra PD")
    extra_ed: int = amount("Extra ED")
    takes: Literal["damage", "no damage", "only STR", "both"] = rare(
        "damage", "From attacks it takes", "With “Both”, the victim takes the whole hit too."
    )
    blocks: tuple[SenseGroup, ...] = Field(
        (), max_length=6, title="Blocks senses", json_schema_extra={"folded": True}
    )
    no_teleport: bool = rare(False, "Cannot be escaped by Teleportation")

    def hit(self, fight: Fight, profile: AttackProfile, target: Fighter, ask: Ask) -> Fight:
        return self.hit_area(fight, profile, [target.id], ask)

    def hit_area(self, fight: Fight, profile: AttackProfile, targets: Sequence[FighterId], ask: Ask) -> Fight:
        dice = profile.blow.dice
        body = roll_effect(profile, ask, counted=True, dice=dice.plus(CLASS_POINTS * self.extra_body)).counted
        pd, ed = dice.whole + self.extra_pd, dice.whole + self.extra_ed
        strands = Strands(pd, ed, self.takes, " ".join(self.blocks), int(self.no_teleport))
        for target in targets:
            if body:
                ask.announce("{0} is Entangled.", target)
                ask.mark("Entangled", profile.ocv.who)
                fight = fight.put(_entangled(fight.fighter(target), body, strands))
            else:
                ask.announce("It does not hold {0}.", target)
        return fight

    def worth(self, fight: Fight, me: Fighter, target: Fighter) -> float:
        if target.effects_of(Entangled.kind) or (target.sheet.teleportation and not self.no_teleport):
            return 0
        dice = self.damage.whole
        weapons = (a.classes for a in target.sheet.attacks if a.does_body and a.limited.focus != "accessible")
        wear = max([target.values["STR"] // CLASS_POINTS, *weapons]) - dice - self.extra_pd
        return 0.6 if wear <= 0 else min(0.6, 0.15 * (dice + self.extra_body) / wear)


def _entangled(victim: Fighter, body: int, new: Strands) -> Fighter:
    """A second Entangle keeps the best of each defense, and the higher BODY plus 1."""
    for old in victim.effects_of(Entangled.kind):
        was = Entangled(old).strands
        body, new = max(body, old.amount) + 1, new._replace(pd=max(was.pd, new.pd), ed=max(was.ed, new.ed))
    return victim.gaining(Effect(Entangled.kind, amount=body, data=tuple(new))).but(windup=None, set_on="")


class Entangled(Lasting):
    kind = "entangled"
    label = "Entangled"
    unit = "BODY"

    @property
    def strands(self) -> Strands:
        return Strands._make(self.effect.data)

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield from ("Entangled", *["Blind"] * ("sight" in self.strands.blocks))

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"Entangle: {self.effect.amount} BODY, {self.strands.pd} PD, {self.strands.ed} ED"

    def hindrance(self) -> Hindrance:
        blinded = frozenset(self.strands.blocks.split())
        return Hindrance(
            half_ocv=True, hampered="zero", immobile="You are Entangled.", restrained=True, blinded=blinded
        )

    def refusal(self, fight: Fight, me: Fighter, action: Action) -> str | None:
        martial = me.sheet.maneuvers_by_name.get(action.using) if action.move == "martial" else None
        return "You are Entangled." if (martial.effect if martial else action.move) in NEEDS_LIMBS else None

    def shield(
        self, fight: Fight, me: Fighter, profile: AttackProfile, body: int, ask: Ask
    ) -> tuple[Fight, int]:
        takes, aimed = self.strands.takes, profile.declared.option(AT_IT)
        if profile.blow.stun_only or takes == "only STR" or (takes == "no damage" and not aimed):
            return fight, EVERYTHING * aimed
        fight, defense, past = self.wear(fight, me, body, profile, ask)
        if aimed or takes == "both":
            return fight, EVERYTHING * aimed
        return fight, defense + min(past, self.effect.amount)

    def wear(
        self, fight: Fight, me: Fighter, body: int, profile: AttackProfile, ask: Ask
    ) -> tuple[Fight, int, int]:
        """The fight after so much BODY strikes the Entangle, its defense, and the BODY that got past that."""
        pd, ed, *_ = self.strands
        defense = objects.defense_against(profile.blow, ed if profile.weapon.against == "ED" else pd)
        past = max(0, body - defense)
        ask.show("BODY against the Entangle", body, reveals=(me.id,))
        ask.show("Its defense", defense, "−", reveals=(me.id,))
        if past >= self.effect.amount:
            ask.announce("The Entangle breaks, and {0} is free.", me.id)
            return fight.put(me.losing(self.effect)), defense, past
        ask.announce("The Entangle on {0} frays." if past else "The Entangle on {0} holds.", me.id)
        return fight.put(me.gaining(self.effect._replace(amount=self.effect.amount - past))), defense, past

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        def entangle(dice: int) -> Fight:
            return fight.put(_entangled(me, dice, Strands(dice, dice))) if dice else fight

        yield Settable(
            Number("entangle", "Entangle it", 0, 0, 999, help="With this much BODY and defense."), entangle
        )


def _offer_break_out(fight: Fight, me: Fighter) -> Iterator[Move]:
    for effect in me.effects_of(Entangled.kind):
        strands = Entangled(effect).strands
        if me.sheet.teleportation and not strands.holds_teleporters:
            yield Move("break_out", "Teleport out of the Entangle", TELEPORT, "A half Phase")
        weapons = [*objects.breakers(fight, me).items()]
        for place, (name, profile) in enumerate(
            w for w in weapons if strands.takes != "only STR" or not w[0]
        ):
            label, detail = f"Break out with {name or 'STR'}", f"{profile.blow.dice.written} · no attack roll"
            yield Move("break_out", label, name and WITH + name, detail, attacking.MORE * (place > 1))
        if TRIED not in me.effects and (dice := strength_dice(me.values["STR"] // 2)).whole:
            yield Move("break_out", "Shrug off the Entangle", CASUAL, f"{dice.written} · it takes no time")


def _break_out(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    (effect,) = me.effects_of(Entangled.kind)
    if action.using == TELEPORT:
        ask.announce("{0} teleports out of the Entangle.", me.id)
        return fight.put(phases.spend(fight, me.losing(effect), 1))
    ask.announce("{0} tries to break out.", me.id)
    if action.using == CASUAL:
        half, profile = me.values["STR"] // 2, profile_of(me, Declaration(), fight.rules)
        body = objects.roll_body(Blow(strength_dice(half)), me.id, ask)
        fight, _, _ = Entangled(effect).wear(fight, me.gaining(TRIED), body, profile, ask)
        return health.pay(fight, fight.fighter(me.id), strength_end(half, fight.rules), ask)
    profile = profile_of(me, Declaration(weapon=action.using.removeprefix(WITH)), fight.rules)
    fight, works = objects.use(fight, me, profile, ask)
    body = objects.roll_body(profile.blow, me.id, ask) if works else 0
    fight, _, past = Entangled(effect).wear(fight, fight.fighter(me.id), body, profile, ask)
    left = min(FULL_PHASE, past // max(1, effect.amount))
    return fight.put(phases.spend(fight, fight.fighter(me.id), FULL_PHASE - left))


def _offer_free(fight: Fight, me: Fighter) -> Iterator[Move]:
    held = tuple(other for other in fight.others(me) if fight.fighter(other).effects_of(Entangled.kind))
    weapons = (
        [item for item in objects.breakers(fight, me).items() if not item[1].weapon.area] if held else []
    )
    friend = any(fight.fighter(other).side == me.side for other in held)
    for place, (name, profile) in enumerate(weapons):
        detail = f"{profile.blow.dice.written} at the Entangle alone · −3 OCV"
        group = "" if friend and not place else attacking.MORE
        yield Move("cut_free", f"Cut free with {name or 'STR'}", WITH + name, detail, group, held)


def _cut_free(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    declared = Declaration(
        weapon=action.using.removeprefix(WITH), ocv=AIMED_OCV, options=((AT_IT.name, True),)
    )
    return attack.declare(fight, me, declared, action.targets, ask)


class SparesTheVictim(Extension):
    def weapon(self, weapon: Attack, totals: Totals, declared: Declaration) -> Attack:
        return weapon.but(knockback="none", penetrating=False) if declared.option(AT_IT) else weapon


KINDS = {
    "break_out": Kind(_offer_break_out, _break_out, takes_half),
    "cut_free": Kind(_offer_free, _cut_free, takes_half),
}
