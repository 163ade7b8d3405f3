"""A copy of the built page whose Worker passes each request to the core in this process.

Starting Pyodide costs several times as much as the rest of a test. All else in the page is as it ships.
"""

import re
import threading
from base64 import b64encode
from contextlib import suppress

import pytest
from websockets import ConnectionClosed
from websockets.sync.server import serve

from mugging.protocol import handle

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
