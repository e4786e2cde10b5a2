"""Time between fights. The GM's Time passes, a Rest and the gap before the next fight all go by `_wait`."""

from collections.abc import Collection, Iterator
from functools import reduce
from typing import NamedTuple

from herotable.engine.asking import Ask, Prompt
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero import clock, edits
from herotable.rulebooks.hero.combat.switches import drop
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.lasting import UNHEARD, accrue, end_effects, forget, refit
from herotable.rulebooks.hero.fight.speed import DAY, HOUR, MINUTE, OPENING, SEGMENTS, UNITS, roughly
from herotable.rulebooks.hero.fight.state import Circumstances, Fight, Fighter
from herotable.rulebooks.hero.fight.supplies import picked_up, restocked, supplies
from herotable.rulebooks.hero.ground.things import let_fall

NOW = OPENING - 1
"""What `Lasting.ends` is counted from while no fight is on."""
NIGHT = 8 * HOUR
MONTH = UNITS["month"]
RECOVERS_EACH_MINUTE = -30
WATCHED = 10 * MINUTE
"""For so long the dying go Turn by Turn. One whose Regeneration just keeps up would do so for ever."""

BLEEDING = Prompt("bleeding", "Someone is dying", "{1} is dying, and loses 1 BODY each Turn. What happens?")
_STANCH, _BLEED = "stanch", "bleed"
_FATES = {_STANCH: "Someone stops the bleeding", _BLEED: "Nobody does"}


class Care(NamedTuple):
    quarters: int = 4
    """How fast BODY heals, in quarters of the usual rate."""
    hourly: bool = True
    """Whether those below `RECOVERS_EACH_MINUTE` recover at all."""


class Restocked(Lasting):
    """Charges have come back, and will not again until it ends."""

    kind = "restocked"
    outlasts_fight = True


def pass_time(fight: Fight, segments: int, care: Care, words: str, ask: Ask) -> Fight:
    """For everyone. The GM may think better of it, if someone is dying."""
    before, (fight, left) = fight, _triage(fight, [f.id for f in fight.fighters], ask)
    if left is None:
        return before
    ask.announce(words)
    _tell_of_first_aid(before, fight, ask)
    fight = _stand_down(fight)
    for was in fight.fighters:
        fight = _wait(fight, was.id, segments, care, ask, abandoned=was.id in left)
        _report(was, fight.fighter(was.id), ask)
    return fight


def rest(fight: Fight, resting: Collection[FighterId], ask: Ask, *, healed: bool = False) -> Fight:
    """Until all their STUN and END are back. If they are `healed`, so is everything else."""
    before, (fight, left) = fight, _triage(fight, () if healed else resting, ask)
    if left is None:
        return before
    _tell_of_first_aid(before, fight, ask)
    fight = _stand_down(fight)
    for was in map(fight.fighter, resting):
        ask.new_line("{0} rests.", was.id)
        fight = refit(fight, fight.fighter(was.id), _freed(fight.fighter(was.id)), fading=True)
        fight, waited = _heal(fight, was.id) if healed else fight, 0
        while not waited or (_is_winded(fight.fighter(was.id)) and waited < MONTH):
            fight = _wait(fight, was.id, waited or MINUTE, Care(), ask, abandoned=was.id in left)
            waited += waited or MINUTE
        if not healed:
            ask.confide("It takes {time}.", was.id, time=roughly(waited) if waited > MINUTE else "a minute")
        _report(was, fight.fighter(was.id), ask)
    return fight


def move_on(fight: Fight, party: Collection[FighterId]) -> Fight:
    """The party alone, patched up and rested for the next fight."""

    def back(me: Fighter) -> Fighter:
        kept_out = me.summoner or any(not effect.lifted(me).withdrawn for effect in me.effects)
        out = me.withdrawn and bool(kept_out)
        return me._replace(withdrawn=out, left=me.left * out, stable=me.stable or me.dying)

    fight = reduce(edits.without, (f.id for f in fight.fighters if f.id not in party), fight)
    return Fight(fight.rules, rest(fight.each(back), party, UNHEARD).fighters)


def _triage(fight: Fight, among: Collection[FighterId], ask: Ask) -> tuple[Fight, list[FighterId] | None]:
    """The fight after first aid, and those left to bleed. They are None if no time is to pass."""
    left = []
    for dying in (f for f in fight.fighters if f.dying and f.id in among):
        fate = ask.choose(BLEEDING, GM, {"wait": "Let no time pass yet"} | _FATES, dying.id)
        if fate not in _FATES:
            ask.confide("No time passes.", reveals=(GM,))
            return fight, None
        fight = fight.put(dying._replace(stable=fate == _STANCH))
        left += [dying.id] * (fate == _BLEED)
    return fight, left


def _tell_of_first_aid(before: Fight, after: Fight, ask: Ask) -> None:
    for was, now in zip(before.fighters, after.fighters, strict=True):
        if was.dying and not now.dying:
            ask.new_line("{0}'s bleeding is stopped.", now.id)


def _stand_down(fight: Fight) -> Fight:
    """End the fight for good, so that it does not start again as the fallen come round."""
    fight = reduce(edits.without_upkeep, (f.id for f in fight.fighters), fight)
    fight = reduce(let_fall, fight.fighters, fight)
    by = max(0, fight.time - NOW)
    for was in fight.fighters:
        me = Fighter(was.id, was.name, was.side, was.sheet, was.stun, was.body, was.end, was.speed)._replace(
            **{name: getattr(was, name) for name in _KEPT},
            prone=was.knocked_out or was.dead,
            effects=tuple(e.older(by) for e in was.effects if e.outlasts_fight or e.lingers),
        )
        fight = refit(fight, was, picked_up(me), fading=True)
    calm = Fight(fight.rules, fight.fighters, battlefield=fight.battlefield, things=fight.things)
    return calm.each(lambda me: me._replace(speed=me.values["SPD"], resumes=0))


