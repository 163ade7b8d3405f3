import json
import os
import re
import signal
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.exceptions import ConnectionClosedOK
from websockets.sync.client import connect

from mugging_bridge.build.archive import unpack
from mugging_bridge.errors import HostError
from mugging_bridge.server.pairing import pairing_code
from tests.support.building import MUG, serving
from tests.support.paths import DOCS


def get(url):
    with build_opener(ProxyHandler({})).open(url) as response:
        return response.read()


def refused(*options):
    done = subprocess.run(
        [*MUG, "serve", "--no-browser", *options], capture_output=True, text=True, timeout=90
    )
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


def test_it_serves_a_manifest_from_which_foundry_can_fetch_the_module():
    with serving() as served:
        manifest = get(f"{served.http}/module.json")
        files = unpack(get(json.loads(manifest)["download"]))

    assert files["module.json"] == manifest
    assert not any(served.token.encode() in data for data in files.values())
    for line in (f"{served.http}/module.json", f"{served.http}/mugging.zip", served.url, served.token):
        assert line in served.banner


def test_bridge_only_needs_no_node_and_builds_nothing(tmp_path):
    env = os.environ | {"PATH": str(tmp_path), "MUG_CACHE_DIR": str(tmp_path / "cache")}

    with serving("--bridge-only", env=env, cwd=tmp_path) as served:
        assert "module.json" not in served.banner
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly_with_clients_connected(bridge, number):
    with connect(bridge.url, proxy=None) as client, socket.create_connection(("127.0.0.1", bridge.port)):
        client.send(json.dumps({"op": "hello", "protocol": 1, "token": bridge.token}))
        assert json.loads(client.recv())["ok"]

        bridge.process.send_signal(number)

        with pytest.raises(ConnectionClosedOK, match="going away"):
            client.recv(60)
        assert bridge.process.communicate(timeout=60)[0] == "Stopped.\n"
        assert bridge.process.returncode == 0


def test_a_busy_port_is_named_before_anything_is_built(bridge):
    error = refused("--port", str(bridge.port))

    assert error.startswith(f"Error: Port {bridge.port} is in use")
    assert error.count("\n") == 1


def test_an_empty_host_does_not_mean_every_interface():
    assert "--host" in refused("--host", "", "--port", "0", "--bridge-only")


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.delenv("MUG_TOKEN", raising=False)
    monkeypatch.setenv("MUG_CONFIG_DIR", str(tmp_path / "config"))
    return tmp_path / "config"


def test_the_pairing_code_is_made_once_and_kept_from_other_users(config):
    code = pairing_code()

    assert len(code) >= 32
    assert pairing_code() == code
    assert [path.name for path in config.iterdir()] == ["token"]
    assert os.name == "nt" or (config / "token").stat().st_mode & 0o077 == 0
    (config / "token").unlink()
    assert pairing_code() != code


def test_mug_token_overrides_the_code_unless_it_is_blank(config, monkeypatch):
    monkeypatch.setenv("MUG_TOKEN", "chosen")
    assert pairing_code() == "chosen"
    assert not config.exists()

    monkeypatch.setenv("MUG_TOKEN", " ")
    assert len(pairing_code()) >= 32


def test_an_emptied_code_file_never_opens_the_bridge_to_all(config):
    config.mkdir()
    (config / "token").write_text("\n")

    with pytest.raises(HostError, match="holds no pairing code"):
        pairing_code()


def test_the_conversation_in_the_manual_is_what_the_bridge_says(bridge):
    def trimmed(reply, shown):
        return {key: trimmed(reply[key], shown[key]) for key in shown} if isinstance(shown, dict) else reply

    manual = (DOCS / "bridge.md").read_text(encoding="utf-8")
    exchanges = re.findall(r"^> (.+)\n< (.+)$", manual.replace("YOUR-CODE", bridge.token), re.MULTILINE)

    assert len(exchanges) == 5
    with connect(bridge.url, proxy=None) as client:
        for request, shown in exchanges:
            client.send(request)
            assert trimmed(json.loads(client.recv()), json.loads(shown)) == json.loads(shown)
