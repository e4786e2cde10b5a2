"""Whatever is sent, the server answers with a result or a message, and a refusal changes nothing."""

import json
from random import Random

import pytest

from herotable.engine import registry
from herotable.tables.commands import COMMANDS
from tests.conformance import games
from tests.conformance.test_table import next_command, seated
from tests.group import owners_browser

JUNK = [
    None, True, -1, 0, 7, 10**30, 1e308, "", " ", "GM", "gm", "tv", "player1", "hero", "villain", "{0}",
    "\x00", "\ud800", "٣", "9" * 5000, "2d6", "Thug", "attack", "yes", [], [[]], ["villain"] * 3, [1, 2], {},
    {"": {}}, {"name": "X"}, {"name": ["X"]}, {"points": "\ud800"},
]  # fmt: skip


def mutated(fields, names, rng):
    return fields | {name: rng.choice(JUNK) for name in rng.sample(names, rng.randint(0, min(2, len(names))))}


def plausible(kind, group, rng):
    known = {"fighter": "hero", "character": "Thug", "name": "Docks", "encounter": "Docks", "text": "Hi"}
    known |= {
        "seat": "gm",
        "own": True,
        "dice": "d6",
        "prompt": "x",
        "values": {},
        "actor": "hero",
        "move": "pass",
    }
    legal = next_command(group, rng)
    fields = legal.model_dump() if isinstance(legal, kind) else known
    return {name: value for name, value in fields.items() if name in kind.model_fields}


@pytest.mark.parametrize("key", games.KEYS)
def test_commands(key):
    rng, group = Random(key), seated(registry.rulebook(key), 1)
    statuses = set()
    for n in range(160):
        kind = rng.choice([*COMMANDS.values(), *[COMMANDS["act"], COMMANDS["answer"]] * 6])
        seat = rng.choice([group.gm, group.gm, group.ann])
        if len(group.table.now.cards) < 2 or seat.token not in group.table.tokens.values():
            group = seated(group.table.book, n)
            continue
        before, step = group.table.now, group.table.seen_by(seat.seat).step
        fields = mutated(plausible(kind, group, rng) | {"step": step}, list(kind.model_fields), rng)
        if n % 2:
            bearer = {"authorization": f"Bearer {seat.token}"}
            path = f"/api/v1/commands/{kind.verb}"
            reply = seat.client.post(path, json.dumps(fields), "application/json", headers=bearer)
        else:
            form = {name: ascii(value).strip("'") for name, value in fields.items()}
            reply = seat.client.post(f"/s/{seat.token}/do", form | {"do": kind.verb})
        statuses.add(reply.status_code)
        assert reply.status_code < 300 or group.table.now is before
    assert {200, 204, 400, 403} <= statuses <= {200, 204, 400, 403, 409, 422}


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"null", b"\xff", b"[" * 10**5, b'{"step": NaN}'], ids=len
)
def test_bodies_that_are_no_command(body):
    gm = seated(registry.rulebook("hero8"), 0).gm
    bearer = {"authorization": f"Bearer {gm.token}"}
    reply = gm.client.post("/api/v1/commands/say", body, "application/json", headers=bearer)
    assert (reply.status_code, list(reply.json())) == (400, ["error"])


@pytest.mark.parametrize("key", games.KEYS)
def test_the_editor(key):
    rng, browser = Random(key), owners_browser()
    names = list(registry.rulebook(key).sheet_type.model_fields)
    for _ in range(30):
        form = {name: ascii(value).strip("'") for name, value in mutated({}, names, rng).items()}
        edit = "".join(map(rng.choice, (["add ", "drop ", "open ", "buy "], names, ["", ".0", ".x", " y"])))
        assert browser.post(f"/characters/new/{key}/?numbers", form | {"edit": edit}).status_code in (
            200,
            400,
        )


def test_addresses():
    group, browser, huge = seated(registry.rulebook("hero8"), 0), owners_browser(), "9" * 30
    for path in (
        f"/tables/{huge}/",
        f"/characters/{huge}/",
        "/s/%00/",
        "/join/x/",
        "/characters/new/chess/",
        "/x",
    ):
        assert browser.get(path).status_code in (400, 404)
    for path in ("move", "hint", "fighter", "edit", "sheet.toml", "print"):
        assert group.gm.page(path, id="\x00", actor="nobody", move="x").status_code in (400, 403)
