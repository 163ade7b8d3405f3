"""The message catalogue is merged from several files."""

import json
from importlib.resources import files

import pytest

from mugging.messages import merged
from mugging.rulesets import RULESETS
from tests.support.scenarios import scenario


def test_the_messages_of_several_files_are_merged():
    assert merged([b'{"a": "one"}', b'{"b": "two"}']) == {"a": "one", "b": "two"}


@pytest.mark.parametrize(
    "sources",
    [[b'{"a": "one", "b": "", "a": "two"}'], [b'{"a": "one", "b": ""}', b'{"a": "one"}']],
    ids=["in one file", "in two files"],
)
def test_a_key_given_twice_is_an_error_that_names_it(sources):
    with pytest.raises(ValueError, match=r"given twice: a$"):
        merged(sources)


def test_rule_sets_share_a_checks_name_only_if_they_share_its_wording():
    def messages(name):
        return json.loads(files("mugging.messages").joinpath(f"{name}.json").read_bytes())

    # A key is in only one file, so a check named after another rule set's has no words in its own.
    for ruleset in RULESETS:
        own_or_shared = messages("common") | messages(ruleset)
        for check in scenario(ruleset=ruleset).rules().checks:
            keys = {f"roll.{check.name}", f"step.{check.name}.fells", f"step.{check.name}.holds"}
            assert keys <= own_or_shared.keys(), ruleset
