"""STUN, BODY and END: losing them, getting them back, and the states that follow."""

from herotable.engine.asking import Ask
from herotable.rulebooks.hero.dice.blow import Taken, stuns
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.dice.notation import MAX_DAMAGE_DICE, Dice
from herotable.rulebooks.hero.fight.state import NO_STANCE, Fight, Fighter

END_PER_STUN_DIE = 2
RECOVERS_EACH_PHASE = -10
RECOVERS_EACH_TURN = -20
"""The least STUN at which the knocked out still do."""


def suffer(fight: Fight, fighter: Fighter, taken: Taken, ask: Ask, named: bool = False) -> Fight:
    """One attack's damage, after defenses. If the log has just `named` the victim, it does not again."""
    stun, body = taken.stun * fighter.feels_stun, taken.body
    if ask.logging:
        loss = ", ".join(f"{n} {kind}" for n, kind in ((stun, "STUN"), (body, "BODY")) if n) or "no damage"
        text = "{loss}." if named else "{0} takes {loss}."
        ask.confide(text, fighter.id, loss=loss.replace("no", "No") if named else loss)
    if not (stun or body):
        return fight
    hurt = fighter._replace(
        stun=fighter.stun - stun, body=fighter.body - body, stable=fighter.stable and not body
    )
    if fight.rules.one_hit_mooks and fighter.sheet.minor and not fighter.withdrawn:
        _becomes("out of the fight", fighter, ask, named)
        hurt = hurt._replace(withdrawn=True)
    elif stunned_by(hurt, stun):
        _becomes("Stunned", fighter, ask, named)
        ask.mark("Stunned", fighter.id)
        hurt = hurt._replace(stunned=True)
    return worsen(fight, fighter, hurt, ask, named)


def stunned_by(fighter: Fighter, stun: int) -> bool:
    return fighter.stun > 0 and fighter.sheet.automaton == "no" and stuns(stun, fighter.values["CON"])


def worsen(fight: Fight, was: Fighter, fighter: Fighter, ask: Ask, named: bool = False) -> Fight:
    """Put a fighter back after a loss, and say what it has led to."""
    if fighter.body <= 0:
        fighter = fighter._replace(dead=fighter.dead or fatal(fighter))
    if fighter.dead and not was.dead:
        _becomes("dead" if fighter.sheet.automaton == "no" else "destroyed", fighter, ask, named)
    elif not fighter.dead and (fighter.stun <= 0 or fighter.body <= 0):
        if fighter.knocked_out and not was.knocked_out:
            _becomes("knocked out", fighter, ask, named)
        if fighter.dying and not was.dying:
            _becomes("dying", fighter, ask, named)
    return settle(fight, fighter)


def _becomes(state: str, fighter: Fighter, ask: Ask, named: bool) -> None:
    if ask.logging:
        ask.announce(f"{state.capitalize()}!" if named else f"{{0}} is {state}.", fighter.id)


def fatal(fighter: Fighter) -> bool:
    """Death goes by BODY before any Aid or Drain."""
    return fighter.body <= (
        -fighter.sheet.totals(fighter.off).values["BODY"] if fighter.sheet.automaton == "no" else 0
    )


def settle(fight: Fight, fighter: Fighter) -> Fight:
    """Put a fighter back. One who is Stunned or down drops whatever they were doing."""
    if fighter.standing and not fighter.stunned:
        return fight.put(fighter)
    fighter = fighter._replace(halves=0, waits=False, stance=NO_STANCE, windup=None, set_on="")
    if fighter.knocked_out or fighter.dead:
        fighter = fighter._replace(prone=True, stunned=False, borrowed=False)
    return let_go(fight.put(fighter), fighter)


def let_go(fight: Fight, holder: Fighter) -> Fight:
    for other in fight.fighters if holder.id in fight.holders else ():
        if other.grabbed_by == holder.id:
            fight = fight.put(other._replace(grabbed_by=""))
    return fight


def pay(fight: Fight, fighter: Fighter, cost: int, ask: Ask) -> Fight:
    """Put a fighter back, less some END."""
    fighter, short = tire(fight, fighter, cost, ask)
    return burn(fight, fighter, short, ask) if short else fight.put(fighter)


def tire(fight: Fight, fighter: Fighter, cost: int, ask: Ask) -> tuple[Fighter, int]:
    """The fighter less some END, and how much more is owed."""
    if not (cost and fight.rules.track_end):
        return fighter, 0
    if ask.logging:
        ask.show("END spent by {0}", cost, reveals=(fighter.id,))
    if cost <= fighter.end:
        return fighter._replace(end=fighter.end - cost), 0
    return fighter._replace(end=0), (cost - fighter.end) * fighter.feels_stun


def burn(fight: Fight, fighter: Fighter, short: int, ask: Ask) -> Fight:
    """What END could not cover costs STUN."""
    dice = Dice(min(-(-short // END_PER_STUN_DIE), MAX_DAMAGE_DICE))
    stun = ask.roll(DamageRoll(dice, counted=False), "STUN for END", fighter.id).total
    ask.confide("{0} is {short} END short, and loses {stun} STUN.", fighter.id, short=short, stun=stun)
    ask.mark("Out of END", fighter.id)
    return worsen(fight, fighter, fighter._replace(stun=fighter.stun - stun), ask)


def recover(fighter: Fighter, ask: Ask, apart: bool = False, times: int = 1) -> Fighter:
    """A recovery. If it is `apart` from the last thing logged, coming round gets a line of its own."""
    values = fighter.values
    stun = _topped_up(fighter.stun, times * values["REC"], values["STUN"])
    end = _topped_up(fighter.end, times * values["REC"], values["END"])
    if stun > 0 and fighter.knocked_out:
        (ask.new_line if apart else ask.announce)("{0} comes round.", fighter.id)
        end = min(end, fighter.stun + times * values["REC"])
    if ask.logging:
        for kind, was, now in (("STUN", fighter.stun, stun), ("END", fighter.end, end)):
            if now != was:
                ask.show(f"{{0}} recovers {kind}", f"{was} → {now}", reveals=(fighter.id,))
    return fighter._replace(stun=stun, end=end)


def _topped_up(now: int, gain: int, full: int) -> int:
    """What is already above `full` stays."""
    return now + gain if now + gain < full else max(now, full)
