"""The game server: joins tabs to the database and to each other. It runs on one thread."""

import json
from dataclasses import asdict

from tests.support.standin.database import Database, RejectedError
from tests.support.standin.dice import Dice
from tests.support.standin.network import Link
from tests.support.standin.permissions import is_gm
from tests.support.standin.records import Dice3d, Emit, Notification, Problem, Records, Roll, Write
from tests.support.standin.sources import copied, find

NOBODY = {"_id": None}


class Hub:
    def __init__(self, *, profile, system, manifest, lag, seed, dice_so_nice):
        self.database = Database(profile, system, seed)
        self.dice = Dice(seed)
        self.records = Records()
        self.links = {}
        self.frames = 0  # rises with all game traffic, so a still count means a quiet world
        self._lag, self._seed = lag, seed
        self._channel = f"module.{manifest['id']}" if manifest.get("socket") else None
        self._constants = {
            "profile": asdict(profile),
            "system": asdict(system),
            "manifest": manifest,
            "schemas": {kind: asdict(schema) for kind, schema in self.database.schemas.items()},
            "diceSoNice": dice_so_nice,
        }

    def connect(self, tab, user_id, send, loop):
        """Welcome a page load, and give its link. `loop` has the `time` and `call_at` that make the lag."""
        link = Link(
            tab, user_id, send_now=send, receive=self._receive, lag=self._lag, seed=self._seed, loop=loop
        )
        self._join(link)
        return link

    def hear(self, link, text):
        """Take a frame from a tab."""
        frame = json.loads(text)
        if frame["kind"] not in ("write", "emit"):
            self._bookkeep(link, frame)
        elif self.links.get(link.tab) is link:
            self.frames += 1
            link.send_up(frame)

    def leave(self, tab):
        """Disconnect a tab, if it is connected."""
        if link := self.links.get(tab):
            link.up.finish()
            del self.links[tab]
            self._show_presence(link, active=False)

    def set_connected(self, link, connected):
        """Drop a tab's socket, or let it reconnect. What was sent in between is never replayed."""
        for lane in (link.up, link.down):
            lane.clear()
        link.connected = False
        self._show_presence(link, active=connected)
        link.connected, link.cut = connected, not connected
        link.send_now(json.dumps({"kind": "connect" if connected else "disconnect"}))

    def seed(self, operation):
        """Write as the first GM would, with no checks and no record. Gives the sources written."""
        user = next(filter(is_gm, self.database.collections["User"]), NOBODY)
        events = self.database.apply(copied(operation), user, seeding=True)
        for event in events:
            self._broadcast({"kind": "event", **event})
        return events[0].get("sources")

    def drop_tabs(self):
        """Disconnect every tab at once. None hears of the others leaving, and their traffic is lost."""
        for link in self.links.values():
            link.cut = True
        self.links.clear()

    def in_flight(self):
        """The names of the tabs whose traffic is on its way."""
        return [tab for tab, link in self.links.items() if link.up.moving or link.down.moving]

    def _online(self):
        return {link.user_id for link in self.links.values() if link.connected}

    def _show_presence(self, link, *, active):
        """Tell the others that a user has come or gone, unless another of their tabs is connected."""
        if link.user_id not in self._online():
            self._broadcast(
                {"kind": "presence", "userId": link.user_id, "active": active}, self._others(link)
            )

    def _join(self, link):
        self.leave(link.tab)
        self._show_presence(link, active=True)
        self.links[link.tab] = link
        state = {"collections": self.database.collections, "settings": self.database.settings}
        link.send_now(
            json.dumps({"kind": "welcome", "online": [*self._online()], **self._constants, **state})
        )

    def _broadcast(self, frame, links=None):
        self.frames += 1
        links = self.links.values() if links is None else links
        text = json.dumps(frame) if links else None
        for link in links:
            link.down.put(text)

    def _others(self, link, user_ids=None):
        others = [other for other in self.links.values() if other is not link]
        return [other for other in others if user_ids is None or other.user_id in user_ids]

    def _receive(self, link, frame):
        if frame["kind"] == "emit":
            self._emit(link, frame)
        elif link.admit(frame["operation"]):
            self._write(link, frame["operation"], frame["id"])

    def _write(self, link, operation, request):
        user = find(self.database.collections["User"], link.user_id)
        events, error = [], None
        try:
            events = self.database.apply(copied(operation), user)
        except RejectedError as rejection:
            error = str(rejection)
            self._broadcast({"kind": "reply", "id": request, "error": error}, [link])
        self.records.writes.append(Write(link.tab, link.user_id, **operation, error=error))
        for event in events:
            self._broadcast({"kind": "event", **event}, self._others(link))
            reply = {"id": request} if event["type"] == operation["type"] else {}
            self._broadcast({"kind": "event", **event, **reply}, [link])

    def _emit(self, link, frame):
        if frame["channel"] != self._channel:
            return
        message, recipients = frame.get("message"), frame.get("recipients")
        self.records.emits.append(Emit(link.tab, link.user_id, message, recipients))
        audience = self._others(link, recipients if self.database.switches.recipients_honoured else None)
        self._broadcast({**frame, "userId": link.user_id}, audience)

    def _bookkeep(self, link, frame):
        reply = {"kind": "reply", "id": frame.pop("id", None)}
        match frame.pop("kind"):
            case "roll":
                try:
                    reply["value"] = self.dice.roll(link.user_id, frame["formula"])
                    self.records.rolls.append(Roll(link.tab, link.user_id, total=reply["value"], **frame))
                except ValueError as error:
                    reply["error"] = str(error)
                    self.records.problems.append(Problem(link.tab, str(error)))
                self.frames += 1
            case "dice3d":
                others = self._others(link, frame["whisper"] or None) if frame["synchronize"] else []
                self.records.dice3d.append(Dice3d(link.tab, **frame, others=[other.tab for other in others]))
            case "notification":
                self.records.notifications.append(Notification(link.tab, **frame))
            case "problem":
                self.records.problems.append(Problem(link.tab, **frame))
        if reply["id"] is not None:
            link.send_now(json.dumps(reply))
