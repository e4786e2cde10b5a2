"""How fighters, fights and sheets are shown."""

from itertools import accumulate

from herotable.engine.game.display import Appraisal, Bar, Board, Card, Section, Stat
from herotable.engine.text import counted
from herotable.rulebooks.battleaxe.character.sheet import Character, Spell
from herotable.rulebooks.battleaxe.combat.skills import SAVE_BASE, TWO_ACTION_PENALTY
from herotable.rulebooks.battleaxe.state import Fight, Fighter


def card(fight: Fight, fighter: Fighter) -> Card:
    sheet = fighter.sheet
    bars = [Bar("Stamina", fighter.stamina, sheet.stamina), Bar("Wounds", fighter.wounds, sheet.wounds)]
    if sheet.power or sheet.spells:
        bars.append(Bar("Power", fighter.power, max(sheet.power, fighter.power)))
    stats = [Stat("Defence", sheet.defence), Stat("Armour", sheet.armour), Stat("Save", f"{sheet.save:+}")]
    if fighter.hero_points or fighter.ledger or sheet.ledger:
        stats.insert(0, Stat("Hero Points", fighter.hero_points))
    if initiative := 1 if fight.goes_first(fighter) else fighter.initiative:
        stats.append(Stat("Initiative", initiative))
    if fighter.training_points:
        stats.append(Stat("Training Points", fighter.training_points))
    return Card(
        fighter.id,
        fighter.name,
        fighter.side,
        tuple(bars),
        tuple(stats),
        _conditions(fight, fighter),
        () if fighter.dead else _notes(fighter),
        out=not fighter.standing,
    )


def _conditions(fight: Fight, fighter: Fighter) -> tuple[str, ...]:
    if fighter.dead:
        return ("Dead",)
    held = {
        fighter.left or "Out of the fight": fighter.withdrawn,
        "Declared": fight.declaring and fighter.ready,
        f"First until round {fighter.first_until}": fight.goes_first(fighter),
    }
    effects = (effect.strip() for effect in fighter.effects.split(","))
    return (*(condition for condition, holds in held.items() if holds), *filter(None, effects))


def _notes(fighter: Fighter) -> tuple[str, ...]:
    notes = {
        f"Declared: {'; '.join(declared.label for declared in fighter.plan)}": fighter.plan,
        f"−{TWO_ACTION_PENALTY} for two actions": fighter.hurried and fighter.plan,
        f"−{fighter.wounds_lost} to all skills from wounds": fighter.wounds_lost,
        f"{fighter.modifier:+} to all skills": fighter.modifier,
        f"Temporary power: {fighter.temporary_power}": fighter.temporary_power,
        "Will make the next strike miss": fighter.dodges_next,
        "Offered points only to stay alive": fighter.quiet,
        "Offered points at every chance": fighter.eager and not fighter.quiet,
    }
    return tuple(note for note, applies in notes.items() if applies)


def board(fight: Fight) -> Board:
    if fight.under_way:
        clock = f"Round {fight.round}: {'declaring' if fight.declaring else 'acting'}"
    else:
        clock = "In safety" if fight.safe else "After the fight" if fight.over else "Between fights"
    return Board(clock, tuple(fighter.id for fighter in fight.order() if fighter.standing))


def appraise(sheet: Character) -> Appraisal:
    numbers = ("defence", "armour", "stamina", "wounds", "power", "save", "hero_points", "training_points")
    facts = {name: getattr(sheet, name) for name in numbers}
    stats = tuple(Stat(Character.model_fields[name].title or name, facts[name]) for name in numbers)
    attacks = tuple((attack.name, f"{attack.skill:+}", attack.damage) for attack in sheet.attacks)
    sections = (
        Section("Attacks", ("Attack", "Skill", "Damage"), attacks),
        Section("Skills", ("Skill", "Bonus"), tuple((s.name, f"{s.skill:+}") for s in sheet.skills)),
        Section(
            "Spells",
            ("Spell", "Skill", "Level", "Power", "Save", "Effect"),
            tuple(map(_spell_row, sheet.spells)),
        ),
        Section("Acts that have earned a point", ("Act",), tuple((act,) for act in sheet.acts)),
        _ledger(sheet),
    )
    return Appraisal(_tagline(sheet), stats, sections, facts | {"acts": list(sheet.acts)})


def _ledger(sheet: Character) -> Section:
    entries = sheet.balanced_ledger
    balances = accumulate(entry.hero_points for entry in entries)
    rows = tuple(
        (e.reason, _change(e.hero_points), balance, _change(e.training_points))
        for e, balance in zip(entries, balances, strict=True)
    )
    return Section("Ledger", ("Reason", "Hero Points", "Balance", "Training Points"), rows)


def _change(points: int) -> str:
    return f"{points:+}" if points else ""


def _tagline(sheet: Character) -> str:
    parts = {
        f"Defence {sheet.defence}, stamina {sheet.stamina}": True,
        "casts spells": sheet.spells,
        counted(sheet.hero_points, "Hero Point"): sheet.hero_points,
    }
    return ", ".join(part for part, applies in parts.items() if applies)


def _spell_row(spell: Spell) -> tuple[int | str, ...]:
    save = "none" if spell.save == "none" else f"{SAVE_BASE + spell.level} {spell.save}"
    effect = (spell.damage, "area" if spell.area else "", "kills" if spell.deadly else "", spell.effect)
    return (spell.name, f"{spell.skill:+}", spell.level, spell.cost, save, "; ".join(filter(None, effect)))
