import pytest
from playwright.sync_api import expect


def shows(tab, *lines):
    for line in lines:
        expect(tab.outcome).to_contain_text(line)


def let_blows_kill(tab):
    tab.page.get_by_text("Rule options").click()
    tab.field("options.zero_hp").select_option("game_system")


@pytest.mark.main_flow
@pytest.mark.pyodide
def test_bob_and_hamish_play_to_kerrys_numbers_and_survive_a_reload(tab):
    tab.press("Bob")
    tab.strike(15, 2, 3)
    shows(
        tab,
        "Still standing",
        "21 − 2 damage = 19",
        "(3 for the backstab + 1 bonus) = 12",
        "12 is short of the 19",
    )

    tab.press("Hamish")
    tab.strike(15, 4, 7)
    shows(
        tab,
        "Knocked out for 7 rounds",
        "68 − 11 damage = 57",
        "(5 for the backstab + 1 bonus) + 10 for Strength and magic = 58",
        "58 reaches the 57",
    )

    tab.reload()
    shows(tab, "Famous Hamish against Captain Halcyon", "58 reaches the 57")
    expect(tab.field("blows")).to_contain_text("Bob against Guard")
    expect(tab.field("sleepers")).to_contain_text("Captain Halcyon 7 rounds left")
    expect(tab.kept("victim")).to_have_text(["Guard (19 hp)", "Captain Halcyon (57 hp)"])


def test_eorls_whole_story_plays_with_his_hit_points_carried_over(tab):
    hp = tab.field("victim.hp")
    tab.press("Eorl")
    tab.strike(15, 4, 43)
    shows(tab, "Still standing", "90% − 4 damage × 10% = 50%. Rolled 43, passed")
    expect(hp).to_have_value("12")

    tab.strike(15, 1, 97, 14)
    shows(tab, "Still standing", "= 80%. Rolled 97, failed", "needs 12. Rolled 14, saved")
    expect(hp).to_have_value("11")

    tab.pick("thief", "Harald")
    tab.strike(15, 6, 16, 3)
    shows(
        tab,
        "Still standing",
        "17 damage × 10% = −80%. Failed without a roll",
        "15 − 6 hp = 9. Rolled 3, passed",
    )
    expect(hp).to_have_value("-6")

    tab.pick("thief", "Gur")
    tab.type_dice(15, 3)
    expect(tab.field("die-label")).to_have_text("System shock: roll 1d100")
    tab.reload()
    tab.strike(72, 5, 7)
    shows(
        tab, "Knocked out for 7 rounds", "50% − 3 damage × 10% = 20%. Rolled 72, failed", "Rolled 5, failed"
    )
    expect(hp).to_have_value("-9")
    expect(tab.field("blows").locator("> li")).to_have_count(3)

    for _ in range(6):
        tab.press("A round passes")
    expect(tab.field("sleepers")).to_contain_text("Eorl 1 round left")
    expect(tab.field("victim.unconscious")).to_be_checked()
    tab.press("A round passes")
    expect(tab.field("down")).to_contain_text("Awake again: Eorl.")
    expect(tab.field("victim.unconscious")).not_to_be_checked()


def test_undo_gives_back_the_blow_and_keeps_later_wounds_and_healing(tab):
    hp = tab.field("victim.hp")
    tab.press("Hamish")
    for typed_since, after_undo in [(None, "68"), ("50", "61"), ("65", "68")]:
        hp.fill("68")
        tab.strike(15, 4, 7)
        if typed_since:
            hp.fill(typed_since)
        tab.press("Undo this blow")
        expect(hp).to_have_value(after_undo)
        expect(tab.field("victim.unconscious")).not_to_be_checked()
        expect(tab.field("down")).to_be_hidden()
        expect(tab.outcome).to_be_empty()


def test_a_double_click_rolls_one_blow_and_the_dice_vary(tab):
    tab.press("Bob")
    tab.field("victim.hp").fill("500")
    tab.button("Roll all the dice").dblclick()
    expect(tab.outcome).to_contain_text("Bob against Guard")
    for earlier in range(1, 12):
        tab.press("Roll all the dice")
        expect(tab.page.locator("#older")).to_contain_text(f"({earlier - 5})")
    tab.page.locator("#older").click()
    blows = tab.field("blows").locator("> li")
    expect(blows).to_have_count(11)
    to_hit = blows.locator("li", has_text="To hit").all_text_contents()
    assert len(set(to_hit)) > 1


def test_an_impossible_die_is_explained_and_typed_dice_can_be_taken_back(tab):
    tab.press("Eorl")
    tab.type_dice(15, 9)
    expect(tab.error("die")).to_contain_text("from 1 to 6")
    expect(tab.field("die")).to_have_value("9")
    expect(tab.field("victim.hp")).to_be_disabled()

    tab.type_dice(4, "00")
    expect(tab.field("so-far")).to_contain_text("Rolled 100, failed")
    tab.press("Back one die")
    expect(tab.field("die-label")).to_have_text("System shock: roll 1d100")
    tab.press("Cancel")
    expect(tab.field("victim.hp")).to_have_value("16")

    tab.type_dice(15, 4)
    tab.press("Roll the rest")
    shows(tab, "15 on the d20", "16 − 4 damage = 12", "System shock")


