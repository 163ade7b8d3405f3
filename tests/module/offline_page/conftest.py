"""The built page in a browser, with its own engine or with a quicker one.

Starting Pyodide costs several times as much as the rest of a test. So most tests open a copy of the built
page whose Worker passes each request to the core in this process. All else in the page is as it ships.
"""

import re
import threading
from base64 import b64encode
from contextlib import suppress

import pytest
from playwright.sync_api import expect
from websockets import ConnectionClosed
from websockets.sync.server import serve

from mugging.protocol import handle
from tests.support.harness import PATIENCE
from tests.support.page import Tab

expect.set_options(timeout=PATIENCE * 1000)

RELAY = """
  const socket = new WebSocket("ws://127.0.0.1:%d");
  socket.onopen = () => postMessage('{"ok": true}');
  socket.onmessage = ({ data }) => postMessage(data);
  onmessage = ({ data }) => typeof data === "string" && socket.send(data);
"""


def answer(socket):
    with suppress(ConnectionClosed):
        for request in socket:
            socket.send(handle(request))


@pytest.fixture(scope="session")
def relayed_page(dist, tmp_path_factory):
    """The single file, with the relay as its Worker's script, and Pyodide's files emptied."""
    with serve(answer, "127.0.0.1", 0, max_size=None, compression=None) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        relay = b64encode((RELAY % server.socket.getsockname()[1]).encode()).decode()
        html = re.sub(
            r'(<script [^>]*id="engine/(?!index.json)([^"]+)")[^>]*>[^<]*',
            lambda block: f"{block[1]}>{relay if block[2] == 'worker.mjs' else ''}",
            (dist / "mugging-table.html").read_text(encoding="utf-8"),
        )
        path = tmp_path_factory.mktemp("page") / "mugging-table.html"
        path.write_text(html, encoding="utf-8")
        yield path


@pytest.fixture
def context(browser):
    """A fresh browser profile. An uncaught error in any of its pages fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(PATIENCE * 1000)
    errors = []
    context.on("weberror", lambda event: errors.append(event.error))
    yield context
    context.close()
    assert errors == []


@pytest.fixture
def page_file(request, context):
    """A test that is marked `pyodide` gets the file that ships, with the network off."""
    if not request.node.get_closest_marker("pyodide"):
        return request.getfixturevalue("relayed_page")
    context.set_offline(True)
    return request.getfixturevalue("dist") / "mugging-table.html"


@pytest.fixture
def open_tab(context, page_file):
    """Opens the page from file://. Any request for the network fails the test."""
    requested = []
    context.on("request", lambda request: requested.append(request.url))

    def open_tab(url=None, *, before=None):
        page = context.new_page()
        if before:
            page.add_init_script(before)
        page.goto(url or page_file.as_uri())
        return Tab(page)

    yield open_tab
    assert [url for url in requested if not url.startswith(("file:", "data:", "blob:"))] == []


@pytest.fixture
def tab(open_tab):
    return open_tab().ready()
