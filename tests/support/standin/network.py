"""The wire between one tab and the server: ordered, slow, and open to faults."""

import random
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Lag:
    """Each message takes `latency_ms` plus up to `jitter_ms`, each way."""

    latency_ms: float
    jitter_ms: float


@dataclass
class Fault:
    """A cut, a hold or a delay that waits for the first write that `fits`, which is kept as `caught`."""

    fits: Callable[[dict], bool]
    applied: bool = False  # A cut comes after the server has applied the write.
    caught: dict | None = None

    def catches(self, operation):
        if self.caught or not self.fits(operation):
            return False
        self.caught = operation
        return True


class Lane:
    """One direction. No message overtakes another, whatever the jitter."""

    def __init__(self, deliver, lag, seed, loop):
        self._deliver = deliver
        self._lag = lag
        self._random = random.Random(seed)
        self._loop = loop
        self._queue = deque()
        self.held = False

    @property
    def moving(self):
        return bool(self._queue) and not self.held

    def put(self, message):
        delay = (self._lag.latency_ms + self._random.uniform(0, self._lag.jitter_ms)) / 1000
        due = self._loop.time() + delay
        self._queue.append((due, message))
        self._loop.call_at(due, self._advance, due)

    def release(self):
        self.held = False
        self._advance(self._loop.time())

    def finish(self):
        """Deliver at once what was on its way. What was held is lost."""
        self._advance(float("inf"))
        self._queue.clear()

    def let_through(self):
        while self._queue:
            self._deliver(self._queue.popleft()[1])

    def clear(self):
        """Lose all that is on its way, held or not."""
        self.held = False
        self._queue.clear()

    def _advance(self, now):
        while self.moving and self._queue[0][0] <= now:
            self._deliver(self._queue.popleft()[1])


class Link:
    """One page load's connection. `send_now` goes past lag and faults, as the stand-in's bookkeeping does."""

    def __init__(self, tab, user_id, *, send_now, receive, lag, seed, loop):
        self.send_now = send_now
        self.tab = tab
        self.user_id = user_id
        self.up = Lane(lambda frame: self.cut or receive(self, frame), lag, f"{seed} {tab} up", loop)
        self.down = Lane(lambda text: self.cut or send_now(text), lag, f"{seed} {tab} down", loop)
        self.cut = False
        self.connected = True  # False from the moment that both ends know of a drop
        self.planned_cut = None
        self.planned_hold = None
        self.planned_delay = None
        self.delayed = []  # frames that later ones overtake

    def send_up(self, frame):
        """Start a frame on its way to the server. A planned hold or delay begins if this is its write."""

        def is_caught(fault):
            return frame["kind"] == "write" and fault and fault.catches(frame["operation"])

        if is_caught(self.planned_hold):
            self.up.held = self.down.held = True
        if is_caught(self.planned_delay):
            self.delayed.append(frame)
        else:
            self.up.put(frame)

    def release(self):
        """End a hold or a delay."""
        self.up.release()
        self.down.release()
        while self.delayed:
            self.up.put(self.delayed.pop(0))

    def admit(self, operation):
        """Whether the server gets to apply a write. A planned cut happens if this is its write."""
        if self.planned_cut and self.planned_cut.catches(operation):
            self.cut = True
            return self.planned_cut.applied
        return True
