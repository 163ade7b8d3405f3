"""The stand-in itself, driven with the small module in `probe/`."""

import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.support.harness import System, both_profiles, item, rolled
from tests.support.writes import write

HP = "system.hp.value"
HURT = "(token, hp) => token.actor.update({'system.hp.value': hp})"
ID = "a" * 16
DOWN_TO_5 = write("the wound that leaves 5", "update", "Actor", HP, lambda hp: hp == 5)
ENGINE_BYTES = 3_000_000


@pytest.fixture(scope="module")
def module_zip(tmp_path_factory):
    path = tmp_path_factory.mktemp("probe") / "probe.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for file in Path(__file__).with_name("probe").iterdir():
            archive.write(file, file.name)
        archive.writestr("engine.wasm", bytes(ENGINE_BYTES))
    return path


class Alley:
    """A GM, a player who owns a thief, and two unlinked guards."""

    def __init__(self, world):
        self.world = world
        self.alice = world.add_user("Alice")
        self.thief = world.add_token(world.add_actor("Bob", "character", owners=[self.alice]), linked=True)
        self.base = world.add_actor(
            "Guard",
            system={"hp.value": 7, "hp.max": 8},
            items=[item("Club")],
            derived={"system.rear": 6},
            getters={"system.ac.value": 5},
        )
        self.guard, self.other = world.add_token(self.base), world.add_token(self.base)
        self.journal = world.add("JournalEntry", {"name": "Ledger"})
        self.gm, self.player = world.open_all(world.gm, self.alice)


@pytest.fixture
def alley(kept_world):
    return kept_world(Alley, system="hyp3e", dice_so_nice=True)


@both_profiles
def test_a_wound_changes_one_unlinked_token_on_every_page(alley):
    world = alley.world
    alley.gm.eval(HURT, alley.guard, 2)
    world.update(alley.base, {"system.hp.max": 9})
    world.settle()
    assert [world.value(each, HP) for each in (alley.guard, alley.other, alley.base)] == [2, 7, 7]
    seen = alley.player.eval("(...tokens) => tokens.map((t) => t.actor.system.hp)", alley.guard, alley.other)
    assert seen == [{"value": 2, "max": 9}, {"value": 7, "max": 9}]
    [write] = world.log.writes
    assert (write.tab, write.user, write.type, write.parent) == ("GM", world.gm.id, "Actor", alley.guard.uuid)


def test_an_unlinked_token_keeps_its_own_effects_and_items_across_a_reload(alley):
    script = """async ({actor}) => {
        await actor.items.contents[0].delete();
        return (await actor.toggleStatusEffect("unconscious", {active: true})).uuid;
    }"""
    uuid = alley.gm.eval(script, alley.guard)
    assert uuid.startswith(f"{alley.guard.uuid}.Actor.{alley.base.id}.ActiveEffect.")
    alley.player.reload()
    script = "(...tokens) => tokens.map(({actor}) => [actor.items.size, ...actor.statuses])"
    assert alley.player.eval(script, alley.guard, alley.other) == [[0, "unconscious"], [1]]
    assert alley.world.statuses(alley.base) == set()


@both_profiles
def test_updates_merge_objects_replace_arrays_and_skip_what_is_unchanged(alley):
    script = """async (entry) => {
        await entry.setFlag("probe", "a", {list: [1, 2], "x.y": 1, gone: 1});
        await entry.setFlag("probe", "a", {list: [3]});
        await entry.setFlag("probe", "a", {list: [3]});
        await entry.unsetFlag("probe", "a.gone");
    }"""
    alley.gm.eval(script, alley.journal)
    assert alley.world.source(alley.journal)["flags"] == {"probe": {"a": {"list": [3], "x": {"y": 1}}}}
    assert len(alley.world.log.writes) == 3


def test_derived_values_and_getters_show_only_on_the_live_actor(alley):
    script = "({actor: a}) => [a.system.rear, a.system.ac.value, a.system.ac, a.toObject().system]"
    assert alley.gm.eval(script, alley.guard) == [6, 5, {}, {"hp": {"value": 7, "max": 8}}]


