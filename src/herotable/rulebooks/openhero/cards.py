"""Sheets, fighters and the fight, as pages and terminals show them."""

from collections.abc import Iterable

from herotable.engine.game.display import Appraisal, Bar, Board, Card, Section, Stat
from herotable.engine.working import Told
from herotable.rulebooks.openhero.combat import harm, turns
from herotable.rulebooks.openhero.combat.dice import together
from herotable.rulebooks.openhero.options import Rules
from herotable.rulebooks.openhero.sheet import REACH, Blow, Character, Feat
from herotable.rulebooks.openhero.state import Fight, Fighter, Grip, Hold

HELD = {Hold.CLUNG_TO: "Clung to", Hold.GRAPPLED: "Grappled", Hold.RESTRAINED: "Restrained"}
HOLDING = {Hold.CLUNG_TO: "hangs on to", Hold.GRAPPLED: "grapples", Hold.RESTRAINED: "restrains"}


def summary(blow: Blow) -> str:
    parts = [f"{together(blow.hth, blow.dice)} {blow.damage_type}"]
    if blow.bonus:
        parts.append(f"{blow.bonus:+} to hit")
    if blow.cost:
        parts.append(f"{blow.cost} POWER")
    if blow.range > REACH:
        parts.append(f"{blow.range} ft")
    return ", ".join(parts) + (f"; carries {summary(blow.payload)}" if blow.payload else "")


def feat_summary(feat: Feat) -> str:
    return ", ".join([*(f"{aspect.amount} {aspect.name}" for aspect in feat.aspects), f"{feat.cost} POWER"])


def appraise(sheet: Character, rules: Rules) -> Appraisal:
    blocks = harm.blocks(rules, sheet)
    stats: dict[str, int | str] = {
        "HP": sheet.hp,
        "POWER": sheet.power,
        "AC": sheet.ac,
        "Attack bonus": f"{sheet.attack_bonus:+}",
        "Agility": sheet.agility,
        "HTH": str(sheet.hth_dice),
        "Weight": f"{sheet.weight} lb",
        "MAX_LIFT": f"{sheet.max_lift} lb",
        "BLOCKS": blocks,
    }
    attacks = {name: summary(blow) for name, blow in sheet.blows.items()}
    protections = tuple((layer.kind, layer.points, ", ".join(layer.stops)) for layer in sheet.protections)
    feats = tuple((name, feat_summary(feat)) for name, feat in sheet.all_feats.items())
    saves = tuple((name.title(), f"{bonus:+}") for name, bonus in sheet.saves.model_dump().items())
    ability = (("Ability", "Grapples and attacks in one TICK"),) if sheet.grapple_and_attack else ()
    return Appraisal(
        sheet.about or f"{sheet.hp} HP, {sheet.power} POWER",
        tuple(Stat(label, value) for label, value in stats.items()),
        (
            Section("Attacks", ("Attack", "Effect"), tuple(attacks.items())),
            Section("Protections", ("Kind", "Points", "Stops"), protections),
            Section("Feats", ("Feat", "Effect"), feats + ability),
            Section("Saves", ("Save", "Bonus"), saves),
        ),
        {"hp": sheet.hp, "power": sheet.power, "ac": sheet.ac, "blocks": blocks, "attacks": attacks},
    )


def card(fight: Fight, fighter: Fighter) -> Card:
    sheet = fighter.sheet
    stats = [Stat("AC", fighter.ac), Stat("Attack", f"{sheet.attack_bonus:+}")]
    stats.append(Stat("BLOCKS", harm.blocks(fight.rules, sheet)))
    if fight.under_way and turns.next_tick(fight, fighter):
        stats.append(Stat("TICKs", ", ".join(str(tick) for tick in fighter.ticks if tick <= fight.tick)))
    notes = [f"{layer.kind} {layer.points}: {', '.join(layer.stops)}" for layer in sheet.protections]
    if (cost := turns.action_cost(fight, fighter)) and turns.next_tick(fight, fighter):
        notes.append(f"Another action this TURN costs {cost} POWER")
    return Card(
        fighter.id,
        fighter.name,
        fighter.side,
        (Bar("HP", fighter.hp, sheet.hp), Bar("POWER", fighter.power, sheet.power)),
        tuple(stats),
        tuple(dict.fromkeys(_conditions(fight, fighter))),
        tuple(notes),
        out=fighter.out,
    )


def _conditions(fight: Fight, fighter: Fighter) -> Iterable[str]:
    states = {
        fighter.left: fighter.left,
        "Knocked out": fighter.knocked_out,
        "Out cold": fighter.knocked_out and not fighter.hp,
        "Fading": fighter.fading,
        "Evading": fighter.evasion is not None,
        "In cover": fighter.cover,
        "Disarmed": fighter.dropped,
        "Holding on": fight.grip_of(fighter.id),
    }
    yield from (name for name, holds in states.items() if holds)
    yield from (HELD[grip.hold] for grip in fight.grips_on(fighter.id))


def board(fight: Fight) -> Board:
    notices = [_grip_notice(grip) for grip in fight.grips]
    if actor := turns.acting(fight):
        # Not in the clock, because a TICK gives away the Agility of whoever acts on it.
        notices.insert(0, Told("TICK {tick}", facts={"tick": fight.tick}, reveals=(actor.id,)))
    clock = f"TURN {fight.turn}" if fight.turn else "Between fights"
    order = turns.order(fight) if fight.turn else fight.fighters
    return Board(clock, tuple(fighter.id for fighter in order), tuple(notices))


def _grip_notice(grip: Grip) -> Told:
    text = f"{{0}} {HOLDING[grip.hold]} {{1}}" + (" by the {part}." if grip.part else ".")
    return Told(text, (grip.holder, grip.held), {"part": grip.part})
