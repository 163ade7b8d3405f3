"""A roster takes each of a rule file's own values from whoever it is about."""

from tests.support.encounters import Ambush
from tests.support.own_values import DECLARED, asking
from tests.support.scenarios import call

OTHERS = [{"id": "own", "text": asking()}]
KNACK, SAVE, HUMANOID, AIMING = (f"values.own.{name}" for name in DECLARED)


def test_typed_characters_answer_only_for_themselves_and_the_request_for_the_blow():
    thief = {"values": {"weapon.name": "sap", KNACK: "1", SAVE: "20", AIMING: "3"}}
    answers = [{SAVE: "11", HUMANOID: True}, {SAVE: "6", KNACK: "3"}, {SAVE: ""}, {SAVE: "99"}]
    victims = [{"values": {"victim.hp": "20", **each}} for each in answers]
    reply = call(op="roster", others=OTHERS, thieves=[thief], victims=victims, values={"own.aiming": 1})
    cells = [row["prospects"][0] for row in reply["victims"]]
    assert [
        (each["own"]["knocked_out"], each["own"]["guesses"], each["own"]["missing"]) for each in cells
    ] == [
        ("7/20", [], []),
        ("7/40", [HUMANOID], []),
        (None, [HUMANOID], [SAVE]),
        (None, [HUMANOID], [SAVE]),
    ]
    assert all(each["kerry"]["knocked_out"] for each in cells)
    assert reply["wording"]["own"][f"field.{SAVE}"] == "Save vs death"


def test_answers_given_in_the_roster_are_the_prompts_and_so_are_the_odds():
    ambush = Ambush("ars", ruleset=OTHERS[0], given={AIMING: 2})
    world = {"system": "ars", "settings": ambush.settings, "others": OTHERS, "values": {"own.aiming": "2"}}

    def own_rows(document, role):
        reply = call(op="guesses", **world, sheet=ambush.sheet(document), role=role)
        return {row["key"]: row for row in reply["facts"] if "label" in row}

    of_thief, of_guard = own_rows(ambush.thief, "attacker"), own_rows(ambush.guard, "victim")
    assert [(row["label"], row["value"]) for row in (*of_thief.values(), *of_guard.values())] == [
        ("Knack (Asking)", None),
        ("Rounds spent aiming (Asking)", 2),
        ("Save vs death (Asking)", None),
        ("Humanoid (Asking)", True),
    ]
    for document, row, typed in ((ambush.thief, of_thief[KNACK], "−1"), (ambush.guard, of_guard[SAVE], " 9")):
        value = call(op="check_fact", others=OTHERS, key=row["key"], typed=typed)["value"]
        document["remembered"] = [{"name": row["name"], "value": value, "evidence": row["evidence"]}]
    thieves, victims = [{"sheet": ambush.sheet(ambush.thief)}], [ambush.sheet(ambush.guard)]
    [row] = call(op="roster_of_sheets", **world, thieves=thieves, victims=victims)["victims"]
    prompt = ambush.read()
    assert prompt["scenario"]["values"] == {"knack": -1, "save_death": 9, "humanoid": True, "aiming": 2}
    assert row["prospects"][0]["own"]["knocked_out"] == prompt["odds"]["chances"]["knocked_out"]
    assert call(op="check_fact", others=OTHERS, key=SAVE, typed="21")["error"]["code"] == "too_high"
