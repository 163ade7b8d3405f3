"""What each player reads, rolls and watches when a rule uses someone's secrets."""

import json
from pathlib import Path

import pytest

from tests.support.onlookers import by_name, onlookers, played
from tests.support.rule_files import CHANCE, DAMAGE, KNOCKOUT, SAVE, rule
from tests.support.scenarios import data

ROLLS = by_name(attack=17, damage=2, petrification=9, paralysis=9, check_3=9, sap_chance=20)

STORED = json.loads(Path(__file__).with_name("outcomes-0.2.0.json").read_bytes())
"""What release 0.2.0 made of `mugging`. Its "changed noah" adds the thief's level to Noah's save."""


@pytest.fixture(scope="module")
def watch():
    with onlookers() as watch:
        yield lambda mugging, **world: watch(mugging, **world)[0]


def mugging(ruleset):
    ruleset = {"text": ruleset} if "\n" in ruleset else ruleset
    thief = {"thief_level": 5, "strength": 17}
    return played(data(ruleset=ruleset, attacker=thief, victim={"hp": 12}), ROLLS)


def transcript(shown):
    return [shown[at + 1] for at, line in enumerate(shown) if line.startswith("[data-audience")]


def dice(shown):
    return [line for line in shown if line.startswith(("Asked: ", "Dice: "))]


def test_a_victim_reads_the_difference_in_levels_only_if_the_thief_is_a_players(watch):
    blow = mugging("thiefs_handbook")
    assert transcript(watch(blow)["victim"]) == [
        "To hit: 17 on the d20 + 5 in modifiers = 22, a hit.",
        "Save vs petrification needs 15 + 4 for the difference in levels = 19. Rolled 9, failed.",
    ]
    assert transcript(watch(blow, npc=True)["victim"]) == [
        "To hit: 22, a hit.",
        "Save vs petrification: rolled 9, failed.",
    ]


def test_the_line_that_replaces_one_with_an_npcs_secret_is_in_the_readers_language():
    with onlookers("de") as watch:
        [shown] = watch(mugging("thiefs_handbook"), npc=True)
    assert transcript(shown["victim"])[1] == "Rettungswurf gegen Versteinerung: 9 gewürfelt, misslungen."


def test_an_authors_wording_stays_on_an_npcs_card_unless_a_slot_gives_the_npc_away(watch):
    steps = (
        DAMAGE | {"wording": {"rolled": "Thud, for {blow}."}},
        CHANCE | {"name": "Aim", "at_most": 100, "wording": {"passed": "Level {thief_level} tells."}},
        SAVE | {"wording": {"failed": "A {roll} against {target}."}},
    )
    assert transcript(watch(mugging(rule(*steps)), npc=True)["victim"]) == [
        "Thud, for 2.",
        "Hit points: 12 − 2 damage = 10.",
        "Aim: 100.",
        "Aim: passed.",
        "A 9 against 14.",
    ]


def test_dice_that_the_victims_level_chooses_are_neither_asked_of_the_thief_nor_shown(watch):
    shown = watch(mugging(rule(DAMAGE, CHANCE | {"dice": "1d4 if level > 5 else 1d20"})))
    assert dice(shown["thief"]) == ["Asked: thief strikes at Victim. Damage: roll 1d4", "Dice: 1d4 = 2"]
    assert transcript(shown["thief"]) == transcript(shown["bystander"]) == ["Damage: 2 on 1d4."]
    assert "Knockout check: 20 on 1d20." in transcript(shown["victim"])


def test_under_combat_and_tactics_the_thief_still_rolls_the_knockout_chance(watch):
    shown = watch(mugging("combat_and_tactics"))["thief"]
    assert dice(shown)[-2:] == [
        "Asked: thief strikes at Victim. Knockout chance: roll 1d100",
        "Dice: 1d100 = 20",
    ]


def test_a_victim_rolls_dice_that_the_thiefs_level_chooses_only_if_the_thief_is_a_players(watch):
    blow = mugging(rule(SAVE | {"dice": "1d12 if thief_level > 4 else 1d20"}))
    assert dice(watch(blow)["victim"]) == [
        "Asked: victim is struck on the head. Saving throw: roll 1d12",
        "Dice: 1d12 = 12",
    ]
    shown = watch(blow, npc=True)["victim"]
    assert (dice(shown), transcript(shown)) == ([], ["Saving throw: failed."])


def test_of_a_knockout_that_an_npcs_level_lengthens_players_are_told_only_the_length(watch):
    blow = mugging(rule(KNOCKOUT | {"plus": "thief_level"}))
    assert dice(watch(blow, show_rounds=True)["bystander"]) == ["Dice: 2d4 = 8"]
    shown = watch(blow, npc=True, show_rounds=True)["bystander"]
    assert (dice(shown), transcript(shown), "Knocked out for 13 rounds" in shown) == ([], [], True)


@pytest.mark.parametrize("ruleset", ["kerry", "noah", "thiefs_handbook", "combat_and_tactics"])
@pytest.mark.parametrize("npc", [False, True], ids=["a player's thief", "an NPC"])
def test_an_outcome_that_release_0_2_0_stored_is_shown_as_todays_is(watch, ruleset, npc):
    stored, today = (
        watch(each | {"rolls": []}, npc=npc, show_rounds=True)
        for each in (STORED[ruleset], STORED[ruleset] | mugging(ruleset))
    )
    assert stored == today
    assert len(transcript(stored["victim"])) > 2


@pytest.mark.parametrize(
    ("ruleset", "lines"),
    [
        ("save-or-sleep", ["To hit: 22, a hit.", "Damage: 2.", "Hit points: 12 − 2 damage = 10."]),
        ("changed noah", ["To hit: 18, a hit.", "Damage: 3.", "Hit points: 12 − 3 damage = 9."]),
    ],
)
def test_a_stored_line_of_an_own_rule_is_left_off_an_npcs_card_unless_it_is_a_total(watch, ruleset, lines):
    stored = STORED[ruleset] | {"rolls": []}
    assert transcript(watch(stored, npc=True)["victim"]) == lines
    assert transcript(watch(stored)["victim"])[-1].startswith("Save vs paralysis needs")
