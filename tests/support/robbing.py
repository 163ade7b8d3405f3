"""The alley with people worth robbing, and the clicks with which they are robbed."""

from collections import Counter

from tests.support.encounters import get
from tests.support.goods import COINS, FORMS, named, packing, stocked, wealth


class Marks:
    """Adds to a `Party` two unlinked tokens of a merchant, and Bram's `noble`. All carry `stocked` goods."""

    def __init__(self, party):
        self.party, self.world, self.system = party, party.world, party.game.system
        self.merchant_actor = party.add_actor("Merchant", stocked(self.system, party.game.guard(20)))
        self.merchant, self.other_merchant = (party.add_token(self.merchant_actor, at=(n, 2)) for n in (3, 4))
        noble = party.add_actor("Noble", stocked(self.system, party.game.thief()), party.bram)
        self.noble = party.add_token(noble, True, at=(2, 3))
        self.world.settle()

    def knock_out(self, token=None):
        """By a status alone. Gives the effect."""
        effect = self.party.add_status(token or self.merchant, "unconscious")
        self.world.settle()
        return effect

    def ask(self, take, victim=None, *, tab=None, thief=None):
        """Make a request through the API."""
        script = """(thief, victim, take) =>
            game.modules.get("mugging").api.rob({thief, victim, take}).then((message) => message?.id)"""
        party = self.party
        request = (tab or party.player).eval(script, thief or party.thief, victim or self.merchant, take)
        self.world.settle()
        return request

    def approve(self):
        self.party.approve()
        self.world.settle()

    def search(self, victim=None, *, tab=None, thief=None):
        """Target the victim and click Search on the thief's HUD. Gives the window that lists the finds."""
        tab = tab or self.party.player
        tab.target(victim or self.merchant)
        self.party.click(tab.open_hud(thief or self.party.thief).get_by_role("button", name="Search"))
        return finds(tab)

    def open_up(self, victim=None):
        """Knock the victim out and have Alice's search approved. Gives her window."""
        self.knock_out(victim)
        window = self.search(victim)
        self.approve()
        window.wait_for()
        return window

    def take(self, window, action, *names):
        """Tick the named rows, and click `coins`, `ticked` or `everything`."""
        window.page.bring_to_front()
        for name in names:
            row(window, name).get_by_role("checkbox").first.check()
        self.party.click(window.locator(f'[data-action="{action}"]'))

    def open_search(self):
        """As `open_up`, in tabs with no page."""
        self.knock_out()
        self.party.player.press("search", self.party.thief, self.merchant)
        self.approve()

    def take_all_of(self, *names):
        """Have Alice take these finds, in a tab with no page."""
        self.party.player.press("take", self.party.thief, self.merchant, *names)

    def set_gold(self, token, count):
        actor = self.world.actor_of(token)
        heap = named(self.world.actor(actor), "Gold Coins")
        self.world.update(actor.child("Item", heap["_id"]), {"system.quantity": count})

    def wealth(self, token):
        return wealth(self.system, self.world.actor(token))

    def worth(self, token):
        """The same, counting a purse that is still to be rolled."""
        ours = self.world.actor(token)["flags"].get("mugging", {})
        is_unrolled = "purseDice" in ours and not ours.get("tokenPurse", {}).get("rolled")
        return self.wealth(token) + Counter(COINS if is_unrolled else {})

    def packing(self, token):
        return packing(self.system, self.world.actor(token))

    def is_in_use(self, item):
        """Whether an item's source is equipped or attuned."""
        in_use = FORMS[self.system].in_use or {}
        return any(get(item["system"], path) == value for path, value in in_use.items())


def finds(tab):
    return tab.page.locator(".mugging-take")


def row(window, name):
    return window.locator(".mugging-finds li").filter(has_text=name)


def names_in(window):
    window.locator(".mugging-finds").wait_for()
    return window.locator(".mugging-finds li > label:first-child").evaluate_all(
        "(labels) => labels.map((label) => label.textContent.trim())"
    )


def undo_robbery(tab):
    return tab.page.locator('[data-mugging="undo_robbery"]')