def test_the_server_refuses_a_player_what_they_do_not_own(alley):
    alley.player.eval(HURT, alley.thief, 1)
    for script, document in (
        ("(token) => token.actor.update({name: 'Mine'})", alley.guard),
        ("(token) => token.actor.toggleStatusEffect('dead')", alley.guard),
        ("(entry) => entry.createEmbeddedDocuments('JournalEntryPage', [{name: 'Forged'}])", alley.journal),
        ("(message) => message.delete()", alley.world.add("ChatMessage", {"content": "The GM's"})),
        ("() => game.settings.set('probe', 'mood', 'cross')", None),
    ):
        alley.world.settle()
        with pytest.raises(Error, match="Alice lacks permission"):
            alley.player.eval(script, document)
    assert [write.error is None for write in alley.world.log.writes] == [True] + [False] * 5


CLAIM = """(entry, name) => void entry
    .createEmbeddedDocuments("JournalEntryPage", [{_id: "a".repeat(16), name}], {keepId: true})
    .then(() => heard.push("won"), (error) => heard.push(error.message))"""


def test_of_two_tabs_that_claim_one_embedded_id_the_first_to_arrive_wins(alley):
    world, slow = alley.world, alley.gm
    quick = world.open(world.gm)
    slow.hold()
    slow.eval(CLAIM, alley.journal, "slow")
    quick.eval(CLAIM, alley.journal, "quick")
    world.settle()
    slow.release()
    world.settle()
    assert [page["name"] for page in world.journal_pages] == ["quick"]
    assert quick.eval("heard") == ["won"]
    assert "already exists within the parent collection" in slow.eval("heard[0]")


def test_a_broken_server_can_accept_an_embedded_duplicate(world):
    town = world(switches={"embedded_duplicates_accepted": True})
    journal = town.add("JournalEntry", {"name": "Ledger", "pages": [{"_id": ID, "name": "first"}]})
    gm = town.open(town.gm)
    gm.eval(CLAIM, journal, "second")
    town.settle()
    assert gm.eval("heard") == ["won"]


@both_profiles
def test_each_unverified_fact_goes_the_way_of_its_switch(alley, profile):
    world, gm, player, switches = alley.world, alley.gm, alley.player, profile.switches

    def works(tab, script, *arguments):
        return tab.eval(f"(...all) => ({script})(...all).then(() => true, () => false)", *arguments)

    post = "(data) => ChatMessage.implementation.create(data, {keepId: true})"
    assert works(gm, post, {"_id": ID})
    assert works(gm, post, {"_id": ID}) == switches.duplicate_id_replaces
    assert works(player, post, {"author": world.gm.id}) == switches.author_can_be_forged

    gm.eval("(id) => game.messages.get(id).update({content: 'again'})", ID)
    assert ("probed" in gm.card(ID).get_attribute("class")) == switches.chat_hook_repeats

    gm.eval("Hooks.once('preUpdateActor', () => false)")
    assert works(gm, HURT, alley.guard, 0) != switches.veto_throws
    assert world.value(alley.guard, HP) == 7

    ownership = gm.eval("JournalEntry.implementation.create({name: 'New'})")["ownership"]
    assert (world.gm.id in ownership) == switches.creator_owns

    gm.eval("game.socket.emit('module.probe', 'psst', {recipients: [game.user.id]})")
    world.settle()
    assert (player.eval("heard.splice(0)") == []) == switches.recipients_honoured

    world.update(alley.base, rolled({"system.hp.rolled": 6}))
    fresh = world.add_token(alley.base)
    world.settle()
    script = """async (token) => {
        const before = token.actor;
        const seen = [token._source.delta === null, before.system.hp.rolled];
        await before.update({name: "Hurt"});
        return [...seen, token.actor !== before, token.actor.name, token.actor.system.hp.rolled];
    }"""
    replaces, left = switches.first_write_replaces_actor, None if switches.update_erases_rolled else 6
    assert gm.eval(script, fresh) == [replaces, 6, replaces, "Hurt", left]


@both_profiles
def test_world_time_moves_for_each_round_and_turn_and_arrives_before_the_combat(world, profile):
    town = world(system="ars")
    combat = town.add_combat([town.add_token(town.add_actor(name)) for name in "AB"], round=1)
    gm = town.open(town.gm)
    gm.eval("async (combat) => void (await (await combat.nextTurn()).nextRound())", combat)
    times = ["time 600", "time 1260"] if profile.switches.turn_time_applies else ["time 60"]
    assert gm.eval("heard") == [*times[:-1], "round 1", times[-1], "round 2"]


