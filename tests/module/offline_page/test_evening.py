"""The page at a real table: one victim after another, and a roster of them all."""

from playwright.sync_api import expect

from tests.support.actors import WORLDS, item
from tests.support.page import exported
from tests.support.rosters import saved, shown

OSE = WORLDS["ose"]


def name(tab, role, text):
    tab.field(f"{role}.name").fill(text)
    tab.field(f"{role}.name").press("Tab")


def test_a_new_victim_leaves_the_last_one_asleep_and_namesakes_are_numbered(tab):
    tab.strike(19, 4, 7)
    tab.button("New victim").dblclick()
    expect(tab.field("victim.name")).to_be_focused()
    name(tab, "victim", "Guard")
    expect(tab.kept("victim")).to_have_text(["Guard (20 hp)", "Guard 2 (1d8 hp)"])
    expect(tab.field("victim.unconscious")).not_to_be_checked()
    expect(tab.sleepers).to_have_text(["Guard 7 rounds left"])
    for _ in range(2):
        tab.press("New thief")
    expect(tab.kept("thief")).to_have_text(["Thief", "Thief 2"])


def test_a_victim_who_is_half_typed_never_shows_the_last_ones_conditions(tab):
    tab.field("victim.hp").fill("x")
    tab.press("New victim")
    tab.field("victim.helmet").check()
    expect(tab.field("conditions")).to_contain_text("wears a helmet")
    tab.pick("victim", "Guard (x hp)")
    expect(tab.field("obstacle")).to_contain_text("Correct these first")
    expect(tab.field("conditions")).to_be_empty()


def test_the_town_guards_hit_die_is_asked_for_first_or_rolled_beforehand(tab):
    tab.pick("victim", "Town guard (1 hit die)")
    tab.press("Type my dice")
    expect(tab.field("die-label")).to_have_text("Hit points: roll 1d8")
    tab.strike(6, 1)
    expect(tab.field("victim.hp")).to_have_value("6")
    expect(tab.field("hit-dice")).to_be_hidden()
    tab.field("victim.hp").fill("1d2+10")
    tab.press("Roll them now")
    expect(tab.field("hit-dice")).to_be_hidden()
    assert tab.field("victim.hp").input_value() in ("11", "12")


def test_a_turn_is_ten_rounds(tab):
    tab.strike(19, 4, 12)
    tab.press("A turn passes")
    expect(tab.sleepers).to_have_text(["Guard 2 rounds left"])


def test_a_dying_victim_who_is_healed_gets_up(tab):
    tab.field("ruleset").select_option("combat_and_tactics")
    tab.field("victim.hp").fill("1")
    tab.pick("weapon", "club")
    tab.strike(20, 6)
    expect(tab.sleepers).to_have_text(["Guard Dying Temporary damage: 5, gone in 5 rounds"])
    tab.field("victim.hp").fill("2")
    expect(tab.field("woke")).to_have_text("Awake again: Guard.")
    expect(tab.field("victim.unconscious")).not_to_be_checked()
    expect(tab.field("victim.hp")).to_be_focused()


def test_an_imported_thief_holds_a_fit_weapon(tab):
    thief = exported(OSE.thief(), "ose")
    thief["items"] = [item("Shortbow", "weapon", damage="1d6"), item("Dagger", "weapon", damage="1d4")]
    tab.open_actor(thief, "thief")
    expect(tab.field("weapon.name")).to_have_value("Dagger")


def test_the_chart_shows_the_risk_of_death(tab):
    tab.field("victim.hp").fill("2")
    expect(tab.page.locator('[data-chart="death"] polyline')).to_have_count(4)
    tab.page.get_by_text("The chart's numbers").click()
    first = tab.page.get_by_role("table", name="Risk of death").locator("tbody tr").first
    expect(first.locator("td").first).to_have_text("0%")
    expect(first.locator("td").nth(1)).not_to_have_text("0%")


def test_on_a_phone_a_question_comes_into_view_and_the_odds_headings_stand_apart(tab):
    link = tab.link()
    tab.strike(1)
    tab.page.set_viewport_size({"width": 360, "height": 640})
    gaps = tab.page.locator("#comparison thead th + th").evaluate_all(
        """(heads) => heads.map((head) => {
            const range = new Range();
            range.selectNodeContents(head);
            return range.getBoundingClientRect();
        }).flatMap((box, place, all) => (place ? box.left - all[place - 1].right : []))"""
    )
    assert min(gaps) >= 8
    tab.field("roster").scroll_into_view_if_needed()
    tab.page.evaluate("(link) => { location.hash = new URL(link).hash; }", link)
    expect(tab.button("Open it")).to_be_in_viewport()


def test_many_exports_make_a_roster_and_each_bad_one_is_named(tab, tmp_path):
    guards = [exported(OSE.guard(hp), "ose") for hp in (0, 0, 30)]
    files = saved(tmp_path, [item("Club", "weapon"), *guards, exported(OSE.thief(), "ose", name="Wren"), []])
    tab.page.set_input_files("#file", files)
    tab.press("Characters are thieves, the rest victims")
    for bad in ("actor-0.json", "actor-5.json"):
        expect(tab.notices).to_contain_text(f"{bad} was not opened")
    roster = tab.field("roster")
    assert [(row["thief"], row["victim"]) for row in shown(roster, 3)] == [
        ("Wren", each) for each in ("Guard", "Guard 2", "Guard 3")
    ]

    roster.get_by_role("button", name="Guard 2").click()
    tab.field("victim.helmet").check()
    expect(roster.locator("tbody tr").last).to_contain_text("The victim wears a helmet.")
    assert "Helmet" not in shown(tab.reload().field("roster"), 3)[-1]["guesses"]
    tab.press("Remove all victims")
    tab.press("Remove")
    expect(tab.field("roster-table")).to_be_hidden()


def test_actors_who_are_opened_again_are_not_doubled_and_can_all_be_removed_at_once(tab, tmp_path):
    files = saved(tmp_path, [exported(OSE.guard(hp), "ose") for hp in (4, 4, 9)])
    for notice in ("Added to the roster: 3.", "not added again: 3."):
        tab.page.set_input_files("#file", files)
        tab.press("All thieves")
        expect(tab.notices).to_contain_text(notice)
        expect(tab.kept("thief")).to_have_count(3)
        expect(tab.field("roster").locator("tbody tr").first).to_be_in_viewport()
    expect(tab.field("roster")).to_contain_text("Needs a weapon.")
    tab.press("Remove all thieves")
    tab.press("Remove")
    expect(tab.kept("thief")).to_have_count(0)
