import asyncio
import threading
import time

from herotable.web import queueing


class Table:
    pass


def drawn(slow):
    """The order in which two tables' screens are finished. The first table's take until `slow` is done."""
    first, second, order = Table(), Table(), []

    def screen(table, name):
        def draw():
            if table is first:
                slow(order)
            order.append(name)

        return queueing.drawn(table, draw)

    async def both():
        await asyncio.gather(screen(first, "a"), screen(second, "b"), screen(first, "a"), screen(second, "b"))

    asyncio.run(both())
    return "".join(order)


def test_a_table_has_all_its_screens_drawn_before_the_next_begins(monkeypatch):
    monkeypatch.setattr(queueing, "PATIENCE", 60)
    assert drawn(lambda order: time.sleep(0.001)) == "aabb"


def test_a_stuck_table_holds_up_only_itself(monkeypatch):
    def until_the_other_is_done(order):
        deadline = time.monotonic() + 20
        while order.count("b") < 2 and time.monotonic() < deadline:
            time.sleep(0.001)

    monkeypatch.setattr(queueing, "PATIENCE", 0.001)
    assert drawn(until_the_other_is_done) == "bbaa"


def test_a_screen_that_fails_or_leaves_takes_no_other_with_it():
    table, left = Table(), threading.Event()

    async def three():
        draws = (lambda: left.wait(20), lambda: 1 / 0, lambda: "drawn")
        leaving, *staying = (asyncio.create_task(queueing.drawn(table, draw)) for draw in draws)
        await asyncio.sleep(0)
        leaving.cancel()
        left.set()
        return await asyncio.gather(*staying, return_exceptions=True)

    failed, last = asyncio.run(three())
    assert isinstance(failed, ZeroDivisionError)
    assert last == "drawn"