def test_after_a_drop_nothing_lost_is_replayed_and_a_lost_write_never_ends(alley):
    world, gm = alley.world, alley.gm
    gm.eval("['disconnect', 'connect'].forEach((event) => game.socket.on(event, () => heard.push(event)))")
    hurt = f"(token, hp) => void ({HURT})(token, hp).finally(() => heard.push(hp))"
    gm.cut_off(DOWN_TO_5, applied=True)
    gm.eval(hurt, alley.guard, 5)
    world.settle()
    gm.drop()
    world.settle()
    assert alley.player.eval("game.users.activeGM") is None
    gm.eval(hurt, alley.other, 3)
    assert world.value(alley.other, HP) == 7
    gm.reconnect()
    world.settle()
    assert gm.eval("heard") == ["disconnect", "connect", 3]
    assert gm.eval("(token) => token.actor.system.hp.value", alley.guard) == 7
    assert [world.value(each, HP) for each in (alley.guard, alley.other)] == [5, 3]
    assert alley.player.eval("game.users.activeGM.name") == "GM"


def test_a_rejected_write_shows_a_red_notice_even_if_it_is_caught(alley):
    alley.player.eval(f"(token) => ({HURT})(token, 1).catch(() => {{}})", alley.guard)
    assert alley.player.refusals == ["User Alice lacks permission to update Actor"]


def test_escape_closes_every_window(alley):
    alley.player.page.keyboard.press("Shift+P")
    alley.player.open_settings()
    expect(alley.player.windows).to_have_count(2)
    alley.player.page.keyboard.press("Escape")
    expect(alley.player.windows).to_have_count(0)


def test_ars_empties_a_classless_characters_hit_points_after_the_actors_own_delete(world):
    town = world(system="ars")
    effects = [{"name": "One"}, {"name": "Two"}]
    actor = town.add_actor("Bob", "character", {"attributes.hp": {"value": 5, "max": 5}}, effects=effects)
    gm = town.open(town.gm)
    for delete, left in (
        ("effect.delete()", 5),
        ("a.deleteEmbeddedDocuments('ActiveEffect', [effect.id])", 0),
    ):
        gm.eval(f"(a, effect = a.effects.contents[0]) => {delete}", actor)
        assert town.value(actor, "system.attributes.hp") == {"value": left, "max": left}


def test_a_whisper_reaches_every_page_but_shows_only_to_its_readers(alley):
    alley.gm.eval("ChatMessage.implementation.create({content: 'secret', whisper: [game.user.id]})")
    alley.world.settle()
    assert alley.player.eval("game.messages.map((message) => message.content)") == ["secret"]
    assert (alley.gm.chat.count(), alley.player.chat.count()) == (1, 0)


@both_profiles
def test_socket_messages_keep_their_order_under_jitter_name_their_sender_and_do_not_echo(alley):
    alley.world.lag.jitter_ms = 30
    alley.player.eval("() => { for (let n = 0; n < 20; n++) game.socket.emit('module.probe', n); }")
    alley.world.settle()
    assert alley.gm.eval("heard") == [[n, alley.alice.id] for n in range(20)]
    assert alley.player.eval("heard") == []


@pytest.mark.parametrize(("applied", "stored"), [(False, 6), (True, 5)])
def test_a_tab_can_be_cut_off_at_a_chosen_write(alley, applied, stored):
    world, gm = alley.world, alley.gm
    gm.cut_off(DOWN_TO_5, applied=applied)
    script = """({actor}) => void (async () => {
        for (const hp of [6, 5, 4]) heard.push((await actor.update({"system.hp.value": hp})).system.hp.value);
    })()"""
    gm.eval(script, alley.guard)
    world.settle()
    assert gm.is_cut_off
    assert gm.eval("heard") == [6]
    gm.reload()
    assert [tab.eval("(t) => t.actor.system.hp.value", alley.guard) for tab in world.tabs] == [stored] * 2


@pytest.mark.parametrize("fault", ["hold", "cut"])
def test_a_fault_whose_write_never_comes_fails_the_test_and_names_the_write(alley, fault):
    gm = alley.gm
    for moment in (gm.release if fault == "hold" else gm.reload, alley.world.check, alley.world.rewind):
        gm.hold_at(DOWN_TO_5) if fault == "hold" else gm.cut_off(DOWN_TO_5, applied=True)
        gm.eval(HURT, alley.guard, 4 if alley.world.value(alley.guard, HP) == 6 else 6)
        with pytest.raises(AssertionError, match="GM never made this write: the wound that leaves 5"):
            moment()


