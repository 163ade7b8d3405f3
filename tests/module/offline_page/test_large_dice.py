"""Dice so large that the chart comes in parts, and some odds are past the limit of work."""

from playwright.sync_api import expect

from mugging.rulesets import RULESETS


def test_the_chart_is_whole_and_a_blow_with_no_odds_can_be_struck(tab):
    tab.field("ruleset").select_option("combat_and_tactics")
    tab.field("weapon.damage").fill("20d20")
    tab.field("victim.hp").fill("20d20")
    expect(tab.field("chances")).to_contain_text("The blow can still be struck.")
    expect(tab.field("obstacle")).to_have_text("")
    expect(tab.odds("knocked_out", "combat_and_tactics")).to_have_text("?")
    expect(tab.field("comparison")).to_contain_text("The blow can still be struck.")
    expect(tab.odds("knocked_out", "noah")).to_contain_text("%")

    tab.page.get_by_text("The chart's numbers").click()
    last_point = tab.field("chart-numbers").locator("tbody").first.locator("tr").nth(99).locator("> *")
    expect(last_point.first).to_have_text("298")
    expect(last_point.filter(has_text="%")).to_have_count(len(RULESETS))

    tab.strike(200, 20, 210, 12)
    expect(tab.field("victim.hp")).to_have_value("148")
