"""The bridge as its clients meet it, the clumsy and the slow among them."""

import asyncio
import json
import logging
import socket
import threading
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection, IncompleteRead

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from mugging.protocol import MAX_CHARS, handle
from mugging.version import PROTOCOL, __version__
from mugging_bridge.server.bridge import Bridge
from mugging_bridge.server.limits import Limits
from mugging_bridge.server.listener import listen
from mugging_bridge.server.site import site

TOKEN = "gehéim"
HELLO = {"op": "hello", "protocol": PROTOCOL, "token": TOKEN}
ODDS = json.dumps({"op": "odds", "scenario": {"weapon": {"name": "club"}, "victim": {"hp": 5}}})
BIG = bytes(range(256)) * 100_000
FILES = site({"table/index.html": b"page", "table/a b.mjs": b"script", "mugging.zip": BIG})
PATIENCE = 60
HELLO_SECONDS, SILENCE_SECONDS = 1_000, 10_000
"""The bridge's time limits. No test lasts that long, so only `pass_time` reaches them."""


class SkippingLoop(asyncio.SelectorEventLoop):
    """An event loop whose clock can be put forward."""

    skipped = 0

    def time(self):
        return super().time() + self.skipped

    def skip(self, seconds):
        self.skipped += seconds


def frames(*messages):
    return b"".join(Frame(Opcode.TEXT, text.encode()).serialize(mask=True) for text in messages)