def test_an_assistant_is_the_active_gm_only_once_the_gms_last_tab_has_closed(world):
    town = world()
    first, second, assistant = town.open_all(town.gm, town.gm, town.add_user("Ann", "assistant"))
    for tab, active in ((first, "GM"), (second, "Ann")):
        tab.close()
        town.settle()
        assert assistant.eval("game.users.activeGM.name") == active


def test_dice_follow_each_users_script_and_3d_dice_name_who_would_see_them(alley):
    world = alley.world
    world.script_rolls(alley.alice, 9)
    script = """async (whisper) => {
        const roll = await new Roll("1d6+1d4").evaluate({allowInteractive: false});
        await game.dice3d.showForRoll(roll, game.user, true, whisper, false);
        return roll.total;
    }"""
    assert 2 <= alley.gm.eval(script, [world.gm.id]) <= 10
    assert alley.player.eval(script, None) == 9
    world.settle()
    assert [roll.tab for roll in world.log.rolls] == ["GM", "Alice"]
    assert (len(alley.gm.dice_seen), len(alley.player.dice_seen)) == (2, 1)
    world.script_rolls(alley.alice, 11)
    world.expect_problem("11 is impossible")
    with pytest.raises(Error):
        alley.player.eval(script, None)


@both_profiles
def test_dnd5e_adds_prone_after_unconscious_unless_it_is_there(world):
    town = world(system="dnd5e")
    guard = town.add_actor("Guard")
    gm = town.open(town.gm)
    for _ in range(3):
        gm.eval("(actor) => actor.toggleStatusEffect('unconscious')", guard)
        town.settle()
    assert [effect["_id"] for effect in town.effects(guard)] == ["dnd5eprone000000", "dnd5eunconscious"]
    assert [write.action for write in town.log.writes] == ["create", "create", "delete", "create"]


def test_a_system_can_have_its_own_settings_and_a_plain_object_of_statuses(world):
    town = world(system=System("odd", statuses_as_object=True), settings={"odd.variant": "2"})
    script = "[game.settings.get('odd', 'variant'), Array.isArray(CONFIG.statusEffects), game.dice3d]"
    assert town.open(town.gm).eval(script) == ["2", False, None]


@pytest.mark.parametrize(
    "script",
    [
        "game.packs",
        "game.actors.contents[0].sheet",
        "foundry.utils.mergeObject",
        "Hooks.on('hoverToken', () => {})",
        "ChatMessage.implementation.create({rolls: []}).catch(() => {})",
        "game.i18n.localize('PROBE.Absent')",
        "console.error('Oh no')",
        "void Promise.reject(new Error('Oh no'))",
    ],
)
def test_a_fault_fails_the_test_even_when_the_module_catches_it(alley, script):
    alley.gm.eval(f"() => {{ try {{ {script}; }} catch {{}} }}")
    with pytest.raises(AssertionError, match=r"not modelled|Missing translation|Oh no"):
        alley.world.check()


def test_notifications_escape_format_values_but_leave_other_markup(alley):
    alley.player.eval("ui.notifications.warn('PROBE.Hello', {format: {name: '<b>Bob</b>'}}) && null")
    alley.player.eval("ui.notifications.info('<b onclick=\"x()\">Bob</b>') && null")
    assert [each.html for each in alley.player.notifications] == [
        "Hello, &lt;b&gt;Bob&lt;/b&gt;",
        "<b>Bob</b>",
    ]


def test_a_player_gets_a_hud_only_on_their_own_token_and_can_target_another(alley):
    player = alley.player
    player.token(alley.guard).click(button="right")
    assert player.hud.count() == 0
    player.page.keyboard.press("t")
    player.token(alley.thief).click(button="right")
    expect(player.hud).to_be_visible()
    assert player.eval("[heard, [...game.user.targets].map((token) => token.name)]") == [["Bob"], ["Guard"]]


def test_a_window_opens_by_key_or_tool_takes_clicks_and_closes(alley):
    player = alley.player
    player.page.keyboard.press("Shift+P")
    expect(player.windows).to_contain_text("Hello, Alice")
    player.windows.get_by_text("Clicks: 0").click()
    expect(player.windows.get_by_text("Clicks: 1")).to_have_css("min-height", "40px")
    player.page.keyboard.press("Escape")
    expect(player.windows).to_have_count(0)
    player.tool("probe").click()
    player.windows.get_by_label("Close Window").click()
    expect(player.windows).to_have_count(0)


