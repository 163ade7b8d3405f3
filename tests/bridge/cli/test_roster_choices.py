"""The choices that a roster's files and `--system` bring to its rows."""

import json

import pytest

from mugging.rulesets import RULESETS
from tests.support.actors import WORLDS
from tests.support.encounters import Ambush, put
from tests.support.page import exported
from tests.support.rosters import mug_odds, saved
from tests.support.rule_files import OWN
from tests.support.scenarios import data


def row(thief, victim, *more):
    [found] = json.loads(
        mug_odds("--json", "--ruleset", "kerry", "--thief", thief, "--victim", victim, *more).stdout
    )
    return found


def test_a_waiver_counts_whether_it_is_in_the_thiefs_file_or_the_victims(tmp_path):
    helmeted = data(victim={"helmet": True})
    plain, waived = saved(tmp_path, [helmeted, helmeted | {"waive": ["helmet"]}])
    pairs = (plain, plain), (waived, plain), (plain, waived)
    assert [row(*pair)["barred_by"] for pair in pairs] == [["helmet"], [], []]


def test_thief_and_victim_are_both_read_as_the_chosen_system_whatever_their_files_say(tmp_path):
    actors = WORLDS["ose"].thief(), WORLDS["ose"].guard(5)
    named, misnamed = (
        saved(tmp_path, [exported(actor, system) for actor in actors], system) for system in ("ose", "dnd5e")
    )
    found, expected = row(*misnamed, "--system", "ose"), row(*named)
    for key in ("knocked_out", "guesses", "missing"):
        assert found[key] == expected[key]
    assert found["knocked_out"] is not None


def test_the_thiefs_situation_modifier_comes_before_the_victims_even_if_it_is_0(tmp_path):
    unsaid, zero, easy = saved(tmp_path, [data(), data(situation_modifier=0), data(situation_modifier=4)])
    plain, easier = (row(each, each)["knocked_out"] for each in (unsaid, easy))
    assert plain != easier
    assert [row(thief, easy)["knocked_out"] for thief in (unsaid, zero)] == [easier, plain]


def test_an_exported_thief_at_0_hit_points_is_barred_only_where_the_prompt_bars_them(tmp_path):
    ambush = Ambush("adnd2e")
    put(ambush.thief, ambush.world.hp_path, 0)
    thief, victim = saved(tmp_path, [ambush.thief, ambush.guard])
    rows = json.loads(mug_odds("--json", "--system", "adnd2e", "--thief", thief, "--victim", victim).stdout)
    barred = {each["ruleset"] for each in rows if "thief_down" in each["barred_by"]}
    in_prompt = {id for id in RULESETS if "thief_down" in ambush.read(ruleset=id)["odds"]["blocked_by"]}
    assert barred == in_prompt == set(RULESETS) - {"noah"}


@pytest.fixture
def rule_files(tmp_path):
    """The options for two rule files. Only the first has the condition `too_mighty`."""
    paths = [tmp_path / f"{name}.toml" for name in ("heavy-hand", "save-or-sleep")]
    for path in paths:
        path.write_text(OWN[path.stem], encoding="utf-8")
    return [f"--rules={path}" for path in paths]


def test_a_file_may_waive_a_condition_of_any_rule_file_that_is_given(tmp_path, rule_files):
    mighty = data(victim={"hp": 20, "level": 12})
    plain, waived = saved(tmp_path, [mighty, mighty | {"waive": ["too_mighty"]}])

    def odds(*files):
        return json.loads(mug_odds("--json", "--ruleset=kerry", *rule_files, *files).stdout)

    pairs = (plain, plain), (waived, plain), (plain, waived)
    barred = [odds("--thief", thief, "--victim", victim)[1]["barred_by"] for thief, victim in pairs]
    assert barred == [["too_mighty"], [], []]
    assert [odds(each)["file"]["blocked_by"] for each in (plain, waived)] == [["too_mighty"], []]


def test_a_mistyped_waiver_is_named_with_the_rule_files_own_spelling(tmp_path, rule_files):
    [typo] = saved(tmp_path, [data(waive=["too_mihgty"])])
    result = mug_odds(*rule_files, "--thief", typo, "--victim", typo)
    assert (result.exit_code, "too_mighty" in result.stderr) == (1, True)
