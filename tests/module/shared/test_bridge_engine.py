import json
import threading
from contextlib import contextmanager

import pytest
from websockets.sync.server import serve

from mugging.version import PROTOCOL, __version__
from tests.support.hosting import BLOW

HELLO = json.dumps({"ok": True, "protocol": PROTOCOL, "version": __version__})


def options(bridge, **changes):
    return {"url": bridge.url, "token": bridge.token, "version": __version__, "timeout": 60_000} | changes


@contextmanager
def impostor(*replies, then_close=False):
    """A server that gives these replies, one to a message, and then falls silent or closes."""

    def handler(socket):
        script = list(replies)
        for _ in socket:
            if script:
                socket.send(script.pop(0))
            elif then_close:
                return

    with serve(handler, "127.0.0.1", 0, close_timeout=0.1) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}/ws"
        yield {"url": url, "token": "any", "version": __version__, "timeout": 60_000}


def test_a_call_to_what_is_no_address_fails_with_a_message_that_quotes_it(tab):
    tab.make("BridgeEngine", url="ftp://foundry.test", token="any", version=__version__)

    code, message = tab.failure()

    assert code == "bad_address"
    assert "“ftp://foundry.test”" in message


def test_an_https_page_is_told_why_it_cannot_reach_a_plain_bridge(tab, module_files, kept_bridge):
    def fulfil(route):
        name = route.request.url.removeprefix("https://foundry.test/")
        route.fulfill(
            body=module_files.get(name, b""), content_type="text/javascript" if name else "text/html"
        )

    tab.page.route("https://foundry.test/**", fulfil)
    secure = type(tab)(tab.page, "https://foundry.test/", "https://foundry.test/")
    secure.make("BridgeEngine", **options(kept_bridge, url=f"ws://foundry.test:{kept_bridge.port}/ws"))

    assert secure.failure()[0] == "mixed_content"


def test_spaces_pasted_around_the_address_and_the_code_do_no_harm(tab, kept_bridge):
    tab.make(
        "BridgeEngine", **options(kept_bridge, url=f" {kept_bridge.url} ", token=f"{kept_bridge.token}\n")
    )

    assert tab.result() == "miss"


def test_a_wrong_pairing_code_is_named(tab, kept_bridge):
    tab.make("BridgeEngine", **options(kept_bridge, token="wrong"))

    assert tab.failure()[0] == "wrong_token"


def test_a_version_mismatch_names_both_versions(tab, kept_bridge):
    tab.make("BridgeEngine", **options(kept_bridge, version="9.9.9"))

    code, message = tab.failure()

    assert code == "version_mismatch"
    assert "9.9.9" in message
    assert __version__ in message


@pytest.mark.parametrize(
    ("refusal", "code", "words"),
    [("other_protocol", "version_mismatch", "9.9.9"), ("missing", "bridge_refused", "Not today.")],
)
def test_a_refused_hello_is_explained(tab, refusal, code, words):
    error = {"code": refusal, "message": "Not today.", "field": None, "values": {"version": "9.9.9"}}
    with impostor(json.dumps({"ok": False, "error": error})) as settings:
        tab.make("BridgeEngine", **settings)

        got, message = tab.failure()

    assert got == code
    assert words in message


@pytest.mark.parametrize("reply", ["welcome", "null", '{"ok": false}', b"\x00"])
def test_another_kind_of_server_is_recognised(tab, reply):
    with impostor(reply) as settings:
        tab.make("BridgeEngine", **settings)

        assert tab.failure()[0] == "not_a_bridge"


def test_a_bridge_that_falls_silent_does_not_hang_the_call(tab):
    tab.page.clock.install()
    with impostor(HELLO) as settings:
        tab.make("BridgeEngine", **settings)
        tab.run("engine.start()")
        tab.run("(blow) => { window.call = settle(engine.call(blow)); }", BLOW)

        tab.page.clock.fast_forward(61_000)

        assert tab.run("call")["code"] == "bridge_timeout"


def test_it_waits_twice_as_long_after_each_failure_and_then_reconnects(tab, bridge):
    bridge.stop()
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(3600)
    tab.make("Engine", bridge=options(bridge))

    for attempt, pause in enumerate([1000, 2000, 4000, 8000, 16_000, 30_000, 30_000], start=1):
        tab.until("sockets.every((socket) => socket.readyState === WebSocket.CLOSED)")
        assert [tab.result() for _ in range(3)] == ["miss"] * 3
        tab.page.clock.run_for(pause - 1)
        assert tab.run("sockets.length") == attempt
        if attempt == 7:
            bridge.start()
        tab.page.clock.run_for(1)
        assert tab.run("sockets.length") == attempt + 1

    tab.until("engine.active === 'bridge'")
    assert tab.result() == "miss"
    assert tab.run("fallbacks") == ["bridge_unreachable"]


def test_a_stopped_engine_tries_the_bridge_no_more(tab, bridge):
    bridge.stop()
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(3600)
    tab.make("Engine", bridge=options(bridge))
    tab.run("engine.start()")
    tab.run("void setTimeout(() => engine.stop(), 1000)")  # Just as the first retry has begun.

    tab.page.clock.run_for(120_000)

    assert tab.run("sockets.length") == 2


def test_with_a_bridge_no_pyodide_is_loaded(tab, host, kept_bridge):
    tab.make("Engine", bridge=options(kept_bridge))
    tab.run("engine.start()")

    assert tab.result() == "miss"
    assert tab.call({"op": "nonsense"})["name"] == "Refusal"
    assert tab.run("[engine.active, fallbacks]") == ["bridge", []]
    assert host.engine_requests() == []


def test_with_no_bridge_the_worker_answers_and_nothing_is_announced(tab):
    tab.make("Engine", bridge=None)

    assert tab.result() == "miss"
    assert tab.run("[engine.active, fallbacks, sockets.length]") == ["worker", [], 0]


def test_calls_that_the_bridge_drops_are_answered_by_the_worker_with_one_notice(tab):
    with impostor(HELLO, then_close=True) as settings:
        tab.make("Engine", bridge=settings)

        replies = tab.run("(blow) => Promise.all([blow, blow, blow].map((each) => engine.call(each)))", BLOW)

        assert [reply["outcome"]["result"] for reply in replies] == ["miss"] * 3
        assert tab.run("fallbacks") == ["bridge_lost"]
        tab.run("engine.stop()")


def test_it_goes_back_to_a_bridge_that_returns_and_announces_the_next_outage(tab, bridge):
    tab.make("Engine", bridge=options(bridge))
    tab.run("engine.start()")

    for outage in (1, 2):
        bridge.stop()
        assert [tab.result(), tab.result()] == ["miss"] * 2
        assert tab.run("[engine.active, fallbacks.length]") == ["worker", outage]

        bridge.start()
        tab.until("engine.active === 'bridge'")
        assert tab.result() == "miss"
        assert tab.run("workers.map((worker) => worker.terminated)") == [True] * outage
