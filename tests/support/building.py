"""Fixtures for a finished build and a running bridge."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from mugging_bridge.build.archive import unpack
from mugging_bridge.build.output import build

MUG = [sys.executable, "-m", "mugging_bridge"]


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """The folder of a finished build. Each xdist worker has its own, from the shared cache."""
    out = tmp_path_factory.mktemp("dist")
    build(out)
    return out


@pytest.fixture(scope="session")
def module_files(dist):
    return unpack((dist / "mugging.zip").read_bytes())


class Served:
    """`mug serve` in a process of its own, on a loopback port that it keeps across restarts."""

    def __init__(self, *options, mug=MUG, token="test-pairing-code", env=None, cwd=None):
        self.token = token
        self.port = 0
        self.process = None
        self._command = [*mug, "serve", "--no-browser", *options]
        self._env = os.environ if env is None else env
        self._cwd = cwd

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    @property
    def http(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """Start it, unless it is running, and wait until it listens."""
        if self.process and self.process.poll() is None:
            return
        self.process = subprocess.Popen(
            [*self._command, "--port", str(self.port)],
            env={**self._env, "MUG_TOKEN": self.token},
            cwd=self._cwd,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.banner = ""
        for line in self.process.stdout:
            self.banner += line
            if "Ctrl+C" in line:
                self.port = int(re.search(r"ws://127\.0\.0\.1:(\d+)/ws", self.banner)[1])
                return
        pytest.fail(f"mug serve did not start:\n{self.banner}")

    def stop(self):
        """Stop it, if it is running, and give what it printed after the banner."""
        if self.process is None or self.process.stdout.closed:
            return ""
        self.process.terminate()
        try:
            return self.process.communicate(timeout=30)[0]
        finally:
            self.process.kill()


@contextmanager
def serving(*options, **settings):
    served = Served(*options, **settings)
    try:
        served.start()
        yield served
    finally:
        output = served.stop()
    assert "Traceback" not in output, output


@pytest.fixture
def bridge():
    """A running `mug serve --bridge-only`, with `url`, `token`, `stop()` and `start()`."""
    with serving("--bridge-only") as served:
        yield served
