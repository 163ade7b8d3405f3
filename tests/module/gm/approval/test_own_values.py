"""The GM's answers for a rule's own values belong to one rule set, and an approved blow keeps them."""

import pytest

from tests.support.own_values import DECLARED, asking, keep_asking


@pytest.fixture
def party(gather):
    party = gather()
    keep_asking(party, ours=asking(), theirs=asking())
    return party


def answer(party, ruleset, **typed):
    party.gm.press("edit", {"name": "ruleset", "value": ruleset})
    for name, text in typed.items():
        party.gm.press("edit", {"name": f"fact:values.{ruleset}.{name}", "typed": text})


def to_fill_in(party):
    return [field["label"] for gap in party.gm.view("obstacles")["gaps"] for field in gap["fields"]]


def shown(party, code):
    """The numbers in one line of the blow's transcript."""
    party.world.settle()
    [values] = [step["values"] for step in party.cards[-1]["steps"] if step["code"] == code]
    return values


def test_a_gm_who_changes_the_rule_set_is_asked_afresh_and_finds_the_first_answers_on_returning(party):
    party.prompt((19, 1, 3, 5))
    answer(party, "ours", knack="1", save_death="17", aiming="3")
    answer(party, "theirs")
    assert to_fill_in(party) == ["Knack (thief)", "Save vs death"]
    answer(party, "ours")
    party.approve()
    assert shown(party, "attack.needs")["rules"] == "+7"


def test_a_blow_under_way_keeps_its_answers_through_an_edit_new_answers_and_a_reload(party):
    party.world.set_setting("mugging.playersRoll", True)
    party.world.script_rolls(party.alice, 19, 1)
    party.prompt((16, 5))
    answer(party, "ours", knack="0", save_death="17")
    party.approve()

    keep_asking(party, ours=asking(save_death=DECLARED["save_death"] | {"max": 100}))
    party.prompt((), party.guards[1])
    answer(party, "ours", save_death="60")
    party.gm.reload()
    party.resume()
    party.player.press("roll")
    assert party.endings == ["knocked_out"]
    assert shown(party, "check_3.fells")["target"] == 17
