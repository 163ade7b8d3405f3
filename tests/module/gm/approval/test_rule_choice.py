"""The rule set is chosen for each mugging, and remembered for the attacker."""

import pytest

from tests.support.alley import KNOCKOUT, MISS
from tests.support.party import told
from tests.support.rule_files import DAMAGE, SAVE, rule
from tests.support.writes import write

TACTICS = "combat_and_tactics"


@pytest.fixture
def party(gather):
    return gather("second_player")


def keep_rules(party, **texts):
    """Store the GM's own rule sets, by name. The id of `Ours` is `own-Ours`."""
    party.keep_rules(*({"id": f"own-{name}", "name": name, "text": text} for name, text in texts.items()))


def pick(party, ruleset):
    party.gm.press("edit", {"name": "ruleset", "value": ruleset})


def mug_by(party, ruleset, rolls=MISS, **options):
    party.prompt(rolls, **options)
    pick(party, ruleset)
    party.approve()


def shown(party):
    """The id of the rule set that the prompt has selected."""
    [found] = [each["id"] for each in party.gm.view("rules")["options"] if each["selected"]]
    return found


def offers(party):
    return [each["id"] for each in party.gm.view("obstacles")["offers"]]


def played(party):
    return [card["rules"]["id"] for card in party.cards if "rules" in card]


def test_the_choice_is_remembered_for_that_attacker_alone_and_outlasts_a_reload(party):
    party.prompt(MISS)
    pick(party, "noah")
    pick(party, TACTICS)
    party.gm.reload()
    assert shown(party) == TACTICS
    assert party.gm.view("rules")["note"] == "If you approve, it is remembered for Shadow."
    party.approve()
    party.gm.reload()
    party.mug(MISS, party.guards[1])
    party.mug(MISS, party.guards[2], tab=party.second_player, thief=party.rogue)
    assert played(party) == [TACTICS, TACTICS, "kerry"]
    assert party.gm.eval("game.settings.get('mugging', 'ruleset')") == "kerry"


def test_deny_remembers_nothing_and_an_unchanged_choice_is_not_written(party):
    settings = len(party.writes("Setting"))
    party.prompt(())
    pick(party, TACTICS)
    party.gm.press("deny")
    party.mug(MISS)
    assert played(party) == ["kerry"]
    assert len(party.writes("Setting")) == settings


def test_an_attacker_who_is_put_back_on_the_default_follows_the_setting_again(party):
    mug_by(party, TACTICS)
    party.world.set_setting("mugging.ruleset", "noah")
    party.prompt(MISS, party.guards[1])
    assert shown(party) == TACTICS
    pick(party, "noah")
    assert party.gm.view("rules")["note"] == "If you approve, Shadow goes back to the default."
    party.approve()
    party.world.set_setting("mugging.ruleset", "kerry")
    party.mug(MISS, party.guards[2])
    assert played(party) == [TACTICS, "noah", "kerry"]


def test_one_choice_serves_all_of_an_npcs_unlinked_tokens(party):
    footpad = party.add_actor("Footpad", party.game.thief())
    first, second = (party.add_token(footpad, at=(3 + n, 5)) for n in range(2))
    mug_by(party, TACTICS, tab=party.gm, thief=first)
    party.mug(MISS, party.guards[1], tab=party.gm, thief=second)
    assert played(party) == [TACTICS, TACTICS]


def test_a_players_choice_is_routine_only_if_it_is_the_remembered_one(party):
    party.make_routine()
    party.world.set_setting("mugging.zeroHp", "spare")
    party.prompt(MISS, ruleset=TACTICS)
    assert (party.why_asked, shown(party)) == ([["unusual_rules"]], TACTICS)
    party.approve()
    party.prompt(MISS, party.guards[1], ruleset=TACTICS)
    assert played(party) == [TACTICS, TACTICS]
    party.make_routine()
    party.prompt(MISS)
    party.make_routine()
    party.prompt((), ruleset="kerry")
    assert (party.why_asked, played(party)) == ([["unusual_rules"]], [TACTICS] * 3)


def test_a_gms_own_choice_can_be_routine_and_is_then_not_remembered(party):
    party.make_routine()
    party.world.set_setting("mugging.zeroHp", "spare")
    party.prompt(MISS, tab=party.gm, ruleset=TACTICS)
    party.prompt(MISS, party.guards[1])
    assert played(party) == [TACTICS, "kerry"]


def test_the_gms_pick_in_the_prompt_is_not_given_as_a_reason_for_asking(party):
    party.make_routine()
    party.mark("alert", party.guard)
    party.prompt(())
    pick(party, "noah")
    assert "unusual_rules" not in party.why_asked[0]


def test_a_takedown_follows_a_knockout_by_the_picked_rule_set_and_both_gms_learn_of_it(gather):
    party = gather("assistant")
    party.prompt((19, 6, 1, 9), tie=True)
    party.prompt((), party.guards[1])
    pick(party, TACTICS)
    party.approve()
    assert (played(party), party.state()) == ([TACTICS], (19, "restrain", "unconscious"))
    assert party.assistant.view("rules")["note"] == "Remembered for Shadow."


