"""Changes from outside the rules: the GM's values, a new sheet, leaving, and time between fights."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Input, Number, Pick, Text, Toggle
from herotable.engine.game.roster import Settable
from herotable.engine.game.rulebook import Entrant
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.character.characteristics import MAX_SPD
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat import switches
from herotable.rulebooks.hero.combat.limitations import Disabled
from herotable.rulebooks.hero.combat.supplies import after_fight, supplies
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hooks import CONTINUING, LASTING, MAINTAINED, meaning
from herotable.rulebooks.hero.fight.lasting import refit
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Circumstances, Declaration, Fight, Fighter

MOST = 10**9
HAMPERED = {"no": "As usual", "half": "Half", "zero": "0, as when Entangled"}


def settables(fight: Fight, fighter: Fighter) -> Iterator[Settable[Fight]]:
    now = fighter.circumstances

    def by(blank: Input[Any], change: Callable[[Any], Fighter]) -> Settable[Fight]:
        return Settable(blank, lambda value: health.settle(fight, change(value)))

    def field(blank: Input[Any]) -> Settable[Fight]:
        return by(blank, lambda value: fighter.but(**{blank.name: value}))

    def circumstance(blank: Input[Any]) -> Settable[Fight]:
        return by(blank, lambda value: fighter.but(circumstances=now._replace(**{blank.name: value})))

    def ending(name: str, label: str, ended: object) -> Settable[Fight]:
        blank = Toggle(name, label, True, folded=False)
        return by(blank, lambda goes_on: fighter if goes_on else fighter.but(**{name: ended}))

    yield field(Number("stun", "STUN", fighter.stun, -MOST, MOST, folded=False))
    yield by(
        Number("body", "BODY", fighter.body, -MOST, MOST, folded=False),
        lambda body: fighter.but(body=body, dead=health.fatal(fighter.but(body=body))),
    )
    yield field(Number("end", "END", fighter.end, 0, MOST, folded=False))
    yield field(Toggle("stunned", "Stunned", fighter.stunned, folded=False))
    yield field(Toggle("prone", "Prone", fighter.prone, folded=False))
    if fighter.grabbed_by:
        yield ending("grabbed_by", "Grabbed", "")
    if fighter.influences:
        yield ending("influences", "Under a mental power", ())
    yield circumstance(Text("note", "Note", now.note, help="Anything to remember.", folded=False))
    yield circumstance(Number("ocv", "OCV modifier", now.ocv, -99, 99))
    yield circumstance(Number("dcv", "DCV modifier", now.dcv, -99, 99))
    yield circumstance(Toggle("half_ocv", "Half OCV", now.half_ocv, help="As when blinded."))
    yield circumstance(Pick("hampered", "DCV", now.hampered, HAMPERED))
    yield by(
        Number("speed", "SPD", fighter.speed, 0, MAX_SPD, help="A forced change, as by a Drain or an Aid."),
        partial(phases.force_speed, fight, fighter),
    )
    yield by(
        Toggle("halves", "Has a Phase in hand", fighter.halves > 0, help="Grants a held Phase, or takes it."),
        lambda has: fighter.but(halves=(fighter.halves or FULL_PHASE) * has),
    )
    yield circumstance(Toggle("airborne", "Airborne", now.airborne, help="One die fewer against knockback."))
    yield circumstance(
        Toggle("underwater", "Underwater", now.underwater, help="One die more against knockback.")
    )
    yield field(Toggle("stable", "Stable", fighter.stable, help="Does not bleed at 0 BODY or less."))
    yield field(Toggle("dead", "Dead", fighter.dead))
    yield field(
        Toggle("withdrawn", "Out of the fight", fighter.withdrawn, help="Fled, surrendered or captured.")
    )
    yield by(Text("side", "Side", fighter.side), lambda side: fighter.but(side=side or fighter.side))
    for supply in supplies(fighter.sheet):
        blank = Number(supply.key, supply.label, supply.left(fighter), 0, supply.full)
        yield by(blank, partial(supply.leave, fighter))
    if powers := dict.fromkeys((*fighter.sheet.attacks_by_name, *(p.name for p in fighter.sheet.switchable))):
        blank_power = Pick(
            "disable", "Put out of order", "", {"": "Nothing"} | {name: name for name in powers}
        )
        yield Settable(blank_power, lambda name: disabled(fight, fighter, [name] if name else []))
    if fighter.influences:
        obeys = Toggle("obeys", "The mentalist plays it", any(held.obeys for held in fighter.influences))
        yield by(
            obeys, lambda on: fighter.but(influences=tuple(h._replace(obeys=on) for h in fighter.influences))
        )
    yield from _effect_settables(fight, fighter)
    for kind in LASTING.values():
        yield from kind.settables(fight, fighter)


def _effect_settables(fight: Fight, fighter: Fighter) -> Iterator[Settable[Fight]]:
    """Each effect can be ended, and its amount changed. Like effects go together, so that names stay put."""
    alike: dict[tuple[str, str], list[Effect]] = {}
    for effect in fighter.effects:
        if meaning(effect).label:
            alike.setdefault((effect.kind, effect.name), []).append(effect)

    def replaced(effects: list[Effect], amount: int | None) -> Fight:
        rest = fighter.losing(*effects)
        changed = (
            meaning(effects[0]).lifted(rest)
            if amount is None
            else rest.gaining(effects[0]._replace(amount=amount))
        )
        return refit(fight, fighter, changed, fading=effects[0].amount > 0)

    def switched(effects: list[Effect], on: bool) -> Fight:
        return fight if on else replaced(effects, None)

    for (kind, name), effects in alike.items():
        lasting = LASTING[kind]
        label = f"{lasting.label[0].upper()}{lasting.label[1:]}" + (f" ({name})" if name else "")
        yield Settable(Toggle(f"effect:{kind}:{name}", label, True, folded=False), partial(switched, effects))
        if lasting.unit:
            total = sum(effect.amount for effect in effects)
            number = Number(
                f"amount:{kind}:{name}", f"{label}: {lasting.unit}", total, -MOST, MOST, folded=False
            )
            yield Settable(number, partial(replaced, effects))


def disabled(fight: Fight, owner: Fighter, names: Sequence[str]) -> Fight:
    """The fight with these powers out of order until it ends."""
    bare = owner
    for name in names:
        bare = bare.gaining(Effect(Disabled.kind, name))
    fight = refit(fight, owner, bare)
    return switches.switch_off(fight, fight.fighter(owner.id), names)


def with_sheet(fight: Fight, fighter: Fighter, sheet: Sheet) -> Fight:
    old, windup = fighter.sheet, fighter.windup
    kept = frozenset(sheet.switches) & frozenset(old.switches)
    changed = fighter.but(
        sheet=sheet,
        name=fighter.name if sheet.name == old.name else sheet.name,
        spent=tuple((_upgraded(key, sheet), used) for key, used in fighter.spent),
        off=(fighter.off & kept) | (sheet.starts_off - kept),
        dropped=fighter.dropped.intersection(sheet.attacks_by_name),
        windup=windup if windup and _still_has(sheet, windup.swing) else None,
    )
    return refit(fight, fighter, changed)


def _still_has(sheet: Sheet, swing: Declaration) -> bool:
    return swing.weapon in ("", *sheet.attacks_by_name) and swing.martial in ("", *sheet.maneuvers_by_name)


def _upgraded(key: str, sheet: Sheet) -> str:
    """Charges stay spent when a new sheet automates a power that the GM used to apply."""
    kind, _, name = key.partition(":")
    return f"charges:{name}" if kind == "uses" and name not in sheet.manual_by_name else key


def joined(fight: Fight, newcomer: Fighter) -> Fight:
    """A latecomer loses ties. Rolling them again would shuffle the others, and betray one who is hidden."""
    fight = fight._replace(fighters=(*fight.fighters, newcomer))
    order = sorted((*fight.order, newcomer.id), key=lambda fighter: -fight.fighter(fighter).initiative)
    return fight._replace(order=tuple(order)) if fight.order else fight


def without_upkeep(fight: Fight, owner: FighterId) -> Fight:
    """End what a fighter is keeping up on others, since nobody else could."""
    kept_up = {(owner, effect.name) for effect in fight.fighter(owner).effects_of(MAINTAINED)}
    for other in fight.fighters if kept_up else ():
        for effect in other.effects:
            if (effect.source, effect.cause) in kept_up:
                bearer = fight.fighter(other.id)
                fight = refit(fight, bearer, bearer.losing(effect), fading=effect.amount > 0)
    return fight


def without(fight: Fight, gone: FighterId) -> Fight:
    fight = without_upkeep(fight, gone)

    def forget(fighter: Fighter) -> Fighter:
        return fighter.but(
            grabbed_by="" if fighter.grabbed_by == gone else fighter.grabbed_by,
            set_on="" if fighter.set_on == gone else fighter.set_on,
            summoner="" if fighter.summoner == gone else fighter.summoner,
            weaknesses=tuple(found for found in fighter.weaknesses if found.target != gone),
            influences=tuple(held for held in fighter.influences if held.mentalist != gone),
            effects=tuple(e._replace(source=GM) if e.source == gone else e for e in fighter.effects),
        )

    return fight._replace(
        fighters=tuple(forget(fighter) for fighter in fight.fighters if fighter.id != gone),
        order=tuple(other for other in fight.order if other != gone),
        waiting=tuple(other for other in fight.waiting if other != gone),
        acting="" if fight.acting == gone else fight.acting,
    )


def rested(fighter: Fighter, *, healed: bool = False) -> Fighter:
    """After some minutes: STUN and END are back. Wounds, charges and choices of levels and powers stay."""
    lasting = tuple(
        e for e in fighter.effects if (meaning(e).outlasts_healing if healed else meaning(e).outlasts_fight)
    )
    run_out = (e.name for e in fighter.effects_of(CONTINUING) if e.name in fighter.sheet.switches)
    was, fighter = fighter, fighter.but(effects=lasting, off=fighter.off.union(run_out))
    full = fighter.values
    return Fighter.fresh(Entrant(fighter.id, fighter.name, fighter.sheet, fighter.side)).but(
        stun=full["STUN"],
        end=full["END"],
        speed=full["SPD"],
        body=full["BODY"]
        if healed
        else min(full["BODY"], was.body + max(0, full["BODY"] - was.values["BODY"])),
        spent=() if healed else after_fight(fighter),
        effects=lasting,
        summoner=fighter.summoner,
        true_form=fighter.true_form,
        withdrawn=fighter.withdrawn and bool(fighter.summoner or fighter.effects_of("transformed")),
        off=fighter.off,
        levels=fighter.levels,
        stable=fighter.stable,
        dead=fighter.dead,
        circumstances=Circumstances(note=fighter.circumstances.note),
    )
