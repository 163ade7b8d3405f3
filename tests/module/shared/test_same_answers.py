"""Each engine gives, to the last key, what the core gives on CPython."""

import json
import re
import tomllib

import pytest

from mugging.protocol import handle
from mugging.version import __version__
from tests.support.actors import WORLDS
from tests.support.encounters import Ambush
from tests.support.hosting import Host, tabs_in
from tests.support.paths import ROOT
from tests.support.rosters import roster_requests
from tests.support.rule_files import OWN, SAVE, rule

VECTORS = json.loads((ROOT / "tests/core/rulesets/vectors.json").read_bytes())


@pytest.fixture(scope="module")
def tab(browser, module_files):
    """One page for the whole file, so that Pyodide starts once."""
    with Host(module_files) as host, tabs_in(browser) as open_tab:
        yield open_tab(host.page(), host.module())


@pytest.fixture(scope="module", params=["worker", "bridge"])
def ask(request, tab):
    if request.param == "worker":
        tab.make("WorkerEngine")
    else:
        bridge = request.getfixturevalue("kept_bridge")
        tab.make("BridgeEngine", url=bridge.url, token=bridge.token, version=__version__, timeout=60_000)

    def ask_all(requests):
        everything = "(text) => Promise.all(JSON.parse(text).map((each) => settle(engine.call(each))))"
        return json.loads(
            tab.run(f"(text) => ({everything})(text).then(JSON.stringify)", json.dumps(requests))
        )

    return ask_all


def on_cpython(requests):
    return [json.loads(handle(json.dumps(request))) for request in requests]


def test_every_vector_gives_its_dice_outcome_and_odds(ask):
    plays = [{"op": "resolve", "scenario": case["scenario"], "rolls": case["rolls"]} for case in VECTORS]
    pauses = [play | {"rolls": play["rolls"][:n]} for play in plays for n in range(len(play["rolls"]))]
    questions = [{"op": "odds", "scenario": case["scenario"]} for case in VECTORS if "odds" in case]

    outcomes, needs, odds = ask(plays), ask(pauses), ask(questions)

    for case, reply in zip(VECTORS, outcomes, strict=True):
        assert {key: reply["outcome"][key] for key in case["outcome"]} == case["outcome"]
    assert [reply["need"]["dice"] for reply in needs] == [dice for case in VECTORS for dice in case["dice"]]
    assert [reply["odds"]["chances"] for reply in odds] == [c["odds"] for c in VECTORS if "odds" in c]
    assert outcomes + needs + odds == on_cpython(plays + pauses + questions)


def test_the_examples_play_to_the_end_with_the_same_transcript(ask):
    texts = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("examples/*.toml"))]
    requests = [
        {
            "op": "resolve",
            "scenario": tomllib.loads(text),
            "rolls": re.search(r"--rolls (\S+)", text)[1].split(","),
        }
        for text in texts
    ]

    replies = ask(requests)

    assert len(replies) >= 6
    assert all("outcome" in reply for reply in replies)
    assert replies == on_cpython(requests)


def test_each_game_systems_sheets_are_read_alike(ask):
    requests = []
    for system in WORLDS:
        ambush = Ambush(system)
        sheets = {"attacker": ambush.sheet(ambush.thief), "victim": ambush.sheet(ambush.guard)}
        requests.append(
            {"op": "read", "system": system, "settings": ambush.settings, **sheets, **ambush.request}
        )

    replies = ask(requests)

    assert all(reply["odds"] for reply in replies)
    assert replies == on_cpython(requests)


def test_a_roster_is_worked_out_alike(ask):
    requests = [each for each in roster_requests() if each["op"] != "roll_hit_dice"]  # That one is random.

    replies = ask(requests)

    assert all(reply["ok"] for reply in replies)
    assert replies == on_cpython(requests)


def test_a_rule_file_is_checked_counted_and_played_alike(ask):
    requests = [{"op": "rulesets"}, {"op": "check_rules", "text": rule(SAVE | {"plus": "9 // level"})}]
    for text in OWN.values():
        scenario = {"ruleset": {"text": text}, "weapon": "club", "victim": {"hp": 9, "level": 3}}
        requests += [{"op": "check_rules", "text": text}, {"op": "compare", "scenario": scenario}]
        requests.append({"op": "blow", "scenario": scenario, "rolls": [20], "seed": 3})

    replies = ask(requests)

    assert all(reply["ok"] for reply in replies)
    assert replies == on_cpython(requests)


def test_bad_input_is_refused_in_the_same_words_and_the_engine_carries_on(ask):
    good = {"weapon": {"name": "club"}, "victim": {"hp": 5, "name": "Éowyn 盗賊 🗡"}}
    nested = json.loads("[" * 400 + "]" * 400)
    bad = [
        {"op": "resolv"},
        {"op": "odds", "scenario": good | {"victm": {}}},
        {"op": "odds", "scenario": good | {"weapon": {"name": "clubb"}}},
        {"op": "odds", "scenario": good | {"victim": {"hp": "many"}}},
        {"op": "odds", "scenario": good | {"victim": {"hp": 2**40}}},
        {"op": "resolve", "scenario": good, "rolls": [21]},
        {"op": "odds", "scenario": nested},
        {"op": "odds", "scenario": "x" * 4_000_001},
    ]
    last = {"op": "compare", "scenario": good, "id": "mine"}

    *refusals, answer = ask([*bad, last])

    assert [refusal["name"] for refusal in refusals] == ["Refusal"] * len(bad)
    assert [r["code"] for r in refusals] == [reply["error"]["code"] for reply in on_cpython(bad)]
    assert "internal" not in [refusal["code"] for refusal in refusals]
    assert refusals[:6] == [
        {"name": "Refusal", "choices": []} | reply["error"] for reply in on_cpython(bad[:6])
    ]
    assert [answer] == on_cpython([last])
