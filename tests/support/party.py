"""The alley with its tabs open, and what a GM does there when things go wrong."""

import html
from dataclasses import dataclass

from tests.support.alley import KNOCKOUT, Alley, bridge_settings, gm_prompt

FINISHED = ("done", "undone")
SQUARE = 100  # pixels
ROUND = 60  # seconds, in ARS


def line_of(message):
    """The text of a chat message that is one paragraph."""
    return html.unescape(message["content"].removeprefix("<p>").removesuffix("</p>"))


@dataclass(frozen=True)
class Gathering:
    """A set-up for `kept_world`, which gives a `Party`.

    Attributes:
        bridge: The GMs' engine, or None for the Worker.
        others: Which of `twin` (the GM's second tab), `assistant` and `second_player` are open too.
    """

    bridge: object
    others: tuple = ()
    system: str = "ars"

    def __call__(self, world):
        party = Party(world, self.system)
        settings = self.bridge and bridge_settings(self.bridge)
        return party.open(client_settings=settings).join(self.others, client_settings=settings)


class Party(Alley):
    """Adds Asha, an assistant GM, and `rogue`, Bram's character."""

    def __init__(self, world, system):
        super().__init__(world, system)
        self.asha = world.add_user("Asha", "assistant")
        self.rogue = self.add_token(self.add_actor("Rogue", self.game.thief(), self.bram), True, at=(5, 3))

    def join(self, others, **options):
        """Open a tab for each of `twin`, `assistant` and `second_player` that is named."""
        users = {"twin": self.world.gm, "assistant": self.asha, "second_player": self.bram}
        tabs = self.world.open_all(*(users[name] for name in others), **options)
        vars(self).update(zip(others, tabs, strict=True))
        return self

    def prompt(self, rolls=KNOCKOUT, victim=None, **options):
        """Script the GM's dice and ask, and wait until each GM's prompt is ready."""
        self.world.script_rolls(self.world.gm, *rolls)
        if self.gm.is_open:
            self.gm.bring_to_front()
        request = self.ask(victim, **options)
        self.world.settle()
        return request

    def set_hp(self, token, value):
        self.world.update(self.world.actor_of(token), {self.game.hp_path: value})

    def place(self, token, column, row):
        self.world.update(token, {"x": column * SQUARE, "y": row * SQUARE})
        self.world.settle()

    def add_status(self, token, status):
        return self.world.add("ActiveEffect", {"name": status, "statuses": [status]}, token)

    def state(self, token=None):
        """Hit points, then the first status of each effect."""
        token = token or self.guard
        return self.hp(token), *sorted(effect["statuses"][0] for effect in self.world.effects(token))

    def mark_of(self, token=None):
        return (
            self.world.source(token or self.guard)["flags"]
            .get("mugging", {})
            .get("alertness", {})
            .get("state")
        )

    def advance(self, seconds):
        self.world.advance_time(seconds)
        self.world.settle()

    def click(self, control):
        """Click, and wait for all that follows."""
        control.page.bring_to_front()  # A user's other tab draws so seldom that a click takes seconds.
        control.click()
        self.world.settle()

    def undo(self, tab=None, card=-1):
        self.click(undo_button(tab or self.gm, card))

    def resume(self, tab=None, action="resume"):
        tab = tab or self.gm
        if not gm_prompt(tab).is_visible():
            self.click(tab.tool("mugging-queue"))
        self.click(button(tab, action).first)

    @property
    def stages(self):
        """The stage of each page of the ledger."""
        return [page["stage"] for page in self.ledger]

    @property
    def endings(self):
        return [card["ending"] for card in self.cards]

    @property
    def unfinished(self):
        """The latest page of each mugging that is under way or interrupted."""
        latest = {page["id"]: page for page in sorted(self.ledger, key=lambda page: page["number"])}
        return [page for page in latest.values() if page["stage"] not in FINISHED]

    @property
    def announcements(self):
        """The text of each message that is neither a request nor a card."""
        return [
            line_of(each)
            for each in self.world.messages
            if "news" in each["flags"].get("mugging", {}) or not each["flags"]
        ]

    @property
    def shown(self):
        """The totals of the 3D dice, in order."""
        return [die.total for die in self.world.log.dice3d]

    def writes(self, kind):
        """The writes to this type of document that the server accepted."""
        return [each for each in self.world.log.writes if each.type == kind and not each.error]


def button(tab, action):
    return gm_prompt(tab).locator(f'[data-action="{action}"]')


def undo_button(tab, card=-1):
    return tab.page.locator(".mugging-card").nth(card).locator('[data-mugging="undo"]')


def spare_button(tab):
    return tab.page.get_by_role("button", name="Spare instead")


def panel(tab):
    """Open the list of the knocked-out."""
    window = tab.page.locator("#mugging-sleepers")
    if not window.is_visible():
        tab.tool("mugging-sleepers").click()
    return window


def sleeper_rows(tab):
    return panel(tab).locator("li[data-id]")


def told(tab):
    return [each.text for each in tab.notifications]


def veto(tab, hook):
    """Stop writes as another module might. Gives the function that lifts the veto."""
    handle = tab.eval("(hook) => Hooks.on(hook, () => false)", hook)
    return lambda: tab.eval("(hook, handle) => Hooks.off(hook, handle)", hook, handle)
