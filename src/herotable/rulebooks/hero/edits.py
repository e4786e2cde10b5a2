"""Changes from outside the rules: the GM's values, a new sheet, joining and leaving."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import cast

from herotable.engine.game.moves import Input, Number, Pick, Text, Toggle, V
from herotable.engine.game.roster import Settable
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.character.characteristics import MAX_SPD
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat.switches import Maintained, disable
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hooks import LASTING, Hampered, Lasting
from herotable.rulebooks.hero.fight.lasting import UNHEARD, caused_by, lift, refit
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Circumstances, Declaration, Fight, Fighter
from herotable.rulebooks.hero.fight.supplies import supplies

MOST = 10**9
HAMPERED = {"no": "As usual", "half": "Half", "zero": "0, as when Entangled"}


def settables(fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
    now = me.circumstances

    def by(blank: Input[V], change: Callable[[V], Fighter]) -> Settable[Fight]:
        return Settable(blank, lambda value: health.settle(fight, change(value)))

    def circumstance(blank: Input[V], change: Callable[[V], Circumstances]) -> Settable[Fight]:
        return by(blank, lambda value: me._replace(circumstances=change(value)))

    yield by(Number("stun", "STUN", me.stun, -MOST, MOST, folded=False), lambda stun: me._replace(stun=stun))
    yield by(
        Number("body", "BODY", me.body, -MOST, MOST, folded=False),
        lambda body: me._replace(body=body, dead=health.fatal(me._replace(body=body))),
    )
    yield by(Number("end", "END", me.end, 0, MOST, folded=False), lambda end: me._replace(end=end))
    yield by(Toggle("stunned", "Stunned", me.stunned, folded=False), lambda on: me._replace(stunned=on))
    yield by(Toggle("prone", "Prone", me.prone, folded=False), lambda on: me._replace(prone=on))
    if me.grabbed_by:
        yield by(
            Toggle("grabbed_by", "Grabbed", True, folded=False),
            lambda on: me if on else me._replace(grabbed_by=""),
        )
    note = Text("note", "Note", now.note, help="Anything to remember.", folded=False)
    yield circumstance(note, lambda text: now._replace(note=text))
    yield circumstance(Number("ocv", "OCV modifier", now.ocv, -99, 99), lambda ocv: now._replace(ocv=ocv))
    yield circumstance(Number("dcv", "DCV modifier", now.dcv, -99, 99), lambda dcv: now._replace(dcv=dcv))
    half = Toggle("half_ocv", "Half OCV", now.half_ocv, help="As when blinded.")
    yield circumstance(half, lambda on: now._replace(half_ocv=on))
    hampered = Pick("hampered", "DCV", now.hampered, HAMPERED)
    yield circumstance(hampered, lambda how: now._replace(hampered=cast("Hampered", how)))
    yield by(
        Number("speed", "SPD", me.speed, 0, MAX_SPD, help="A forced change, as by a Drain or an Aid."),
        partial(phases.force_speed, fight, me),
    )
    yield by(
        Toggle("halves", "Has a Phase in hand", me.halves > 0, help="Grants a held Phase, or takes it."),
        lambda has: me._replace(halves=(me.halves or FULL_PHASE) * has),
    )
    airborne = Toggle("airborne", "Airborne", now.airborne, help="One die fewer against knockback.")
    yield circumstance(airborne, lambda on: now._replace(airborne=on))
    underwater = Toggle("underwater", "Underwater", now.underwater, help="One die more against knockback.")
    yield circumstance(underwater, lambda on: now._replace(underwater=on))
    stable = Toggle("stable", "Stable", me.stable, help="Does not bleed at 0 BODY or less.")
    yield by(stable, lambda on: me._replace(stable=on))
    yield by(Toggle("dead", "Dead", me.dead), lambda on: me._replace(dead=on))
    withdrawn = Toggle("withdrawn", "Out of the fight", me.withdrawn, help="Fled, surrendered or captured.")
    yield by(withdrawn, lambda on: me._replace(withdrawn=on, left=me.left * on))
    yield by(Text("side", "Side", me.side), lambda side: me._replace(side=side or me.side))
    for supply in supplies(me.sheet):
        yield by(Number(supply.key, supply.label, supply.left(me), 0, supply.full), partial(supply.leave, me))
    if me.sheet.parts:
        powers = Pick(
            "disable", "Put out of order", "", {"": "Nothing"} | {name: name for name in me.sheet.parts}
        )
        yield Settable(powers, lambda name: disable(fight, me, [name] if name else [], UNHEARD))
    yield from _effect_settables(fight, me)
    for _, kind in sorted(LASTING.items()):
        yield from kind.settables(fight, me)


def _effect_settables(fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
    """Each effect can be ended, and its amount changed. Like effects go together, so that names stay put."""
    alike: dict[tuple[str, str], list[Lasting]] = {}
    for effect in me.effects:
        if effect.label:
            alike.setdefault((effect.kind, effect.name), []).append(effect)

    def switched(effects: list[Lasting], on: bool) -> Fight:
        return (
            fight
            if on
            else refit(fight, me, effects[0].lifted(me.losing(*effects)), fading=effects[0].amount > 0)
        )

    def resized(effects: list[Lasting], amount: int) -> Fight:
        changed = me.losing(*effects).gaining(replace(effects[0], amount=amount))
        return refit(fight, me, changed, fading=effects[0].amount > 0)

    for (kind, name), effects in alike.items():
        first, total = effects[0], sum(effect.amount for effect in effects)
        label = f"{first.label[0].upper()}{first.label[1:]}" + (f" ({name})" if name else "")
        yield Settable(Toggle(f"effect:{kind}:{name}", label, True, folded=False), partial(switched, effects))
        if first.unit:
            number = Number(
                f"amount:{kind}:{name}", f"{label}: {first.unit}", total, -MOST, MOST, folded=False
            )
            yield Settable(number, partial(resized, effects))


def with_sheet(fight: Fight, fighter: Fighter, sheet: Sheet) -> Fight:
    old, windup = fighter.sheet, fighter.windup
    kept = frozenset(sheet.switches) & frozenset(old.switches)
    changed = fighter._replace(
        sheet=sheet,
        name=fighter.name if sheet.name == old.name else sheet.name,
        off=(fighter.off & kept) | (sheet.starts_off - kept),
        dropped=fighter.dropped.intersection(sheet.attacks_by_name),
        windup=windup if windup and _still_has(sheet, windup.swing) else None,
    )
    return refit(fight, fighter, changed)


def _still_has(sheet: Sheet, swing: Declaration) -> bool:
    return swing.weapon in ("", *sheet.attacks_by_name) and swing.martial in ("", *sheet.maneuvers_by_name)


def joined(fight: Fight, newcomer: Fighter) -> Fight:
    """A latecomer loses ties. Rolling them again would shuffle the others, and betray one who is hidden."""
    fight = fight._replace(fighters=(*fight.fighters, newcomer))
    order = sorted((*fight.order, newcomer.id), key=lambda fighter: -fight.fighter(fighter).initiative)
    return fight._replace(order=tuple(order)) if fight.order else fight


def without_upkeep(fight: Fight, owner: FighterId) -> Fight:
    """End what a fighter is keeping up, since nobody else could."""
    for kept_up in fight.fighter(owner).effects_of(Maintained):
        for who, effect in caused_by(fight, owner, kept_up.name):
            fight = lift(fight, fight.fighter(who), effect)
    return fight


def without(fight: Fight, gone: FighterId) -> Fight:
    fight = without_upkeep(fight, gone)

    def forget(fighter: Fighter) -> Fighter:
        return fighter._replace(
            grabbed_by="" if fighter.grabbed_by == gone else fighter.grabbed_by,
            set_on="" if fighter.set_on == gone else fighter.set_on,
            summoner="" if fighter.summoner == gone else fighter.summoner,
            weaknesses=tuple(found for found in fighter.weaknesses if found.target != gone),
            effects=tuple(
                replace(effect, source=GM) if effect.source == gone else effect
                for effect in fighter.effects
                if not (effect.source == gone and effect.needs_source)
            ),
        )

    return fight._replace(
        fighters=tuple(forget(fighter) for fighter in fight.fighters if fighter.id != gone),
        order=tuple(other for other in fight.order if other != gone),
        waiting=tuple(other for other in fight.waiting if other != gone),
        acting="" if fight.acting == gone else fight.acting,
    )