def test_two_gms_who_approve_at_once_lose_neither_attackers_rule_set(gather):
    party = gather("assistant", "second_player")
    party.world.set_setting("mugging.attackerRules", {"version": 1, "byActor": {}})
    party.prompt(MISS)
    second = party.prompt((), party.guards[1], tab=party.second_player, thief=party.rogue, ruleset="noah")
    party.world.script_rolls(party.asha, *MISS)
    pick(party, TACTICS)
    party.gm.delay(write("the choice", "update", "Setting"))
    party.approve()
    party.assistant.press("approve", second)
    party.gm.release()
    remembered = party.player.eval("game.settings.get('mugging', 'attackerRules').byActor")
    assert sorted(remembered.values()) == [TACTICS, "noah"]


def test_a_macro_may_name_a_rule_set_and_is_told_the_choices_if_there_is_no_such_one(party):
    keep_rules(party, Ours=rule(SAVE))
    assert party.prompt((), ruleset="theirs") is None
    assert told(party.player) == [
        'This world has no rule set "theirs". Use one of these: '
        '"kerry", "noah", "thiefs_handbook", "combat_and_tactics", "Ours".'
    ]
    party.prompt((), ruleset="ours")
    assert shown(party) == "own-Ours"


def test_a_deleted_rule_set_gives_way_to_the_default_and_a_request_for_it_asks_the_gm(party):
    keep_rules(party, Ours=rule(SAVE))
    mug_by(party, "own-Ours", (20,))
    party.make_routine()
    party.gm.close()
    party.prompt((), ruleset="Ours")
    keep_rules(party)
    party.gm.reload()
    assert (shown(party), party.gm.view("rules")["isGone"]) == ("kerry", True)
    assert party.why_asked == [["absent", "unusual_rules"]]


def test_approve_shows_the_gm_a_rule_set_that_changed_under_their_click(party):
    party.prompt(MISS)
    party.gm.eval("standin.press('approveAfter', () => game.settings.set('mugging', 'ruleset', 'noah'))")
    assert party.gm.view("obstacles")["lookAgain"].startswith("The rule set has changed.")
    assert party.cards == []
    party.approve()
    assert played(party) == ["noah"]


def test_the_gm_can_pick_a_rule_set_when_the_default_is_gone(party):
    party.world.set_setting("mugging.ruleset", "own-gone")
    party.prompt(MISS)
    assert party.gm.view("rules")["isBlank"]
    pick(party, TACTICS)
    party.approve()
    assert played(party) == [TACTICS]


def test_other_rule_sets_are_tried_and_offered_only_while_the_mugging_is_barred(party):
    party.prompt(KNOCKOUT)
    assert (offers(party), "allows" in party.gm.engine_calls) == ([], False)
    party.gm.press("edit", {"name": "fact:attacker.thief_level", "typed": "0"})
    assert offers(party) == [TACTICS]
    party.gm.press("edit", {"name": "waive:not_thief", "checked": True})
    assert offers(party) == []


def test_the_prompt_does_not_wait_for_many_own_rule_sets_and_the_last_of_them_is_found(party):
    strict = {f"Strict {n}": rule(SAVE | {"plus": n}) for n in range(12)}
    keep_rules(party, **strict, Lax=rule(SAVE, conditions={"immune": False}))
    party.prompt(())
    party.gm.press("edit", {"name": "fact:victim.immune", "typed": True})
    assert [each["code"] for each in party.gm.view("obstacles")["conditions"]] == ["immune"]
    assert party.gm.engine_calls.count("allows") == 4
    party.world.run_timers()
    assert offers(party) == ["own-Lax"]


@pytest.mark.parametrize("later", [{"name": "Renamed"}, None])
def test_a_card_keeps_the_name_that_its_mugging_began_under_and_so_does_its_sparing(party, later):
    keep_rules(party, Ours=rule(DAMAGE, at_zero="dead"))
    party.world.set_setting("mugging.playersRoll", True)
    party.world.script_rolls(party.alice, 4)
    party.set_hp(party.guard, 2)
    mug_by(party, "own-Ours", (3,))
    [stored] = party.gm.eval("game.settings.get('mugging', 'ownRules').rules")
    party.keep_rules(*([stored | later] if later else []))
    party.player.press("roll")
    party.gm.press("spare")
    assert party.endings == ["dead", "knocked_out"]
    assert [card["rules"] for card in party.cards] == [{"id": "own-Ours", "name": "Ours"}] * 2


def test_choices_that_a_later_release_stored_are_not_written_over(party):
    theirs = {"version": 2, "byScene": {}}
    party.world.set_setting("mugging.attackerRules", theirs)
    mug_by(party, TACTICS)
    assert played(party) == [TACTICS]
    assert party.gm.eval("game.settings.get('mugging', 'attackerRules')") == theirs
