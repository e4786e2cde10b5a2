"""What happens between confrontations: rest, falls, awards, and the end of a story."""

from collections.abc import Collection

from herotable.engine.asking import Ask, Prompt
from herotable.engine.text import counted
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.character.sheet import MAX_POINTS
from herotable.rulebooks.hero8.combat.scoring import earn, heal, score
from herotable.rulebooks.hero8.combat.turns import LONG_REST
from herotable.rulebooks.hero8.edits import remove
from herotable.rulebooks.hero8.hooks import Hit
from herotable.rulebooks.hero8.options import Rules
from herotable.rulebooks.hero8.state import Fight, Fighter, Reserve
from herotable.rulebooks.hero8.status import Status

POINTS_A_ROUND_OF_REST = 3

LOSE_POINT, RETIRE = "lose_point", "retire"
PRICE_OF_DEFEAT = Prompt("defeat", "The price of defeat", "{0} was beaten. Lose 1 point for good, or retire?")


def garbage_points(feet: int = 0, mph: int = 0) -> int:
    return feet // 10 + mph // 10


def garbage(fight: Fight, who: FighterId, points: int, ask: Ask, caused_by: FighterId | None = None) -> Fight:
    """Score points that belong to nobody: a fall, a crash. They can beat a hero."""
    ask.announce("The garbage pool scores {points} against {0}.", who, points=points)
    return score(fight._replace(garbage=fight.garbage + points), Hit(who, points, credit=caused_by), ask)


def rest(fight: Fight, party: Collection[FighterId], rounds: int, ask: Ask) -> Fight:
    """A long rest restores everything, and a short one 3 points a round. Neither helps the beaten."""
    ask.announce("A rest of {rounds}.", rounds=counted(rounds, "round"))
    points = MAX_POINTS if rounds >= LONG_REST else POINTS_A_ROUND_OF_REST * rounds
    fight = disband(fight)
    for hero in fight.fighters:
        if hero.id in party:
            sidekick = hero.sidekick._replace(wounds=max(0, hero.sidekick.wounds - points))
            fight = heal(fight.put(fight.fighter(hero.id)._replace(sidekick=sidekick)), hero.id, points, ask)
    return fight


def award(fight: Fight, party: Collection[FighterId], points: int, ask: Ask) -> Fight:
    """Give battle points. A level gained during a confrontation counts once it is over."""
    for who in dict.fromkeys(fight.leader(member).id for member in party):
        hero = earn(fight.fighter(who), points, ask)
        fight = fight.put(hero if fight.raging else _banked(hero, fight.rules))
    return fight


def end_story(fight: Fight, party: Collection[FighterId], ask: Ask) -> Fight:
    """Each beaten hero loses a point for good or retires. All start afresh, with new grenades."""
    ask.announce("The story ends.")
    fight = disband(fight)
    for hero in fight.fighters:
        if hero.id in party and not hero.sheet.retired:
            hero = _banked(hero, fight.rules)
            if hero.status is Status.BEATEN:
                hero = _pay_for_defeat(hero, fight.rules, ask)
            fresh = Fighter(hero.id, hero.name, hero.sheet, hero.side, initiative=hero.initiative)
            fight = fight.put(hero if hero.sheet.retired else fresh.refitted(fight.rules))
    return fight


def _pay_for_defeat(hero: Fighter, rules: Rules, ask: Ask) -> Fighter:
    options = {LOSE_POINT: "Lose 1 point for good", RETIRE: "Retire"}
    can_pay = hero.sheet.unspent(rules) > 1
    if can_pay and ask.choose(PRICE_OF_DEFEAT, hero.id, options) == LOSE_POINT:
        ask.announce("{0} loses 1 point for good.", hero.id)
        return hero._replace(sheet=hero.sheet.but(lost_points=hero.sheet.lost_points + 1))
    ask.announce("{0} retires." if can_pay else "{0} has no point left to lose, and retires.", hero.id)
    return hero._replace(sheet=hero.sheet.but(retired=True))


def carry_over(fight: Fight, party: Collection[FighterId]) -> Fight:
    """The party as this confrontation left them, before the next."""
    heroes = [hero for hero in disband(fight).fighters if hero.id in party]
    return Fight(fight.rules, tuple(_carried(hero, fight) for hero in heroes))


def sit_out(fight: Fight) -> Fight:
    """A confrontation passes off stage, after which Mysterious Death brings a hero back."""
    party = [fighter.id for fighter in fight.fighters]
    return carry_over(carry_over(fight, party)._replace(round=1), party)


def _carried(hero: Fighter, fight: Fight) -> Fighter:
    hero = _banked(hero, fight.rules)
    sidekick = _carried_sidekick(hero, fight)
    rested = Fighter(hero.id, hero.name, hero.sheet, hero.side, used_up=hero.used_up, sidekick=sidekick)
    if hero.status is not Status.BEATEN:
        # It stays in its form until it picks again. A frailer one could not hold all its wounds.
        rested = rested._replace(chosen=hero.forms, picks_again=bool(hero.forms))
        return rested._replace(points=max(1, hero.points), full=hero.full).refitted(fight.rules)
    rested = rested.refitted(fight.rules)
    if hero.sitting_out and fight.round and cheats_death(hero):
        return rested
    return rested._replace(points=0, status=Status.BEATEN, sitting_out=True)


def _carried_sidekick(hero: Fighter, fight: Fight) -> Reserve:
    reserve, sheet = hero.sidekick, hero.sheet.sidekick
    if reserve.sitting_out and fight.round and sheet and sheet.hero.cheats_death:
        return Reserve(used_up=reserve.used_up)
    return reserve._replace(sitting_out=reserve.beaten)


def cheats_death(hero: Fighter) -> bool:
    return hero.sheet.cheats_death


def _banked(hero: Fighter, rules: Rules) -> Fighter:
    return hero._replace(sheet=hero.sheet.earning(hero.earned), earned=0).refitted(rules)


def disband(fight: Fight) -> Fight:
    """Selves merge, and summoned help goes home."""
    for helper in reversed(fight.fighters):
        if helper.summoner:
            hero, helper = fight.fighter(helper.summoner), fight.fighter(helper.id)
            if helper.is_sidekick:
                helper = _whole(helper, fight.rules)
                reserve = Reserve(helper.full - helper.points, helper.used_up, helper.points == 0)
                fight = fight.put(fight.fighter(hero.original)._replace(sidekick=reserve))
            elif helper.is_self and helper.points:
                status = helper.status if hero.status is Status.BEATEN else hero.status
                fight = fight.put(hero._replace(points=hero.points + helper.points, status=status))
            fight = remove(fight, helper.id)
    return fight.with_fighters(_whole(hero, fight.rules) for hero in fight.fighters)


def _whole(hero: Fighter, rules: Rules) -> Fighter:
    """A hero whose selves have given their points back."""
    if hero.shares == 1:
        return hero
    full = hero._replace(shares=1).refitted(rules).full
    return hero._replace(shares=1, full=full, points=min(full, hero.points))
