"""What acting and opening cost after 10,000 steps against 100, and with 60 fighters against 6.

python -m benchmarks.long_tables
"""

import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from herotable.tables.database import open_database

SAMPLES = 60


def timed(work):
    started = perf_counter()
    work()
    return (perf_counter() - started) * 1000


def side_by_side(what, works, target=""):
    """The works take turns, so that whatever else the machine does weighs on both."""
    samples = [[timed(work) for work in works.values()] for _ in range(SAMPLES)]
    small, large = map(median, zip(*samples, strict=True))
    first, second = works
    print(f"{what}: {small:.1f} ms {first}, {large:.1f} ms {second}: {large / small:.2f} times {target}")


def main():
    import herotable
    from herotable.tables import lobby
    from herotable.tables.commands.fighters import AddFighters
    from herotable.tables.commands.play import Act, Reply
    from herotable.tables.table import Table
    from herotable.web.access import gm_of
    from herotable.web.table.regions import Screen

    def table_of(key, sheet, a_side):
        book = herotable.rulebook(key)
        table = lobby.empty_table(book, "", book.rules_type())
        table.do("gm", *(AddFighters(character=sheet, count=a_side, side=side) for side in ("Red", "Blue")))
        table.do("gm", Act(actor="GM", move="begin"))
        return table

    def act(table):
        computer, fight = table.book.policies["computer"], table.now.state.fight
        if table.now.paused:
            table.do("gm", Reply(choice=next(iter(table.now.paused.question.options))))
        else:
            table.do("gm", Act(**computer.act(fight, table.book.to_act(fight)[0])._asdict()))

    def act_and_draw(table):
        act(table)
        Screen(gm_of(table)).regions()

    def open_and_draw(table):
        fresh = Table(table.id, table.book)
        fresh.refresh()
        Screen(gm_of(fresh)).regions()

    tables = {}
    for steps in (100, 10_000):
        table = tables[f"at {steps:,} steps"] = table_of("hero8", {"name": "Giant", "points": 9999}, 3)
        while table.now.number < steps:
            act(table)
    for what, work in [("Opening", open_and_draw), ("An action", act_and_draw)]:
        works = {name: lambda table=table, work=work: work(table) for name, table in tables.items()}
        side_by_side(what, works, "(target: at most 1.5)")

    tough = {"name": "Brute", "characteristics": {"STR": 30, "STUN": 999, "BODY": 999, "END": 999, "SPD": 4}}
    crowds = {f"with {2 * n} fighters": table_of("hero", tough, n) for n in (3, 30)}
    side_by_side("A HERO action", {name: lambda t=table: act_and_draw(t) for name, table in crowds.items()})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        open_database(Path(data), "herotable.web.settings")
        main()