class Running(ExitStack):
    """Ways to connect to a bridge. Whatever they open is closed with it."""

    def __init__(self, bridge, port, loop=None):
        super().__init__()
        self.bridge, self.port, self.loop = bridge, port, loop

    def pass_time(self, seconds):
        """Put the bridge's clock forward, and let the timers that are then due run."""

        async def skip():
            done = self.loop.create_future()
            self.loop.call_later(seconds, done.set_result, None)
            self.loop.skip(seconds)
            await done

        asyncio.run_coroutine_threadsafe(skip(), self.loop).result(PATIENCE)

    def stalled(self):
        """The connection whose peer has stopped reading, once there is one."""

        async def find():
            while True:
                for connection in [*self.bridge.paired, *self.bridge.unpaired]:
                    if connection.paused:
                        return connection
                await asyncio.sleep(0)

        return asyncio.run_coroutine_threadsafe(find(), self.loop).result(PATIENCE)

    def raw(self, data=b""):
        raw = self.enter_context(socket.create_connection(("127.0.0.1", self.port), PATIENCE))
        raw.sendall(data)
        return raw

    def raw_websocket(self, *messages):
        """A client that sends these messages in one write, and answers no ping."""
        raw = self.raw(
            b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        assert b" 101 " in raw.recv(4096)
        raw.sendall(frames(*messages))
        return raw

    def unpaired(self):
        url = f"ws://127.0.0.1:{self.port}/ws"
        return self.enter_context(
            connect(url, proxy=None, open_timeout=PATIENCE, close_timeout=0, max_size=None)
        )

    def client(self):
        client = self.unpaired()
        assert ask(client, json.dumps(HELLO)) == {"ok": True, "protocol": PROTOCOL, "version": __version__}
        return client

    def fetch(self, path, method="GET"):
        http = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        self.callback(http.close)
        http.request(method, path)
        return http.getresponse()


@contextmanager
def running(**limits):
    started, faults = Future(), []
    limits |= {"hello_seconds": HELLO_SECONDS, "silence_seconds": SILENCE_SECONDS}
    bridge = Bridge(token=TOKEN, files=FILES, limits=Limits(**limits))

    async def serve():
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        loop.set_exception_handler(lambda _, fault: faults.append(fault))
        async with listen(bridge, "127.0.0.1", 0) as port:
            started.set_result((port, loop, lambda: loop.call_soon_threadsafe(stop.set)))
            await stop.wait()
            loop.call_soon(loop.skip, 1)  # The second that connections are given to close.

    def run():
        with asyncio.Runner(loop_factory=SkippingLoop) as runner:
            runner.run(serve())

    thread = threading.Thread(target=run)
    thread.start()
    port, loop, stop = started.result(PATIENCE)
    try:
        with Running(bridge, port, loop) as ways:
            yield ways
    finally:
        stop()
        thread.join()
    assert faults == []
    assert not bridge.paired
    assert not bridge.unpaired


@pytest.fixture(autouse=True)
def _nothing_logged(caplog):
    yield
    records = [record for record in caplog.get_records("call") if record.name != "websockets.client"]
    assert [record.getMessage() for record in records if record.levelno >= logging.WARNING] == []


@pytest.fixture
def server():
    with running() as ways:
        yield ways


def ask(client, message):
    client.send(message)
    return json.loads(client.recv(PATIENCE))


def works(client):
    return ask(client, ODDS) == json.loads(handle(ODDS))


def close_code(client, message=None):
    """Send a message, if given, and give the code with which the bridge closes instead of answering."""
    with suppress(ConnectionClosed):
        if message is not None:
            client.send(message)
    with pytest.raises(ConnectionClosed) as closed:
        client.recv(PATIENCE)
    return closed.value.rcvd and closed.value.rcvd.code


def read_to_end(raw):
    data = bytearray()
    with suppress(ConnectionResetError):
        while chunk := raw.recv(1 << 20):
            data += chunk
    return bytes(data)


def test_a_paired_client_gets_the_cores_replies_in_order(server):
    client = server.unpaired()
    requests = [json.dumps(HELLO), *(json.dumps({"op": "hello", "id": n}) for n in range(300)), "{", ODDS]

    for request in requests:
        client.send(request)

    assert [client.recv(PATIENCE) for _ in requests] == [handle(request) for request in requests]


def test_a_request_may_come_in_fragments_or_as_bytes(server):
    client = server.client()

    assert ask(client, [ODDS[:9], ODDS[9:]]) == ask(client, ODDS.encode()) == json.loads(handle(ODDS))
    assert close_code(client, b"\xff") == 1007


@pytest.mark.parametrize(
    "first",
    [
        json.dumps(HELLO | {"token": "wrong"}),
        json.dumps(HELLO | {"token": ""}),
        json.dumps(HELLO | {"token": None}),
        json.dumps(HELLO | {"token": "\ud800"}),
        json.dumps(HELLO | {"op": "odds"}),
        json.dumps({"op": "hello", "protocol": PROTOCOL}),
        ODDS,
        "not json",
        pytest.param("[" * 20_000, id="deep"),
    ],
)
def test_without_the_pairing_code_the_connection_closes_unanswered(server, first):
    assert close_code(server.unpaired(), first) == 1008
    assert works(server.client())


def test_a_client_of_another_protocol_is_told_so(server):
    client = server.unpaired()

    reply = ask(client, json.dumps(HELLO | {"protocol": 99, "id": 7}))

    assert (reply["ok"], reply["id"], reply["error"]["field"]) == (False, 7, "protocol")
    assert __version__ in reply["error"]["message"]
    assert close_code(client) == 1002


def test_a_request_past_the_cores_limits_is_refused_and_the_connection_lives(server):
    client = server.client()

    assert ask(client, " " * (MAX_CHARS + 1))["error"]["code"] == "too_long"
    assert ask(client, "[" * 100_000)["error"]["code"] == "not_json"
    assert works(client)


def test_a_message_past_the_size_limit_closes_only_its_own_connection():
    with running(message_bytes=1000) as server:
        other = server.client()

        assert close_code(server.client(), " " * 1001) == 1009
        assert works(other)


def test_an_unpaired_client_may_not_send_much(server):
    padded = json.dumps(HELLO) + " " * 2_000_000

    assert close_code(server.unpaired(), padded) is None


def test_a_long_request_may_follow_the_hello_without_waiting_for_its_reply(server):
    client = server.raw_websocket(json.dumps(HELLO), ODDS + " " * 2_000_000)

    replies = b""
    while b"chances" not in replies:
        replies += (received := client.recv(4096))
        assert received


def test_clients_take_turns(server, monkeypatch):
    order, has_begun, all_sent = [], threading.Event(), threading.Event()

    def record(text):
        order.append(text)
        has_begun.set()
        all_sent.wait(PATIENCE)
        return text

    monkeypatch.setattr("mugging_bridge.server.bridge.handle", record)
    patient = server.client()
    server.raw_websocket(json.dumps(HELLO), *["eager"] * 50)
    assert has_begun.wait(PATIENCE)
    patient.send("patient")
    all_sent.set()

    assert patient.recv(PATIENCE) == "patient"
    assert order.index("patient") < 5


def test_two_hundred_clients_are_served_at_once(server):
    clients = [server.client() for _ in range(200)]

    for number, client in enumerate(clients):
        client.send(json.dumps(json.loads(ODDS) | {"id": number}))

    assert [json.loads(client.recv(PATIENCE))["id"] for client in clients] == list(range(200))


def test_one_client_too_many_is_turned_away_until_another_leaves():
    with running(clients=2) as server:
        first, second = server.client(), server.client()

        assert close_code(server.unpaired(), json.dumps(HELLO)) == 1013
        first.close_timeout = PATIENCE
        first.close()
        assert works(server.client())
        assert works(second)


def test_idle_connections_lock_nobody_out():
    with running(unpaired=3) as server:
        early = server.client()
        idle = [server.raw() for _ in range(10)]

        assert read_to_end(idle[0]) == b""
        assert works(server.client())
        assert works(early)


@pytest.mark.parametrize("sent", [b"", b"GET /ws HTT", b"\x16\x03\x01 not http\r\n\r\n"])
def test_a_connection_that_never_says_hello_is_dropped(server, sent):
    silent = server.raw(sent)
    paired = server.client()  # The bridge accepts connections in order, so it now has both.

    server.pass_time(HELLO_SECONDS)

    assert read_to_end(silent) == b""
    assert works(paired)


def test_a_websocket_that_never_says_hello_is_dropped(server):
    silent = server.unpaired()

    server.pass_time(HELLO_SECONDS)

    assert close_code(silent) is None


@pytest.fixture
def big_replies(monkeypatch):
    """Answers the request `big` with more than a socket's buffer can hold, and lists each such request."""
    answered = []

    def big_or_real(text):
        if text != "big":
            return handle(text)
        answered.append(text)
        return "x" * len(BIG)

    monkeypatch.setattr("mugging_bridge.server.bridge.handle", big_or_real)
    return answered


def test_a_client_whose_replies_stall_is_dropped(server, big_replies):
    deaf = server.raw_websocket(json.dumps(HELLO), "big")
    server.stalled()

    server.pass_time(SILENCE_SECONDS)

    assert len(read_to_end(deaf)) < len(BIG)


def test_a_client_that_never_reads_holds_up_nobody(server, big_replies):
    server.raw_websocket(json.dumps(HELLO), *["big"] * 50)
    deaf = server.stalled()

    assert works(server.client())
    assert big_replies == ["big"], "the bridge should wait for the client rather than hoard replies"
    assert not deaf.transport.is_reading()


def test_a_client_that_catches_up_with_its_replies_is_kept(server, big_replies):
    slow = server.raw_websocket(json.dumps(HELLO), "big", ODDS)
    connection = server.stalled()
    tail = b""
    while b"chances" not in tail:
        tail = tail[-10:] + (received := slow.recv(1 << 20))
        assert received

    server.pass_time(SILENCE_SECONDS)

    assert not connection.transport.is_closing()


def test_a_client_that_has_vanished_is_dropped_and_an_idle_one_is_kept(server):
    gone = server.raw_websocket(json.dumps(HELLO))
    assert b'"ok":true' in gone.recv(4096)
    idle = server.client()

    server.pass_time(SILENCE_SECONDS)
    # The ping comes before the first reply, so its answer goes before the second request.
    assert works(idle)
    assert works(idle)
    server.pass_time(SILENCE_SECONDS)

    assert b"keepalive ping timeout" in read_to_end(gone)
    assert works(idle)


def test_the_offline_page_is_at_the_root_with_proper_types(server):
    page, script = server.fetch("/?from=home"), server.fetch("/a%20b.mjs")

    assert (page.read(), page.headers["Content-Type"]) == (b"page", "text/html; charset=utf-8")
    assert (script.read(), script.headers["Content-Type"]) == (b"script", "text/javascript; charset=utf-8")


def test_head_gives_the_size_alone_and_other_methods_are_refused(server):
    response = read_to_end(server.raw(b"HEAD /mugging.zip HTTP/1.1\r\n\r\n"))

    assert f"Content-Length: {len(BIG)}\r\n".encode() in response
    assert response.endswith(b"\r\n\r\n")
    assert server.fetch("/mugging.zip", "DELETE").status == 405


@pytest.mark.parametrize("path", ["/pyproject.toml", "/../pyproject.toml", "/%2e%2e/token", "//", "/%00"])
def test_nothing_but_the_built_files_is_served(server, path):
    assert server.fetch(path).status == 404


def test_a_slow_download_outlasts_the_hello_limit_and_holds_up_nobody(server):
    download = server.fetch("/mugging.zip")

    server.pass_time(HELLO_SECONDS)

    assert works(server.client())
    assert download.read() == BIG


def test_a_stalled_download_is_dropped(server):
    download = server.raw(b"GET /mugging.zip HTTP/1.1\r\n\r\n")

    # A download may pause and go on before the socket's buffers are full, which starts the timer again.
    server.stalled()
    for _ in range(100):
        server.pass_time(SILENCE_SECONDS)

    assert len(read_to_end(download)) < len(BIG)


def test_stalled_downloads_lock_nobody_out_and_hold_little_memory():
    with running(unpaired=3) as server:
        downloads = [server.fetch("/mugging.zip") for _ in range(5)]

        assert works(server.client())
        assert sum(each.transport.get_write_buffer_size() for each in server.bridge.unpaired) < 1_000_000
        with pytest.raises((IncompleteRead, ConnectionResetError)):
            downloads[0].read()
        assert downloads[-1].read() == BIG


@pytest.mark.parametrize("after", [b"", b"GET / HTTP/1.1\r\n\r\n"])
def test_a_download_that_is_abandoned_or_followed_by_more_does_no_harm(server, after):
    download = server.raw(b"GET /mugging.zip HTTP/1.1\r\n\r\n" + after)
    download.recv(1)
    download.close()

    assert works(server.client())


def test_stopping_does_not_wait_for_idle_connections_or_stalled_downloads():
    with Running(None, None) as outlasting:
        with running() as server:
            outlasting.port = server.port
            idle, download = outlasting.raw(), outlasting.raw(b"GET /mugging.zip HTTP/1.1\r\n\r\n")
            assert download.recv(1)

        assert read_to_end(idle) == b""
        assert len(read_to_end(download)) < len(BIG)