def test_a_broken_condition_stops_the_blow_until_it_is_waived_for_that_victim(tab):
    tab.press("Bob")
    tab.field("victim.helmet").check()
    expect(tab.field("conditions")).to_contain_text("The victim wears a helmet.")
    tab.press("Roll all the dice")
    waiver = tab.page.get_by_label("Waive: No helmet")
    expect(waiver).to_be_focused()
    expect(tab.outcome).to_be_empty()

    waiver.check()
    tab.strike(1)
    shows(tab, "Waived: the victim wears a helmet.", "Miss")

    tab.pick("victim", "Captain")
    tab.field("victim.helmet").check()
    expect(waiver).not_to_be_checked()


def test_a_dying_victim_has_no_countdown_and_cannot_be_struck(tab):
    tab.press("Hamish")
    tab.pick("victim", "Commoner")
    let_blows_kill(tab)
    tab.strike(15)
    expect(tab.sleepers).to_have_text(["Commoner Dying"])
    expect(tab.button("A round passes")).to_be_hidden()
    expect(tab.field("conditions")).to_contain_text("The victim is already down.")
    expect(tab.field("conditions").get_by_role("checkbox")).to_have_count(0)

    tab.pick("victim", "Commoner")
    expect(tab.field("victim.name")).to_have_value("Commoner 2")
    expect(tab.field("victim.hp")).to_have_value("4")


def test_kerrys_rules_spare_at_zero_unless_the_gm_chooses_otherwise(tab):
    tab.press("Hamish")
    tab.pick("victim", "Commoner")
    tab.strike(15, 7)
    shows(tab, "Knocked out for 7 rounds", "The victim is spared")
    expect(tab.field("victim.hp")).to_have_value("1")
    expect(tab.button("Spare instead")).to_have_count(0)


def test_immunity_can_be_waived_but_a_thief_who_is_down_cannot_mug(tab):
    tab.field("victim.immune").check()
    tab.page.get_by_label("Waive: Victim can be knocked out").check()
    tab.page.get_by_text("More about thief and weapon").click()
    tab.field("attacker.down").check()
    expect(tab.field("conditions")).to_contain_text("The thief is dead, unconscious or helpless.")
    expect(tab.field("conditions").get_by_role("checkbox")).to_have_count(1)
    expect(tab.field("obstacle")).to_contain_text("Choose another thief")
    expect(tab.field("chances")).to_be_empty()
    tab.press("Roll all the dice")
    expect(tab.field("pick-attacker")).to_be_focused()
    expect(tab.outcome).to_be_empty()

    tab.field("attacker.down").uncheck()
    tab.strike(1)
    shows(tab, "Waived: a blow to the head cannot knock this victim out.", "Miss")


@pytest.mark.main_flow
def test_a_dying_victim_can_be_spared_with_the_same_dice_and_that_can_be_undone(tab):
    tab.press("Eorl")
    tab.pick("victim", "Commoner")
    tab.strike(15, 6, 99, 20, 20)
    shows(tab, "Dying", "4 − 6 damage = −2")

    tab.press("Spare instead")
    expect(tab.field("die-label")).to_have_text("Rounds unconscious: roll 3d4")
    expect(tab.button("Back one die")).to_be_hidden()
    tab.press("Cancel")
    expect(tab.sleepers).to_have_text(["Commoner Dying"])

    tab.press("Spare instead")
    expect(tab.field("so-far")).to_contain_text("Sparing Commoner")
    tab.reload().strike(9)
    shows(tab, "Knocked out for 9 rounds", "15 on the d20", "Damage: 3. Hit points left: 1.")
    expect(tab.sleepers).to_have_text(["Commoner 9 rounds left"])
    expect(tab.field("victim.hp")).to_have_value("1")
    assert len(tab.contents()["log"]) == 1
    assert tab.contents()["rules"] == {"ruleset": "noah"}

    tab.press("Undo this blow")
    expect(tab.field("victim.hp")).to_have_value("4")
    expect(tab.field("down")).to_be_hidden()


def test_a_victim_can_still_be_spared_after_the_thief_has_moved_on(tab):
    tab.press("Hamish")
    tab.pick("victim", "Commoner")
    let_blows_kill(tab)
    tab.strike(15)
    tab.pick("victim", "Captain")
    tab.strike(1)
    tab.field("victim.hp").fill("lots")
    tab.press("Spare Commoner")
    tab.press("Roll the rest")
    shows(tab, "Knocked out for", "Famous Hamish against Commoner")
    expect(tab.kept("victim")).to_have_text(["Commoner (1 hp)", "Captain (lots hp)"])


def test_a_victim_whose_hit_points_have_changed_is_not_spared(tab):
    tab.press("Hamish")
    tab.pick("victim", "Commoner")
    let_blows_kill(tab)
    tab.strike(15)
    tab.field("victim.hp").fill("-8")
    tab.press("Spare instead")
    expect(tab.notices).to_contain_text("too late to spare them")
    expect(tab.sleepers).to_have_text(["Commoner Dying"])


def test_a_sleeper_who_is_wounded_to_zero_stays_unconscious(tab):
    tab.press("Hamish")
    tab.strike(15, 4, 7)
    tab.field("victim.hp").fill("0")
    tab.press("Wake Captain Halcyon")
    expect(tab.sleepers).to_have_text(["Captain Halcyon Knocked out"])
    expect(tab.reload().field("victim.unconscious")).to_be_checked()
