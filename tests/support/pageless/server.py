"""What tabs with no page run on: a Node process, and a clock that moves only when a test waits."""

import heapq
import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

SCRIPT = Path(__file__).with_name("node.mjs")

# No tab lives long enough to repay optimising. Compiling eagerly puts every function in the cached code.
NODE_OPTIONS = ["--experimental-vm-modules", "--no-warnings", "--no-opt", "--no-lazy"]

MOST_PAGE_LOADS = 60  # Node 20 never frees a context that has had modules, which is about 3 MB.


class Node:
    """`node.mjs`, with the built module in `folder`. One process serves many worlds, one after another."""

    def __init__(self, folder):
        self._command = ["node", *NODE_OPTIONS, SCRIPT, folder]
        self._start()

    def _start(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(self._command, encoding="utf-8", **pipes)
        self._page_loads = 0

    def restart_if_full(self):
        """Call this while no tab is open."""
        if self._page_loads > MOST_PAGE_LOADS:
            self.stop()
            self._start()

    def next_page_load(self):
        self._page_loads += 1
        return self._page_loads

    def send(self, *event):
        """Give a tab an event, and give back all that the tab then posted."""
        print(json.dumps(event), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def stop(self):
        self._process.communicate()


@dataclass(order=True)
class Event:
    due: float
    number: int  # Events that are due together keep their order.
    run: Callable[[], object] = field(compare=False)
    is_timer: bool = field(compare=False)


class Clock:
    """Simulated time, in seconds. `time` and `call_at` are those of an asyncio loop, for the hub's lag."""

    def __init__(self):
        self._now = 0.0
        self._events = []
        self._numbers = count()

    def time(self):
        return self._now

    def call_at(self, due, function, *arguments, is_timer=False):
        heapq.heappush(self._events, Event(due, next(self._numbers), lambda: function(*arguments), is_timer))

    @property
    def has_traffic(self):
        """Whether anything is still to happen but for the tabs' timers."""
        return not all(event.is_timer for event in self._events)

    def step(self, deadline):
        """Skip to the next event and run it. Gives False if there is none before the deadline."""
        if not self._events or self._events[0].due > deadline:
            return False
        event = heapq.heappop(self._events)
        self._now = event.due
        event.run()
        return True


class PagelessServer:
    """Takes the place of `standin.server.Server`, with no port and no thread."""

    def __init__(self, hub, node):
        self.hub, self.node, self.clock = hub, node, Clock()

    def call(self, function, *arguments):
        return function(*arguments)
