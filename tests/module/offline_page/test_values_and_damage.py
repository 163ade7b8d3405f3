"""The page asks for a rule's own values, and keeps a victim's temporary damage."""

import json

from playwright.sync_api import expect

from tests.support.editor import Editor
from tests.support.own_values import DECLARED, asking
from tests.support.rosters import shown
from tests.support.scenarios import call

LABEL = "Save <b>{x}</b> [[vs]] death"
RULE = asking(save_death=DECLARED["save_death"] | {"label": LABEL})


def test_a_rules_values_are_asked_for_wherever_its_odds_are_shown(tab, tmp_path):
    page = tab.page
    tab.open_file(RULE.encode(), "asking.toml")
    Editor(page).save("Save and use")
    tab.press("Close")
    knack, save, aiming = (
        page.get_by_label(each) for each in ("Knack (-3 to 3)", f"{LABEL} (1 to 20)", "aiming (")
    )
    expect(tab.field("obstacle")).to_have_text(f"Correct these first. Thief: Knack. Victim: {LABEL}.")
    tab.press("Roll all the dice")
    expect(knack).to_be_focused()
    knack.fill("2")
    save.fill("21")
    expect(page.locator("#victim-own .error").first).to_contain_text("20")
    save.fill("14")
    aiming.fill("1")
    expect(tab.field("unchecked")).to_contain_text("Victim: Humanoid.")
    tab.press("They are right")

    tab.press("Share")
    (file := tmp_path / "scenario.json").write_bytes(tab.download("Save as a file"))
    tab.press("Close")
    scenario = json.loads(file.read_text())
    assert scenario["values"] == {"knack": "2", "save_death": "14", "humanoid": True, "aiming": "1"}
    exact = call(op="odds", scenario=scenario)["odds"]["chances"]["knocked_out"]
    expect(tab.odds("knocked_out", scenario["ruleset"]["id"]).locator(".fraction")).to_have_text(exact)
    tab.strike(1)
    tab.reload()
    assert [each.input_value() for each in (knack, save, aiming)] == ["2", "14", ""]

    tab.field("ruleset").select_option("kerry")
    tab.press("New victim")
    expect(page.locator('#roster [scope="colgroup"]')).to_have_text(["Kerry's rules", "Asking"])
    expect(page.locator("#roster tbody td:nth-child(2) small")).to_have_text(["sap"] * 2)
    expect(tab.field("not-charted")).to_contain_text("Asking")
    expect(page.locator("#roster")).to_contain_text(f"Missing: {LABEL}")
    page.locator("#comparison").get_by_role("button", name=LABEL).click()
    expect(save).to_be_focused()
    page.keyboard.type("3")
    expect(page.locator("#chart .legend")).to_contain_text("Asking")
    expect(page.locator("#roster")).not_to_contain_text("Missing")
    assert [row["guesses"] for row in shown(page.locator("#roster"), 2) if row["victim"] == "Guard"] == [""]


def test_temporary_damage_adds_up_heals_and_can_be_corrected_and_undone(tab):
    total = tab.field("victim.temporary_damage")
    tab.pick("weapon", "club")
    tab.field("ruleset").select_option("combat_and_tactics")
    tab.field("victim.hp").fill("1d8")
    tab.strike(7, 20, 6, 100)
    expect(tab.sleepers).to_have_text(["GuardTemporary damage: 5, gone in 5 rounds"])
    tab.type_dice(20, 6)
    expect(tab.button("A round passes")).to_be_disabled()
    tab.strike(20)
    expect(tab.outcome).to_contain_text("Hit points left: 5. Temporary damage in all: 10.")
    tab.button("A round passes").dblclick()
    expect(total).to_have_value("8")
    expect(tab.reload().sleepers).to_have_text(["Guard 18 rounds left Temporary damage: 8, gone in 8 rounds"])
    tab.press("Undo this blow")
    expect(tab.sleepers).to_have_text(["GuardTemporary damage: 3, gone in 3 rounds"])

    tab.pick("victim", "Ogre")
    tab.press("Correct the temporary damage of Guard")
    expect(total).to_be_focused()
    total.fill("12")
    expect(tab.sleepers).to_have_text(["GuardTemporary damage: 12"])
    tab.press("Undo this blow")
    expect(tab.field("victim.hp")).to_have_value("1d8")
    expect(total).to_have_value("9")
    tab.press("A turn passes")
    expect(tab.field("woke")).to_have_text("All the temporary damage has healed.")
    expect(total).to_have_value("")
