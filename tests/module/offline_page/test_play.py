import pytest
from playwright.sync_api import expect


def shows(table, *lines):
    for line in lines:
        expect(table.outcome).to_contain_text(line)


def let_blows_kill(table):
    table.page.get_by_text("Rule options").click()
    table.field("options.zero_hp").select_option("game_system")


@pytest.mark.main_flow
def test_bob_and_hamish_play_to_kerrys_numbers_and_survive_a_reload(table):
    table.press("Bob")
    table.strike(15, 2, 3)
    shows(table, "Still standing", "21 − 2 = 19", "[3 × (3 + 1)] + 0 = 12", "12 < 19")

    table.press("Hamish")
    table.strike(15, 4, 7)
    shows(table, "Knocked out for 7 rounds", "68 − 11 = 57", "[8 × (5 + 1)] + 10 = 58", "58 ≥ 57")

    table.reload()
    shows(table, "Famous Hamish against Captain Halcyon", "58 ≥ 57")
    expect(table.field("blows")).to_contain_text("Bob against Guard")
    expect(table.field("sleepers")).to_contain_text("Captain Halcyon 7 rounds left")
    expect(table.kept("victim")).to_have_text(["Guard (19 hp)", "Captain Halcyon (57 hp)"])


def test_eorls_whole_story_plays_with_his_hit_points_carried_over(table):
    hp = table.field("victim.hp")
    table.press("Eorl")
    table.strike(15, 4, 43)
    shows(table, "Still standing", "90% − 4 × 10% = 50%. Rolled 43, passed")
    expect(hp).to_have_value("12")

    table.strike(15, 1, 97, 14)
    shows(table, "Still standing", "= 80%. Rolled 97, failed", "needs 12. Rolled 14, saved")
    expect(hp).to_have_value("11")

    table.pick("thief", "Harald")
    table.strike(15, 6, 16, 3)
    shows(table, "Still standing", "17 × 10% = -80%. Failed without a roll", "15 − 6 = 9. Rolled 3, passed")
    expect(hp).to_have_value("-6")

    table.pick("thief", "Gur")
    table.type_dice(15, 3)
    expect(table.field("die-label")).to_have_text("System shock: roll 1d100")
    table.reload()
    table.strike(72, 5, 7)
    shows(table, "Knocked out for 7 rounds", "50% − 3 × 10% = 20%. Rolled 72, failed", "Rolled 5, failed")
    expect(hp).to_have_value("-9")
    expect(table.field("blows").locator("> li")).to_have_count(3)

    for _ in range(6):
        table.press("A round passes")
    expect(table.field("sleepers")).to_contain_text("Eorl 1 round left")
    expect(table.field("victim.unconscious")).to_be_checked()
    table.press("A round passes")
    expect(table.field("fallen")).to_contain_text("Awake again: Eorl.")
    expect(table.field("victim.unconscious")).not_to_be_checked()


def test_undo_gives_back_the_blow_and_keeps_later_wounds_and_healing(table):
    hp = table.field("victim.hp")
    table.press("Hamish")
    for typed_since, after_undo in [
        (None, "68"),
        ("50", "61"),
        ("65", "68"),
        ("80", "80"),
        ("−5", "6"),
        ("\uff15\uff10", "61"),
        ("5x", "68"),
    ]:
        hp.fill("68")
        table.strike(15, 4, 7)
        if typed_since:
            hp.fill(typed_since)
        table.press("Undo this blow")
        expect(hp).to_have_value(after_undo)
        expect(table.field("victim.unconscious")).not_to_be_checked()
        expect(table.field("fallen")).to_be_hidden()
        expect(table.outcome).to_be_empty()


def test_a_double_click_rolls_one_blow_and_the_dice_vary(table):
    table.press("Bob")
    table.field("victim.hp").fill("500")
    table.button("Roll all the dice").dblclick()
    expect(table.outcome).to_contain_text("Bob against Guard")
    for earlier in range(1, 12):
        table.press("Roll all the dice")
        expect(table.page.locator("#older")).to_contain_text(f"({earlier - 5})")
    table.page.locator("#older").click()
    blows = table.field("blows").locator("> li")
    expect(blows).to_have_count(11)
    to_hit = blows.locator("li", has_text="To hit").all_text_contents()
    assert len(set(to_hit)) > 1


def test_an_impossible_die_is_explained_and_typed_dice_can_be_taken_back(table):
    table.press("Eorl")
    table.type_dice(15, 9)
    expect(table.error("die")).to_contain_text("from 1 to 6")
    expect(table.field("die")).to_have_value("9")
    expect(table.field("victim.hp")).to_be_disabled()

    table.type_dice(4, "00")
    expect(table.field("so-far")).to_contain_text("Rolled 100, failed")
    table.press("Back one die")
    expect(table.field("die-label")).to_have_text("System shock: roll 1d100")
    table.press("Cancel")
    expect(table.field("victim.hp")).to_have_value("16")

    table.type_dice(15, 4)
    table.press("Roll the rest")
    shows(table, "15 on the d20", "16 − 4 = 12", "System shock")