@pytest.mark.parametrize(("ids", "fault"), [(["coins:gp"], "is not safe"), (["gp", "gp"], "is used twice")])
def test_a_bad_id_fails_the_test_even_if_it_is_drawn_later(alley, ids, fault):
    alley.player.tool("probe").click()
    alley.world.expect_problem(f'The id "{ids[0]}" {fault}')
    add = "(part, ids) => part.append(...ids.map((id) => Object.assign(new Image(), {id})))"
    alley.player.windows.locator(".standard-form").evaluate(add, ids)


def test_a_redraw_is_abandoned_if_the_focused_fields_id_is_no_selector(alley):
    alley.player.tool("probe").click()
    alley.world.expect_problem("is not safe in a selector")
    alley.player.windows.get_by_role("combobox").evaluate("(menu) => { menu.id = 'Token.1a'; menu.focus(); }")
    with pytest.raises(Error, match="not a valid selector"):
        alley.player.eval("foundry.applications.instances.get('probe').render()")


@pytest.mark.parametrize("marked", [False, True])
def test_foundry_takes_the_keys_from_a_button_outside_a_form_unless_it_is_marked(alley, marked):
    gm, place = alley.gm, alley.world.source(alley.guard)["x"]
    gm.select(alley.guard)
    gm.tool("probe").click()
    count = gm.windows.get_by_text("Clicks:")
    count.evaluate("(button, marked) => button.toggleAttribute('data-keyboard-focus', marked)", marked)
    for key in ("ArrowRight", "Space"):
        count.press(key)
    alley.world.settle()
    seen = gm.eval("game.paused"), alley.world.source(alley.guard)["x"] - place, count.inner_text()
    assert seen == ((False, 0, "Clicks: 1") if marked else (True, 100, "Clicks: 0"))


def test_a_dialog_gives_its_buttons_value_or_null_when_dismissed(alley):
    gm = alley.gm
    for control in ("Yes", "No", "Close Window"):
        gm.eval(
            "void foundry.applications.api.DialogV2.confirm({content: 'Sure?'}).then((a) => heard.push(a))"
        )
        gm.windows.get_by_role("button", name=control).click()
        expect(gm.windows).to_have_count(0)
    assert gm.eval("heard") == [True, False, None]


def test_world_settings_reach_everyone_and_client_settings_stay_in_one_browser(alley):
    world = alley.world
    bob = world.open(world.add_user("Bob"), client_settings={"probe.code": "seeded"})
    form = alley.gm.open_settings()
    form.get_by_label("Mood").select_option("cross")
    form.get_by_label("Code").fill("typed")
    form.get_by_text("Save Changes").click()
    world.wait_for(lambda: bob.eval("heard") == ["cross"] and not form.count())
    assert [tab.eval("game.settings.get('probe', 'code')") for tab in world.tabs] == ["typed", "", "seeded"]


@pytest.mark.parametrize("hosting", [{}, {"prefix": "vtt"}, {"cdn": True}, {"insecure": True}], ids=str)
def test_a_workers_downloads_can_fail_then_work_and_are_logged_for_its_page(world, hosting):
    town = world(log_downloads=True, **hosting)
    gm, player = town.open_all(town.gm, town.add_user("Alice"))
    town.remove_files("*.wasm")
    for _ in range(2):
        gm.eval("askWorker()")
        town.settle()
        town.restore_files()
    assert gm.eval("heard") == [404, "application/octet-stream"]
    assert gm.eval("isSecureContext") == ("insecure" not in hosting)
    assert [each.bytes for each in gm.downloads if each.path == "engine.wasm"] == [0, ENGINE_BYTES]
    assert {each.path for each in player.downloads} == {"probe.mjs", "probe.css", "en.json"}
    gm.tool("probe").click()
    expect(gm.windows).to_contain_text("Hello, GM")


