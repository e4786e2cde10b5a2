"""One bound, in memory, on everything that the process remembers only to save time.

An `lru_cache` counts its entries, but an entry can hold on to a whole sheet, fight or map, and weighing
each would cost more than most of them save. So they are weighed together, by the interpreter's own count
of its memory, and emptied together.
"""

import gc
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from threading import Lock
from typing import Any

MOST_BLOCKS = 1_000_000
"""How far memory may grow before the caches are emptied. That many of Python's blocks take about 70 MB."""

OTHERS: list[Callable[[], None]] = []
"""How to empty each cache that is not an `lru_cache` at the top of its module."""

_LRU: Any = type(lru_cache(len))
_floor = 0
_emptying = Lock()


def trim() -> None:
    """Empty the caches if memory has grown too far. It is cheap enough to call after every request."""
    global _floor
    blocks = sys.getallocatedblocks()
    _floor = min(_floor or blocks, blocks)
    if blocks - _floor > MOST_BLOCKS and not _emptying.locked():
        empty()


def empty() -> None:
    global _floor
    with _emptying:
        for clear in (*OTHERS, *(cache.cache_clear for cache in _lru_caches())):
            clear()
        gc.collect()
        _floor = sys.getallocatedblocks()


def _lru_caches() -> Iterator[Any]:
    """They are found, and not listed, so that none is forgotten. A plain `@cache` is for constants."""
    for name, module in sys.modules.copy().items():
        for value in vars(module).copy().values() if name.startswith("herotable.") else ():
            if type(value) is _LRU and value.cache_parameters()["maxsize"]:
                yield value
