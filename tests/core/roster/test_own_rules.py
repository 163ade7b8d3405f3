"""A roster under a table's own rule."""

from tests.support.encounters import Ambush
from tests.support.rule_files import SAVE, rule
from tests.support.scenarios import call


def test_a_rule_with_no_attack_roll_has_the_prompts_odds_in_a_world_with_an_attack_matrix():
    ambush, text = Ambush("ars"), rule(SAVE)
    ambush.settings["systemVariant"] = "0"
    sheets = {"thieves": [{"sheet": ambush.sheet(ambush.thief)}], "victims": [ambush.sheet(ambush.guard)]}
    world = {"system": "ars", "settings": ambush.settings, "others": [{"id": "mine", "text": text}]}
    [row] = call(op="roster_of_sheets", **world, **sheets)["victims"]
    chances = ambush.read(ruleset={"text": text})["odds"]["chances"]
    assert row["prospects"][0]["mine"]["knocked_out"] == chances["knocked_out"]
