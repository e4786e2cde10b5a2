"""One seat cannot hold up the rest: the gate and the streams, on an event loop of the test's own."""

import asyncio
import errno
import threading

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import RequestFactory, override_settings

from herotable.web import streams
from herotable.web.access import sitter_for
from herotable.web.serving import gate, limits
from tests.group import Group, Refused, client, owners_browser


def run(coroutine):
    """On a thread of its own, since Playwright may have a loop running on this one."""
    results = []
    thread = threading.Thread(target=lambda: results.append(asyncio.run(coroutine)))
    thread.start()
    thread.join()
    return results[0]


async def request(app, path, *parts, length=0):
    """The status of a request whose body comes in `parts`, and then stalls."""
    waiting, sent = [*parts], []

    async def receive():
        if not waiting:
            await asyncio.Event().wait()
        body = waiting.pop(0)
        return {"type": "http.request", "body": body, "more_body": len(body) < length}

    async def send(message):
        sent.append(message.get("status"))

    await app({"path": path, "headers": [(b"content-length", str(length).encode())]}, receive, send)
    return sent[0] if sent else "passed"


def test_a_body_that_stops_arriving_is_refused_unread(monkeypatch):
    monkeypatch.setattr(limits, "BODY_SECONDS", 0.01)
    assert run(request(gate.Gate(None, None), "/s/a/do", b"half", length=9)) == 408


def test_an_upload_with_no_room_for_it_is_explained(monkeypatch, tmp_path):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("tempfile.SpooledTemporaryFile.write", full)
    assert run(request(gate.Gate(None, None), "/s/a/do", b"all", length=3)) == 507
    monkeypatch.setattr("django.core.files.uploadedfile.tempfile.NamedTemporaryFile", full)
    with override_settings(FILE_UPLOAD_MAX_MEMORY_SIZE=1):
        reply = owners_browser().post("/characters/import/", {"file": SimpleUploadedFile("a.toml", b"abc")})
    assert (reply.status_code, "No space left" in reply.text) == (507, True)


def test_one_token_has_only_a_few_requests_in_hand_and_another_does_not_wait_for_them():
    async def scene():
        entered, release = [], asyncio.Event()

        async def pages(scope, body, send):
            entered.append(scope["path"])
            await release.wait()

        app = gate.Gate(pages, None)
        tasks = [asyncio.create_task(request(app, f"/s/{token}/odds", b"")) for token in "a" * 40 + "b"]
        for _ in range(20):
            await asyncio.sleep(0)
        early = list(entered)
        release.set()
        await asyncio.gather(*tasks)
        return early, len(entered)

    assert run(scene()) == (["/s/a/odds"] * limits.AT_ONCE_A_TOKEN + ["/s/b/odds"], 41)


def test_a_table_that_is_slow_to_draw_holds_up_no_other_stream():
    slow, quick = (sitter_for(Group().gm.token) for _ in range(2))
    drawn = threading.Event()

    def first_event(sitter, picture):
        events = streams.follow(RequestFactory().get("/"), sitter, picture).streaming_content

        async def read():
            await anext(events)
            return await anext(events)

        return read()

    held = [first_event(slow, lambda: {"waited": drawn.wait(20)}) for _ in range(12)]
    free = first_event(quick, lambda: {"drawn": drawn.set()})

    async def scene():
        return await asyncio.gather(*held, free)

    assert set(run(scene())[:-1]) == {b'data: {"waited":true}\n\n'}


def test_the_api_answers_a_wrong_method_and_deep_json_in_its_usual_way():
    gm = Group().gm
    with pytest.raises(Refused, match="405 This address takes GET, not POST"):
        gm.post("view")
    deep = '{"step": "0.0", "character": {"edition": ' + "[" * 900 + "]" * 900 + "}}"
    with pytest.raises(Refused, match=r"400 .*nested too deeply"):
        gm.post("commands/add-fighters", deep)


def test_an_error_page_has_a_way_back():
    group = Group()
    assert f'href="/s/{group.tv.token}/"' in group.tv.page("seats").text
    assert (
        'href="/"' in owners_browser().get("/nowhere").text,
        'href="/"' in client().get("/nowhere").text,
    ) == (True, False)
