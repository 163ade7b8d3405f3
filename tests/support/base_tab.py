"""What a tab has with or without a page: what it was told, and the faults of its connection."""

from tests.support.standin.network import Fault
from tests.support.standin.records import Problem
from tests.support.writes import name_of


class BaseTab:
    def __init__(self, server, *, name, user):
        self.name, self.user = name, user
        self._server, self._hub = server, server.hub
        self._faults = {}  # the planned cut, hold and delay, each with the description of its write

    def __repr__(self):
        return f"<Tab {self.name}>"

    def _problem(self, text):
        self._hub.records.problems.append(Problem(self.name, text))

    def _catch_up(self):
        """Wait until the server has all that this tab has reported."""

    def bring_to_front(self):
        """Make it the user's foremost tab, if it has a page."""

    def reload(self):
        """Load the page again, which ends a cut or a hold. Traffic that was held is lost."""
        self.end_faults()
        self.start_loading()
        self.wait_until_ready()

    @property
    def notifications(self):
        """Every notification that the module has shown here, across reloads: `type`, `text` and `html`."""
        return [each for each in self._notices() if not each.refusal]

    @property
    def refusals(self):
        """The text of each red notice that Foundry has shown here for a rejected write."""
        return [each.text for each in self._notices() if each.refusal]

    def _notices(self):
        self._catch_up()
        return [each for each in self._hub.records.notifications if each.tab == self.name]

    @property
    def dice_seen(self):
        """The 3D dice that this tab showed or was sent."""
        return [each for each in self._hub.records.dice3d if self.name in (each.tab, *each.others)]

    def _link(self, use):
        return self._server.call(lambda: use(self._hub.links[self.name]))

    def _plan(self, kind, write, **options):
        fault = Fault(write.fits, **options)
        self._faults[kind] = write, fault
        self._link(lambda link: setattr(link, kind, fault))

    def cut_off(self, write, *, applied):
        """Go silent, both ways, at a write from `writes`: after the server has applied it, or before.

        The tab gets no reply and no error, and still counts as connected until it reloads or closes.
        """
        self._plan("planned_cut", write, applied=applied)

    @property
    def is_cut_off(self):
        return self._link(lambda link: link.cut)

    def drop(self):
        """Lose the socket and all that is on its way. Both ends notice, as they do some time after a cut."""
        self._link(lambda link: self._hub.set_connected(link, False))

    def reconnect(self):
        """End a `drop`, without a reload. Nothing is replayed."""
        self._link(lambda link: self._hub.set_connected(link, True))

    def hold(self, *, outgoing=True):
        """Keep this tab's traffic waiting, in order, until `release`."""

        def hold(link):
            link.up.held |= outgoing
            link.down.held = True

        self._link(hold)

    def hold_at(self, write):
        """Begin a `hold` with a write from `writes`, which then reaches the server only on `release`."""
        self._plan("planned_hold", write)

    def delay(self, write):
        """Keep one write from `writes` back until `release`, while all else goes by. A reload loses it."""
        self._plan("planned_delay", write)

    @property
    def is_held(self):
        return self._link(lambda link: link.up.held)

    @property
    def held_write(self):
        """The name of the write that `hold_at` has caught, or None."""
        _, fault = self._faults["planned_hold"]
        return fault.caught and name_of(fault.caught)

    def let_through(self):
        """Deliver the incoming traffic that is held so far, and go on holding."""
        self._link(lambda link: link.down.let_through())

    def release(self):
        self._end("planned_hold", "planned_delay")
        self._link(lambda link: link.release())

    def end_faults(self):
        """Stop waiting for the writes that faults were planned for. Fail if a required one never came."""
        self._end("planned_cut", "planned_hold", "planned_delay")

    def _end(self, *kinds):
        missed = []
        for kind in self._faults.keys() & kinds:
            write, fault = self._faults.pop(kind)
            self._link(lambda link, kind=kind: setattr(link, kind, None))
            if write.required and not fault.caught:
                missed.append(write.name)
        assert not missed, f"{self.name} never made this write: {' or '.join(missed)}"
