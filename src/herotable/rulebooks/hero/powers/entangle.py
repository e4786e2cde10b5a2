"""Entangle: webs, ice and bolas that hold a victim until they are broken."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move, Number, Text
from herotable.engine.game.roster import Settable
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.entries import SenseGroup, amount, rare
from herotable.rulebooks.hero.combat.attack_profile import profile_of, strength_end
from herotable.rulebooks.hero.damage.breaking import defense_against
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, strength_dice
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hit import Hit, force
from herotable.rulebooks.hero.fight.hooks import Hindrance, Lasting, ThisPhase
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Declaration, Fight, Fighter, Kind
from herotable.rulebooks.hero.moves import attacking, objects
from herotable.rulebooks.hero.moves.attack_inputs import OCV, WITH
from herotable.rulebooks.hero.moves.attacking import AttackKind
from herotable.rulebooks.hero.moves.common import MORE, takes_half
from herotable.rulebooks.hero.powers.aimed import Aimed, roll_effect

AIMED_OCV = -3
CUT_FREE = Text("cut_free", "At the Entangle")
CASUAL, TELEPORT = "casual", "teleport"
TRIED = ThisPhase("casual STR")
Takes = Literal["damage", "no damage", "only STR", "both"]


class Entangle(Aimed):
    kind: Literal["entangle"] = "entangle"
    extra_body: int = amount("Extra dice of BODY", most=100)
    extra_pd: int = amount("Extra PD")
    extra_ed: int = amount("Extra ED")
    takes: Takes = rare("damage", "From attacks it takes", "With “Both”, the victim takes the whole hit too.")
    blocks: tuple[SenseGroup, ...] = rare((), "Blocks senses", max_length=6)
    no_teleport: bool = rare(False, "Cannot be escaped by Teleportation")

    def affect(self, fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
        dice = hit.blow.dice
        strands = Entangled(
            amount=roll_effect(
                hit, ask, counted=True, dice=dice.plus(CLASS_POINTS * self.extra_body)
            ).counted,
            pd=dice.whole + self.extra_pd,
            ed=dice.whole + self.extra_ed,
            takes=self.takes,
            blocks=self.blocks,
            no_teleport=self.no_teleport,
        )
        for target in targets:
            ask.announce("{0} is Entangled." if strands.amount else "It does not hold {0}.", target)
            if strands.amount:
                ask.mark("Entangled", hit.by)
                fight = fight.put(strands.round(fight.fighter(target)))
        return fight

    def worth(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> float:
        if target.effects_of(Entangled) or (target.values["TELEPORTATION"] and not self.no_teleport):
            return 0
        dice = self.damage.whole
        weapons = (a.classes for a in target.sheet.attacks if a.does_body and a.limited.focus != "accessible")
        wear = max([target.values["STR"] // CLASS_POINTS, *weapons]) - dice - self.extra_pd
        return 0.6 if wear <= 0 else min(0.6, 0.15 * (dice + self.extra_body) / wear)


class Entangled(Lasting):
    kind = "entangled"
    label = "Entangled"
    unit = "BODY"
    lingers = True

    pd: int = 0
    ed: int = 0
    takes: Takes = "damage"
    blocks: tuple[SenseGroup, ...] = ()
    no_teleport: bool = False

    def round(self, victim: Fighter) -> Fighter:
        """A second Entangle keeps the best of each defense, and the higher BODY plus 1."""
        new = self
        for old in victim.effects_of(Entangled):
            new = replace(
                new, amount=max(new.amount, old.amount) + 1, pd=max(new.pd, old.pd), ed=max(new.ed, old.ed)
            )
        return victim.gaining(new).interrupted()

    @property
    def holds(self) -> bool:
        return True

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield from ("Entangled", *["Blind"] * ("sight" in self.blocks))

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"Entangle: {self.amount} BODY, {self.pd} PD, {self.ed} ED"

    def hindrance(self) -> Hindrance:
        return Hindrance(
            offense="half",
            defense="zero",
            denies=("movement", "limbs"),
            refusal="You are Entangled.",
            blinded=self.blocks,
        )

    def shield(self, fight: Fight, me: Fighter, hit: Hit, body: int, ask: Ask) -> tuple[Fight, int | None]:
        """It does not cushion a fall, or keep out what the GM deals."""
        aimed = bool(hit.declared.option(CUT_FREE))
        passes = self.takes == "only STR" or (self.takes == "no damage" and not aimed)
        if passes or hit.blow.stun_only or hit.cause in ("impact", "recoil", "hazard"):
            return fight, None if aimed else 0
        fight, defense, past = self.wear(fight, me, body, hit, ask)
        return fight, None if aimed else 0 if self.takes == "both" else defense + min(past, self.amount)

    def wear(self, fight: Fight, me: Fighter, body: int, hit: Hit, ask: Ask) -> tuple[Fight, int, int]:
        """The fight after so much BODY strikes the Entangle, its defense, and the BODY that got past that."""
        defense = defense_against(hit, self.pd, self.ed)
        past = max(0, body - defense)
        ask.show("BODY against the Entangle", body, reveals=(me.id,))
        ask.show("Its defense", defense, "−", reveals=(me.id,))
        if past >= self.amount:
            ask.announce("The Entangle breaks, and {0} is free.", me.id)
            return fight.put(me.losing(self)), defense, past
        ask.announce("The Entangle on {0} frays." if past else "The Entangle on {0} holds.", me.id)
        return fight.put(me.gaining(replace(self, amount=self.amount - past))), defense, past

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        yield Settable(
            Number("entangle", "Entangle it", 0, 0, 999, help="With this much BODY and defense."),
            lambda size: fight.put(cls(amount=size, pd=size, ed=size).round(me)) if size else fight,
        )

    def ways_out(self, fight: Fight, me: Fighter, helper: Fighter) -> Iterator[Action]:
        """First in the ways that cost least time, then with what rolls the most BODY."""
        if helper.id != me.id:
            return (move.action(helper.id, me.id) for move in _offer_free(fight, helper))
        ways = sorted(_offer_break_out(fight, me), key=lambda move: move.using not in (TELEPORT, CASUAL))
        return (move.action(me.id) for move in ways)


def _offer_break_out(fight: Fight, me: Fighter) -> Iterator[Move]:
    for strands in me.effects_of(Entangled):
        if me.values["TELEPORTATION"] and not strands.no_teleport:
            yield Move("break_out", "Teleport out of the Entangle", TELEPORT, "A half Phase")
        weapons = (
            item for item in objects.breakers(fight, me).items() if strands.takes != "only STR" or not item[0]
        )
        for place, (name, profile) in enumerate(weapons):
            label, detail = f"Break out with {name or 'STR'}", f"{profile.blow.dice.written} · no attack roll"
            yield Move("break_out", label, name and WITH + name, detail, MORE * (place > 1))
        if TRIED not in me.effects and (dice := strength_dice(me.values["STR"] // 2)).whole:
            yield Move("break_out", "Shrug off the Entangle", CASUAL, f"{dice.written} · it takes no time")


def _break_out(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    (strands,) = me.effects_of(Entangled)
    if action.using == TELEPORT:
        ask.announce("{0} teleports out of the Entangle.", me.id)
        return fight.put(phases.spend(fight, me.losing(strands), 1))
    ask.announce("{0} tries to break out.", me.id)
    if action.using == CASUAL:
        half = me.values["STR"] // 2
        shrug = Hit.plain(fight, "touch", me.id, force(strength_dice(half)))
        fight, _, _ = strands.wear(
            fight, me.gaining(TRIED), objects.roll_body(shrug.blow, me.id, ask), shrug, ask
        )
        return health.pay(fight, fight.fighter(me.id), strength_end(half, fight.rules), ask)
    profile = profile_of(me, Declaration(weapon=action.using.removeprefix(WITH)), fight.rules)
    fight, body = objects.batter(fight, me, profile, ask)
    fight, _, past = strands.wear(fight, fight.fighter(me.id), body or 0, profile.hit, ask)
    left = min(FULL_PHASE, past // max(1, strands.amount))
    return fight.put(phases.spend(fight, fight.fighter(me.id), FULL_PHASE - left))


def _offer_free(fight: Fight, me: Fighter) -> Iterator[Move]:
    if not (held := tuple(other for other in fight.others(me) if fight.fighter(other).effects_of(Entangled))):
        return
    precise = (p for p in objects.breakers(fight, me).values() if not (p.weapon.area or p.weapon.lingers))
    friend = any(fight.fighter(other).side == me.side for other in held)
    for place, profile in enumerate(precise):
        name, detail = profile.declared.weapon, f"{profile.blow.dice.written} at the Entangle alone · −3 OCV"
        group = "" if friend and not place else MORE
        yield Move(CUT_FREE.name, f"Cut free with {name or 'STR'}", WITH + name, detail, group, held)


def _cut_free(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    return attacking.declare(fight, me, action._replace(inputs={OCV.name: AIMED_OCV}), ask)


KINDS = {
    "break_out": Kind(_offer_break_out, _break_out, takes_half),
    CUT_FREE.name: AttackKind(_offer_free, _cut_free, takes_half, attacking.obstacle),
}
