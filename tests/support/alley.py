"""The scene that most tests start from, and the clicks with which people play it.

Under Kerry's rules the level-5 thief's club is rolled as attack, 1d3, 1d6 and then 3d4 rounds, so `KNOCKOUT`,
`STANDING` and `MISS` give those results against a guard with 20 hit points.
"""

from playwright.sync_api import expect

from tests.support.actors import CLUB, WORLDS
from tests.support.harness import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)

KILLING_BLOW = (19, 3)  # for a guard with 2 hit points
KNOCKOUT = (19, 1, 6, 7)
STANDING = (19, 1, 1)
MISS = (1,)

GM_ROLLS = {"mugging.playersRoll": False}


class Alley:
    """Alice's thief, and three unlinked tokens of one guard. Bram is a second player. No tab is open yet."""

    def __init__(self, world, system="ars", hp=20):
        self.world, self.game = world, WORLDS[system]
        for key, value in self.game.settings.items():
            world.set_setting(f"{system}.{key}", value)
        self.alice, self.bram = world.add_user("Alice"), world.add_user("Bram")
        self.thief = self.add_token(self.add_actor("Shadow", self.game.thief(), self.alice), True, at=(3, 3))
        self.guard_actor = self.add_actor("Guard", self.game.guard(hp))
        self.guards = [self.add_token(self.guard_actor, at=(3 + n, 4)) for n in range(3)]
        self.guard = self.guards[0]

    def open(self, **options):
        """Open `gm` and Alice's `player` tab."""
        self.gm, self.player = self.world.open_all(self.world.gm, self.alice, **options)
        return self

    def add_actor(self, name, actor, *owners):
        data = actor.data
        more = {"derived": actor.derived, "items": data["items"], "flags": data.get("flags", {})}
        return self.world.add_actor(name, data["type"], data["system"], owners=owners, **more)

    def add_token(self, actor, linked=False, **fields):
        return self.world.add_token(actor, linked=linked, bar1={"attribute": self.game.bar}, **fields)

    def hp(self, token):
        return self.world.value(token, self.game.hp_path)

    def mark(self, state, *tokens):
        for token in tokens:
            self.world.update(token, {"flags.mugging.alertness": {"state": state, "version": 1}})

    def make_routine(self):
        """Mark the guards unaware, settle what is assumed of them, and let routine muggings through."""
        self.mark("unaware", *self.guards)
        facts = {"version": 1, "values": [{"name": "helmet", "value": False, "evidence": "False"}]}
        self.world.update(self.guard_actor, {"flags.mugging.facts": facts})
        self.world.set_setting("mugging.autoApprove", True)
        self.world.settle()

    def keep_rules(self, *rules):
        """Store these as all of the GM's own rule sets. Each needs an `id` and a `text`."""
        usual = {"name": "Test", "description": "", "conditions": [], "source": "kerry"}
        self.world.set_setting("mugging.ownRules", {"version": 1, "rules": [usual | each for each in rules]})
        self.world.settle()

    def give_chance(self, chance, *thieves):
        """Remember each thief's chance to Move Silently."""
        facts = {"version": 1, "values": [{"name": "move_silently", "value": chance}]}
        for thief in thieves:
            self.world.update(self.world.actor_of(thief), {"flags.mugging.facts": facts})

    def ask(self, victim=None, *, tab=None, thief=None, weapon=CLUB, **more):
        """Make a request through the API, with no dialog."""
        script = """(thief, victim, rest) =>
            game.modules.get("mugging").api.mug({thief, victim, ...rest}).then((message) => message?.id)"""
        return (tab or self.player).eval(
            script, thief or self.thief, victim or self.guard, {"weapon": weapon, **more}
        )

    def approve(self):
        self.gm.bring_to_front()
        approve(self.gm)

    def mug(self, rolls=KNOCKOUT, victim=None, **options):
        """Ask and approve, with the GM's browser rolling `rolls`, and wait until all is written."""
        cards = len(self.cards)
        self.world.script_rolls(self.world.gm, *rolls)
        self.ask(victim, **options)
        self.approve()
        self.world.wait_for(lambda: len(self.cards) > cards)
        self.world.settle()

    @property
    def cards(self):
        return self._flags(self.world.messages, "card")

    @property
    def requests(self):
        """To mug, and then to search or rob."""
        messages = self.world.messages
        return self._flags(messages, "request") + self._flags(messages, "robbery")

    @property
    def ledger(self):
        """The record on each page, with the fields of its body beside those of its header.

        A search with a short claim is stored as done, but is unfinished while its request is in the chat.
        """
        posted = {(each["_id"], each["_stats"]["createdTime"]) for each in self.world.messages}
        records = [each.get("body", {}) | each for each in self._flags(self.world.journal_pages, "mugging")]
        return [
            each | {"stage": "robbing"} if (each.get("request"), each.get("requestTime")) in posted else each
            for each in records
        ]

    @staticmethod
    def _flags(documents, key):
        return [flag for each in documents if (flag := each["flags"].get("mugging", {}).get(key))]


def gm_prompt(tab):
    return tab.page.locator("#mugging-prompt")


def fact(tab, key):
    return gm_prompt(tab).locator(f'.mugging-fact[data-id="{key}"]')


def correct(tab, key, text):
    field = fact(tab, key).locator("input")
    field.fill(str(text))
    field.press("Tab")


def approve(tab):
    gm_prompt(tab).locator('[data-action="approve"][aria-disabled="false"]').click()


def card(tab):
    """The newest result card."""
    return tab.page.locator(".mugging-card").last


def bridge_settings(bridge, **changes):
    """Client settings that choose a running bridge."""
    settings = {"engine": "bridge", "bridgeUrl": bridge.url, "bridgeToken": bridge.token} | changes
    return {f"mugging.{key}": value for key, value in settings.items()}


def condition(tab, code):
    return gm_prompt(tab).locator(f'[data-condition="{code}"]')


def roll_window(tab):
    return tab.page.locator(".mugging-roll")


def roll_button(tab):
    return roll_window(tab).locator("[data-action=roll]")