_KEPT = (
    "levels", "off", "spent", "stable", "dead", "withdrawn", "left", "circumstances", "summoner", "true_form",
)  # fmt: skip
"""What is still true of a fighter once a fight is over, besides its STUN, BODY, END and effects."""


def _freed(me: Fighter) -> Fighter:
    lasting = tuple(effect for effect in me.effects if effect.outlasts_fight)
    return me._replace(effects=lasting, circumstances=Circumstances(note=me.circumstances.note))


def _heal(fight: Fight, who: FighterId) -> Fight:
    me = fight.fighter(who)
    fight = end_effects(fight, me, [e for e in me.effects if not e.outlasts_healing], UNHEARD)
    me = fight.fighter(who)
    stun, body, end = (me.values[name] for name in ("STUN", "BODY", "END"))
    return fight.put(me._replace(stun=stun, body=body, end=end, spent=()))


def _is_winded(me: Fighter) -> bool:
    full = me.values
    recovers = full["REC"] > 0 and not me.dead
    return recovers and (me.stun < full["STUN"] or me.end < full["END"] or me.dying)


def _wait(fight: Fight, who: FighterId, segments: int, care: Care, ask: Ask, *, abandoned: bool) -> Fight:
    """One fighter's time, in as few steps as will do: each runs to the next thing that ends."""
    fight, gone = drop(fight, fight.fighter(who), ask), 0
    while gone < segments and not (me := fight.fighter(who)).dead:
        if me.dying and not abandoned:  # A poison or a fire has done it since the GM was asked.
            abandoned = ask.choose(BLEEDING, GM, _FATES, who) == _BLEED
            me = me._replace(stable=not abandoned)
        ends = (effect.ends - NOW for effect in me.effects if effect.ends is not None)
        watched = me.dying and gone < WATCHED
        step = max(1, min(segments - gone, SEGMENTS if watched else segments, *ends))
        turns, gone = (gone + step) // SEGMENTS - gone // SEGMENTS, gone + step
        fight = fight.put(me._replace(effects=tuple(effect.older(step) for effect in me.effects)))
        if turns:
            fight = _turns(fight, who, turns, care, ask)
        me = fight.fighter(who)
        fight = end_effects(fight, me, [e for e in me.effects if e.ends is not None and e.ends <= NOW], ask)
    me = fight.fighter(who)
    me = _slept(me, segments) if segments >= NIGHT and not me.dead else me
    return fight.put(me._replace(prone=me.knocked_out or me.dead))


def _turns(fight: Fight, who: FighterId, turns: int, care: Care, ask: Ask) -> Fight:
    waking = _surfaced(fight.fighter(who), turns, care)[1]
    # One who is still far under as they begin gains nothing from the usual recoveries.
    if asleep := turns - waking:
        fight = clock.end_turns(fight, fight.fighter(who), asleep, ask)
        now = fight.fighter(who)
        now = _surfaced(now, asleep, care)[0] if now.stun < health.RECOVERS_EACH_TURN else now
        fight = fight.put(now)
    if waking and not fight.fighter(who).dead:
        fight = clock.end_turns(fight, fight.fighter(who), waking, ask)
    return fight.put(_knit(fight.fighter(who), turns, care))


def _surfaced(me: Fighter, turns: int, care: Care) -> tuple[Fighter, int]:
    """The slow recoveries of the deeply unconscious, and the Turns that are left for the usual ones."""
    rec = me.values["REC"]
    for least, period in ((RECOVERS_EACH_MINUTE, HOUR), (health.RECOVERS_EACH_TURN, MINUTE)):
        if me.stun < least:
            if rec <= 0 or (period == HOUR and not care.hourly):
                return me, 0
            each, needed = period // SEGMENTS, -((me.stun - least) // rec)
            so_far = accrue(me, "STUN", 0, 1)[1] % each
            me, had = accrue(forget(me, "STUN"), "STUN", min(so_far + turns, needed * each), each)
            me, turns = me._replace(stun=me.stun + had * rec), max(0, so_far + turns - needed * each)
            if had < needed:
                break
    return me, turns


def _knit(me: Fighter, turns: int, care: Care) -> Fighter:
    """REC in BODY a month."""
    full = me.values["BODY"]
    if me.body < full and not (me.dead or me.dying):
        me, gain = accrue(me, "BODY", turns * SEGMENTS * max(0, me.values["REC"]) * care.quarters, 4 * MONTH)
        me = me._replace(body=min(full, me.body + gain))
    return forget(me, "BODY") if me.body >= full else me


def _slept(me: Fighter, segments: int) -> Fighter:
    """The last night of the time is taken to have ended a whole number of days after the first."""
    if me.effects_of(Restocked) or (stocked := restocked(me)).spent == me.spent:
        return me
    return stocked.gaining(Restocked(ends=NOW + DAY - (segments - NIGHT) % DAY))


def _report(was: Fighter, now: Fighter, ask: Ask) -> None:
    if changes := [f"{name} {old} → {new}" for name, old, new in _numbers(was, now) if old != new]:
        listed = "; ".join(changes).replace(" -", " −")
        ask.confide("{0}: {changes}.", now.id, changes=listed, opens_line=True)


def _numbers(was: Fighter, now: Fighter) -> Iterator[tuple[str, int, int]]:
    yield from (("STUN", was.stun, now.stun), ("BODY", was.body, now.body), ("END", was.end, now.end))
    yield from ((supply.label, supply.left(was), supply.left(now)) for supply in supplies(now.sheet))
