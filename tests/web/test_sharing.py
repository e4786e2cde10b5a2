"""Other devices: the address that links name, the owner's phone, the way back to a seat, and polling."""

import re
import time
from types import SimpleNamespace

import ifaddr
import pytest
from django.conf import settings
from django.urls import get_resolver

from herotable.engine.errors import Malformed
from herotable.web import sharing
from herotable.web.access import owner_key
from herotable.web.serving import network
from tests.group import Group, brawl, client, owners_browser

WIFI, VIRTUALBOX, DOCKER = "10.0.0.23/24", "192.168.56.1/24", "172.17.0.1/16"
HOTSPOT, WIREGUARD, TAILSCALE = "192.168.137.1/24", "192.168.9.2/32", "100.101.5.6/10"


def adapters(monkeypatch, *addresses):
    ips = [ifaddr.IP(ip, int(bits), "") for ip, bits in (address.split("/") for address in addresses)]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])


@pytest.fixture
def reach(monkeypatch):
    adapters(monkeypatch, "127.0.0.1/8", VIRTUALBOX, WIFI)
    shared = network.Reach(8708, lan=True)
    monkeypatch.setattr(settings, "REACH", shared)
    return shared


@pytest.mark.parametrize("other", [VIRTUALBOX, DOCKER, HOTSPOT, WIREGUARD, TAILSCALE])
def test_the_network_that_the_laptop_joined_comes_first(monkeypatch, other):
    adapters(monkeypatch, other, "169.254.3.4/16", WIFI)
    assert network.lan_addresses() == ("10.0.0.23", other.partition("/")[0])


@pytest.mark.parametrize(
    "typed",
    ["https://a-b.example.org", " HTTPS://A-B.example.org/ ", "a-b.example.org", "a-b.example.org:443"],
)
def test_a_public_address_is_read_as_it_is_pasted(typed):
    assert network.public_origin(typed) == "https://a-b.example.org"


@pytest.mark.parametrize(
    "typed", ["*", ".example.org", "https://me@example.org", "ftp://a.org", "a.org/b", "a b"]
)
def test_what_is_not_one_host_is_refused(typed):
    with pytest.raises(Malformed, match="like https://"):
        network.public_origin(typed)


def test_only_the_owner_changes_the_address_that_links_name(reach):
    group, owner = Group(), owners_browser()

    def origin():
        return re.search(r'value="([^"]+)/join/', owner.get(f"/s/{group.gm.token}/seats").text)[1]

    assert origin() == "http://10.0.0.23:8708"
    owner.post("/address", {"preferred": "http://192.168.56.1:8708"})
    assert origin() == "http://192.168.56.1:8708"
    owner.post("/address", {"public_url": "far.example.org"})
    assert (origin(), "far.example.org" in reach) == ("https://far.example.org", True)
    assert client().post("/address", {"public_url": "other.example.org"}).status_code == 403
    assert owner.post("/address", {"public_url": "not one"}).status_code == 400
    assert origin() == "https://far.example.org"
    owner.post("/address", {"public_url": ""})
    assert (origin(), "far.example.org" in reach) == ("http://10.0.0.23:8708", False)


def test_the_owners_phone_gets_in_by_a_code_that_runs_out(reach, monkeypatch):
    page = owners_browser().get("/phone/").text
    way_in = re.search(r'href="http://10.0.0.23:8708(/phone/[^"]+)"', page)[1]
    assert owner_key() not in page
    phone = client()
    assert phone.get(way_in[:-2]).status_code == phone.get("/stories/").status_code == 403
    assert phone.get(way_in, follow=True).redirect_chain == [("/", 303)]
    assert phone.get("/stories/").status_code == phone.get("/characters/new/hero8/").status_code == 200
    late = time.time() + 60 * sharing.PASS_MINUTES + 1
    monkeypatch.setattr(time, "time", lambda: late)
    assert "run out" in client().get(way_in).text


def test_the_bare_address_leads_a_player_to_the_table_played_last():
    first, second, phone = brawl(), brawl(), client()
    assert phone.get("/").status_code == 403
    for group in (second, first):
        phone.get(f"/s/{group.ann.token}/")
    assert phone.get("/").url == f"/s/{second.ann.token}/"
    second.table.reissue(second.ann.view["you"]["id"])
    assert phone.get("/").url == f"/s/{first.ann.token}/"


def test_a_gm_who_looks_on_leaves_no_way_back_to_their_seat():
    group, borrowed = brawl(), client()
    for path in ("", f"as/{group.ann.view['you']['id']}/"):
        assert borrowed.get(f"/s/{group.gm.token}/{path}").status_code == 200
    assert borrowed.get("/").status_code == 403


def _addresses(patterns, before="/"):
    for each in patterns:
        here = before + str(each.pattern)
        yield from _addresses(each.url_patterns, here) if hasattr(each, "url_patterns") else [here]


def test_no_address_opens_anything_without_a_key_or_a_token():
    brawl()
    stranger = client()
    paths = {re.sub(r"<[^>]+>", "1", path) for path in _addresses(get_resolver().url_patterns)}
    opened = {
        path for path in paths for send in (stranger.get, stranger.post) if send(path).status_code < 400
    }
    assert len(paths) > 100
    no_such_answer = {"/lab/answers/1/", "/lab/answers/1/cancel/"}  # A real one has a random name.
    assert opened - no_such_answer == {
        "/healthz",
        "/api/v1/docs",
        "/api/v1/openapi.json",
        "/api/v1/rulebooks",
    }


def test_a_poll_gets_what_changed_and_everything_if_a_reply_was_lost():
    group = brawl()

    def poll(after, seat=group.ann):
        reply = client().get(f"/s/{seat.token}/changes", {"after": after})
        return reply.json(), reply.headers["Herotable-Cursor"]

    whole, first = poll("")
    nothing, second = poll(first)
    group.gm.do("say", text="Hello")
    news, third = poll(second)
    assert (nothing, "Hello" in str(news), "fighters" in news) == ({}, True, False)
    assert poll(second)[0].items() >= news.items() | {("fighters", whole["fighters"])}
    assert poll(third, group.gm)[0]["tools"] != whole["tools"], "A cursor is good for its own seat alone."
