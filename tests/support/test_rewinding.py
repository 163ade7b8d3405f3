"""A world that is rewound or closed leaks nothing into the next test."""

from contextlib import closing

from tests.support.actors import SAP
from tests.support.alley import GM_ROLLS, gm_prompt
from tests.support.party import Gathering, button, veto

PAGE_STATE = """() => ({
    storage: {...localStorage},
    globals: Object.keys(globalThis),
    roundTime: CONFIG.time.roundTime,
    vetoed: !Hooks.call("preUpdateActor"),
    targets: game.user.targets.size,
    windows: foundry.applications.instances.size,
})"""


def observe(party):
    """What a test could notice, before and after it asks for a mugging."""
    world = party.world
    seen = {
        "pages": {tab.name: tab.eval(PAGE_STATE) for tab in world.tabs},
        "downloads": set(party.player.downloads),
        "documents": [world.documents(kind) for kind in ("User", "Actor", "Scene", "Combat", "ChatMessage")],
        "settings": world.settings,
        "lag": vars(world.lag).copy(),
        "ledger": party.ledger,
        "random die": party.gm.eval("new Roll('1d1000').evaluate().then((roll) => roll.total)"),
    }
    party.prompt()
    return seen | {"shows all": gm_prompt(party.gm).get_by_label("Show all").is_checked()}


def test_nothing_that_a_test_did_is_left_after_rewinding(world, kept_bridge):
    party = Gathering(kept_bridge)(world(settings=GM_ROLLS, log_downloads=True))
    town, gm, player = party.world, party.gm, party.player
    town.save()
    before = observe(party)

    party.click(gm_prompt(gm).get_by_label("Show all"))
    town.set_setting("mugging.playersRoll", True)
    party.click(button(gm, "approve"))
    player.target(party.guards[1])
    player.open_hud(party.thief).get_by_role("button", name="Mug").dispatch_event("click")
    dialog = player.page.locator(".mugging-choose")
    dialog.get_by_label("Weapon").select_option(SAP)
    party.click(dialog.get_by_role("button", name="Mug"))
    assert SAP in player.storage["mugging.lastWeapons"]
    assert player.page.locator(".mugging-roll").count() == 1
    veto(gm, "preUpdateActor")
    gm.eval("() => { globalThis.leftOver = CONFIG.time.roundTime = 1; }")
    town.add_combat([party.thief], round=1)
    town.open(party.bram, client_settings={"mugging.lastWeapons": {}})
    town.lag.latency_ms = 5
    gm.hold()

    assert town.rewind()
    assert observe(party) == before
    assert town.open(party.bram).storage == {}
    assert town.tabs[-1].name == "Bram"


def test_a_new_world_gets_the_last_ones_pages_with_nothing_left_in_them(new_world, kept_bridge):
    def visit(meddle):
        with closing(new_world()) as town:
            party = Gathering(kept_bridge)(town)
            seen = [tab.eval(PAGE_STATE) for tab in town.tabs]
            meddle(party)
            return seen, party.gm.page, party.player.page

    def leave_things(party):
        party.gm.eval("() => { globalThis.leftOver = localStorage.leftOver = 1; }")
        party.player.page.add_init_script("globalThis.leftOver = 1")

    before, gm_page, player_page = visit(leave_things)
    after, next_gm_page, _ = visit(lambda party: party.world.check())
    assert after == before
    assert (next_gm_page is gm_page, player_page.is_closed()) == (True, True)
