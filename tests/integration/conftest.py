"""These tests need other programs. `.ci/run` installs them, and then insists that none is missing."""

import os
import shutil
import time
from contextlib import suppress

import pytest


def missing(what):
    (pytest.fail if os.environ.get("HEROTABLE_NEEDS_PROGRAMS") else pytest.skip)(f"This needs {what}.")


def needs(*programs):
    for program in programs:
        if not shutil.which(program):
            missing(program)


def eventually(attempt, *errors, seconds=30):
    """The first true result of `attempt`."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(*errors):
            if result := attempt():
                return result
        time.sleep(0.2)
    return attempt() or pytest.fail("It never happened.")
