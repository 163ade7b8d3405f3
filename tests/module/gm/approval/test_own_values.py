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


def test_a_blow_and_its_sparing_keep_their_answers_when_the_rule_set_is_deleted(party):
    party.world.set_setting("mugging.playersRoll", True)
    party.world.set_setting("mugging.zeroHp", "dead")
    party.world.script_rolls(party.alice, 19, 3)
    party.set_hp(party.guard, 2)
    party.prompt((5,))
    answer(party, "ours", knack="1", save_death="17", aiming="3")
    party.approve()
    keep_asking(party)
    party.gm.reload()
    party.resume()
    party.player.press("roll")
    party.gm.press("spare")
    assert (party.endings, shown(party, "attack.needs")["rules"]) == (["dead", "knocked_out"], "+7")


def test_an_answer_about_the_thief_serves_their_other_waiting_request(party):
    party.world.set_setting("mugging.ruleset", "ours")
    party.prompt((1, 1))
    party.prompt((), party.guards[1])
    answer(party, "ours", knack="1", save_death="17")
    party.approve()
    party.approve()
    assert party.endings == ["miss", "miss"]


def test_the_answers_for_a_deleted_rule_set_do_not_count_and_go_with_the_next_correction(party):
    stale = [{"name": f"values.deleted.value_{n}", "value": 1} for n in range(501)]
    kept = {"name": "values.theirs.save_death", "value": 9, "evidence": "victim, number"}
    party.world.update(party.guard_actor, {"flags.mugging.facts": {"version": 1, "values": [*stale, kept]}})
    party.prompt(())
    answer(party, "ours", save_death="17")
    stored = party.world.source(party.guard_actor)["flags"]["mugging"]["facts"]["values"]
    assert [each["name"] for each in stored] == ["values.ours.save_death", kept["name"]]