def test_a_broken_condition_stops_the_blow_until_it_is_waived_for_that_victim(table):
    table.press("Bob")
    table.field("victim.helmet").check()
    expect(table.field("conditions")).to_contain_text("The victim wears a helmet.")
    table.press("Roll all the dice")
    waiver = table.page.get_by_label("Waive: No helmet")
    expect(waiver).to_be_focused()
    expect(table.outcome).to_be_empty()

    waiver.check()
    table.strike(1)
    shows(table, "Waived: the victim wears a helmet.", "Miss")

    table.pick("victim", "Captain")
    table.field("victim.helmet").check()
    expect(waiver).not_to_be_checked()


def test_a_dying_victim_has_no_countdown_and_cannot_be_struck(table):
    table.press("Hamish")
    table.pick("victim", "Commoner")
    let_blows_kill(table)
    table.strike(15)
    expect(table.sleepers).to_have_text(["Commoner Dying"])
    expect(table.button("A round passes")).to_be_hidden()
    expect(table.field("conditions")).to_contain_text("The victim is already down.")
    expect(table.field("conditions").get_by_role("checkbox")).to_have_count(0)

    table.pick("victim", "Commoner")
    expect(table.field("victim.name")).to_have_value("Commoner 2")
    expect(table.field("victim.hp")).to_have_value("4")


def test_kerrys_rules_spare_at_zero_unless_the_gm_chooses_otherwise(table):
    table.press("Hamish")
    table.pick("victim", "Commoner")
    table.strike(15, 7)
    shows(table, "Knocked out for 7 rounds", "The victim is spared")
    expect(table.field("victim.hp")).to_have_value("1")
    expect(table.button("Spare instead")).to_have_count(0)


def test_a_helpless_victim_is_hit_without_a_roll_even_if_marked_aware(table):
    table.press("Bob")
    table.field("victim.aware").check()
    table.field("victim.helpless").check()
    expect(table.odds("miss", "kerry").locator(".fraction")).to_have_text("0")
    table.type_dice()
    expect(table.field("die-label")).to_have_text("Damage: roll 1d3")
    table.strike(2, 3)
    shows(table, "hits without a roll", "12 < 19")


def test_immunity_can_be_waived_but_a_thief_who_is_down_cannot_mug(table):
    table.field("victim.immune").check()
    table.page.get_by_label("Waive: Victim can be knocked out").check()
    table.page.get_by_text("More about thief and weapon").click()
    table.field("attacker.down").check()
    expect(table.field("conditions")).to_contain_text("The thief is dead, unconscious or helpless.")
    expect(table.field("conditions").get_by_role("checkbox")).to_have_count(1)
    expect(table.field("obstacle")).to_contain_text("Choose another thief")
    expect(table.field("chances")).to_be_empty()
    table.press("Roll all the dice")
    expect(table.field("pick-attacker")).to_be_focused()
    expect(table.outcome).to_be_empty()

    table.field("attacker.down").uncheck()
    table.strike(1)
    shows(table, "Waived: a blow to the head cannot knock this victim out.", "Miss")


@pytest.mark.main_flow
def test_a_dying_victim_can_be_spared_with_the_same_dice_and_that_can_be_undone(table):
    table.press("Eorl")
    table.pick("victim", "Commoner")
    table.strike(15, 6, 99, 20, 20)
    shows(table, "Dying", "4 − 6 = -2")

    table.press("Spare instead")
    expect(table.field("die-label")).to_have_text("Rounds unconscious: roll 3d4")
    expect(table.button("Back one die")).to_be_hidden()
    table.press("Cancel")
    expect(table.sleepers).to_have_text(["Commoner Dying"])

    table.press("Spare instead")
    expect(table.field("so-far")).to_contain_text("Sparing Commoner")
    table.reload().strike(9)
    shows(table, "Knocked out for 9 rounds", "15 on the d20", "Damage: 3. Hit points left: 1.")
    expect(table.sleepers).to_have_text(["Commoner 9 rounds left"])
    expect(table.field("victim.hp")).to_have_value("1")
    assert len(table.contents()["log"]) == 1
    assert table.contents()["rules"] == {"ruleset": "noah"}

    table.press("Undo this blow")
    expect(table.field("victim.hp")).to_have_value("4")
    expect(table.field("fallen")).to_be_hidden()


def test_a_victim_can_still_be_spared_after_the_thief_has_moved_on(table):
    table.press("Hamish")
    table.pick("victim", "Commoner")
    let_blows_kill(table)
    table.strike(15)
    table.pick("victim", "Captain")
    table.strike(1)
    table.field("victim.hp").fill("lots")
    table.press("Spare Commoner")
    table.press("Roll the rest")
    shows(table, "Knocked out for", "Famous Hamish against Commoner")
    expect(table.kept("victim")).to_have_text(["Commoner (1 hp)", "Captain (lots hp)"])


def test_sparing_is_not_offered_for_a_victim_who_was_already_below_zero(table):
    table.press("Eorl")
    table.field("victim.hp").fill("−6")
    table.strike(15, 6)
    expect(table.sleepers).to_have_text(["Eorl Dead"])
    expect(table.page.get_by_role("button", name="Spare")).to_have_count(0)