def test_a_rewound_world_is_as_it_was_on_the_server_and_on_its_pages(alley):
    world, gm = alley.world, alley.gm
    state = """() => [game.time.worldTime, game.messages.size, game.journal.size, canvas.tokens.placeables
        .map(({actor}) => JSON.stringify([actor.uuid, actor.system, actor.effects.size])).sort()]"""
    before = gm.eval(state)
    gm.eval(HURT, alley.guard, 1)
    gm.eval("(token) => token.actor.toggleStatusEffect('dead')", alley.thief)
    world.add_many("ChatMessage", [{"content": "Hello"}] * 3)
    world.delete(alley.other)
    world.delete(alley.journal)
    world.advance_time(60)
    world.settle()
    assert "time 60" in gm.eval("heard")
    assert world.rewind()
    assert gm.eval(state) == before
    assert gm.eval("heard") == []
    assert world.log.writes == []
    gm.reload()
    assert gm.eval(state) == before


ITEMS = "(token) => token.actor.items.map(({name}) => name).sort()"


def test_ars_copies_and_deletes_a_containers_contents_only_in_the_actors_own_methods(world):
    alley = Alley(world(system="ars"))
    town, gm = alley.world, alley.gm
    rope = town.add("Item", item("Rope", "item"), alley.guard)
    sack = item("Sack", "container", {"itemList": [{"id": rope.id, "uuid": rope.uuid}]})
    town.settle()
    gm.eval("(token, sack) => Item.createDocuments([sack], {parent: token.actor})", alley.other, sack)
    [copy] = gm.eval(
        "(token, sack) => token.actor.createEmbeddedDocuments('Item', [sack])", alley.thief, sack
    )
    assert [gm.eval(ITEMS, each) for each in (alley.other, alley.thief)] == [
        ["Club", "Sack"],
        ["Rope", "Sack"],
    ]

    own = town.add("Item", sack, alley.guard)
    town.settle()
    gm.eval("(token, id) => Item.deleteDocuments([id], {parent: token.actor})", alley.guard, own.id)
    gm.eval("(token, id) => token.actor.deleteEmbeddedDocuments('Item', [id])", alley.thief, copy["_id"])
    assert [gm.eval(ITEMS, each) for each in (alley.guard, alley.thief)] == [["Club", "Rope"], []]


@pytest.mark.parametrize(
    ("system", "sent", "stored"),
    [
        ("ars", {"location.state": "carried"}, {"location": {"state": "equipped"}}),
        (
            "hyp3e",
            {"realName": "Sting", "containerId": ID},
            {"realName": "Knife", "containerId": "", "location": ""},
        ),
        ("dnd5e", {}, {"equipped": True}),
        ("dnd5e", {"equipped": False}, {"equipped": False}),
    ],
)
def test_some_game_systems_change_a_new_item(world, system, sent, stored):
    alley = Alley(world(system=system))
    alley.gm.eval(
        "(token, data) => Item.create(data, {parent: token.actor})", alley.guard, item("Knife", system=sent)
    )
    alley.world.settle()
    assert alley.world.actor(alley.guard)["items"][-1]["system"] == stored


def assert_unsettled_until(alley, arrive):
    with pytest.raises(AssertionError, match="did not settle"):
        alley.world.settle(timeout=0)
    arrive()
    alley.world.settle()
    assert alley.gm.eval("globalThis.hasArrived")


def test_settling_waits_for_the_body_of_a_download(alley):
    alley.gm.eval("""() => {
        const late = new ReadableStream({start: (body) => { globalThis.body = body; }});
        new Response(late).arrayBuffer().then(() => { globalThis.hasArrived = true; });
    }""")
    assert_unsettled_until(alley, lambda: alley.gm.eval("body.close()"))


def test_settling_waits_for_a_script_that_is_imported_later(alley):
    routes = []
    alley.gm.page.route("**/late.mjs", lambda route: routes.append(route))
    alley.gm.eval("void importLate()")
    [route] = alley.world.wait_for(lambda: routes)
    script = "globalThis.hasArrived = true;"
    assert_unsettled_until(alley, lambda: route.fulfill(content_type="text/javascript", body=script))


def test_stopped_timers_run_in_order_as_time_is_passed_and_the_rest_once_it_restarts(alley):
    gm = alley.gm
    gm.stop_timers()
    gm.eval("""() => {
        globalThis.rung = [];
        const [cleared] = [5, 3001, 3000, 1].map((ms) => setTimeout(() => rung.push(ms), ms));
        clearTimeout(cleared);
    }""")
    alley.world.settle()
    assert gm.eval("rung") == []
    gm.pass_time(3)
    assert gm.eval("rung") == [1, 3000]
    gm.restart_timers()
    alley.world.wait_for(lambda: gm.eval("rung") == [1, 3000, 3001])
