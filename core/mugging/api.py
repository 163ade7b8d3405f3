"""A scenario that names its rule set, and the functions that play it and work out its odds."""

from collections.abc import Iterable, Sequence
from itertools import count
from random import Random
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, ValidationInfo, WithJsonSchema, model_validator

from mugging.errors import MuggingError, quoted
from mugging.parsing.model import Model
from mugging.parsing.text import Words
from mugging.rulefile.loader import examine, load
from mugging.rules.conditions import UNWAIVABLE, WAIVABLE
from mugging.rules.odds import Odds, count_odds
from mugging.rules.outcome import Outcome
from mugging.rules.play import play_in_order
from mugging.rules.ruleset import Mugging, RuleSet
from mugging.rulesets import DEFAULT_RULESET, RULESETS, text_of_ruleset
from mugging.scenario.files import read_file
from mugging.scenario.model import Attempt
from mugging.scenario.own_values import Answers, answers_in, check_names, read_answers

_MOST_WAIVERS = 100
_BUILT_IN = Words.of(RULESETS)
_WAIVABLE = Words.of(WAIVABLE)
_UNWAIVABLE = Words.of(UNWAIVABLE)


class RuleFile(Model):
    """A rule set of your own: the whole `text` of its file. It can stand wherever a rule set's id can.

    Replies list it under its `id`, beside the built-in rule sets.
    """

    text: str
    id: Annotated[str, Field(max_length=60)] = "file"

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.id in RULESETS:
            raise MuggingError("name_taken", "id", value=quoted(self.id))
        load(self.text)
        return self


def read_rules(text: str) -> RuleFile:
    """The rule set in the text of a rule file.

    Raises:
        MuggingError: It is not a valid rule file.
    """
    if isinstance(mistakes := examine(text), list):
        raise mistakes[0].at(mistakes[0].field or "")  # A copy, as the list is cached.
    return RuleFile.read({"text": text})


def ruleset_of(choice: str | RuleFile) -> RuleSet:
    """The rule set that an id or a rule file stands for."""
    return load(text_of_ruleset(choice)) if isinstance(choice, str) else load(choice.text).with_id(choice.id)


def with_distinct_ids(others: Iterable[RuleFile], in_use: str | RuleFile | None = None) -> list[RuleFile]:
    """Each of `others` and any file `in_use`, once. Different files with one id become `file`, `file 2`...

    The file in use keeps its id. Otherwise the first does.
    """
    own = [in_use] if isinstance(in_use, RuleFile) else []
    files = list(dict.fromkeys([*others, *own]))
    owners = {file.id: file for file in (*reversed(files), *own)}
    for place, file in enumerate(files):
        if owners[file.id] != file:
            id = next(free for number in count(2) if (free := f"{file.id} {number}") not in owners)
            files[place] = owners[id] = file.model_copy(update={"id": id})
    return files


def _read_choice(value: object) -> str | RuleFile:
    return RuleFile.read(value) if isinstance(value, dict | RuleFile) else _BUILT_IN.read(value)


def _read_waivers(value: object, info: ValidationInfo) -> tuple[str, ...]:
    codes = [code for code in value.split(",") if code.strip()] if isinstance(value, str) else value
    if not isinstance(codes, list | tuple):
        raise MuggingError("not_list", value=quoted(value))
    if len(codes) > _MOST_WAIVERS:
        raise MuggingError("too_many", limit=_MOST_WAIVERS)
    if condition := next(filter(None, map(_UNWAIVABLE.get, codes)), None):
        raise MuggingError("unwaivable", condition=condition)
    choices = info.data.get("ruleset"), *info.data.get("others", ()), *(info.context or ())
    own = [code for each in choices if isinstance(each, RuleFile) for code in ruleset_of(each).conditions]
    known = Words.of([*WAIVABLE, *own]) if own else _WAIVABLE
    return tuple(sorted(set(map(known.read, codes))))


RuleSetChoice = Annotated[
    Annotated[str, WithJsonSchema({"type": "string", "enum": list(RULESETS)})] | RuleFile,
    BeforeValidator(_read_choice),
]
Waivers = Annotated[
    tuple[Annotated[str, WithJsonSchema({"type": "string", "examples": WAIVABLE})], ...],
    BeforeValidator(_read_waivers),
]
"""Codes of conditions. Rule files add their own, so this field must come after `ruleset` and `others`.

Any further rule files are given as the validation's context.
"""


class Scenario(Attempt):
    """One attempt at a mugging, and the rule set to play it by."""

    ruleset: RuleSetChoice = DEFAULT_RULESET
    waive: Waivers = ()

    @property
    def ruleset_id(self) -> str:
        """The id under which replies list this scenario's rule set."""
        return self.ruleset if isinstance(self.ruleset, str) else self.ruleset.id

    def rules(self) -> Mugging:
        """The scenario's rule set, set up for this attempt.

        Raises:
            MuggingError: One of the rule set's own values is missing, or does not fit.
        """
        ruleset = ruleset_of(self.ruleset)
        if not ruleset.values:
            return Mugging(ruleset, self, self.waive)
        check_names(self.values, ruleset.values)
        answers = self.answers()
        if answers.faults:
            raise next(iter(answers.faults.values()))
        return Mugging(ruleset, self.with_values(answers.values), self.waive)

    def answers(self) -> Answers:
        """What the scenario gives for its rule set's own values."""
        return read_answers(ruleset_of(self.ruleset).asked, answers_in(self.values))

    def under(self, choices: Iterable[str | RuleFile]) -> dict[str, Self]:
        """A copy of the scenario under each of `choices`, by id. Each keeps the `values` that it declares.

        Raises:
            MuggingError: A name in `values` is declared by none of them.
        """
        declared = [(choice, ruleset_of(choice).values) for choice in choices]
        check_names(self.values, (value for _, values in declared for value in values))
        answer_for = answers_in(self.values)
        copies = (
            self.model_copy(
                update={"ruleset": choice, "values": {each.name: answer_for(each) for each in own}}
            )
            for choice, own in declared
        )
        return {each.ruleset_id: each for each in copies}

    def under_each_ruleset(self, others: Sequence[RuleFile] = ()) -> dict[str, Self]:
        """A copy of the scenario under each built-in rule set, each of `others` and its own, by id."""
        return self.under([*RULESETS, *with_distinct_ids(others, self.ruleset)])

    def spared(self) -> Self | None:
        """A copy in which the victim is spared at 0 hit points, or None if that would bar the mugging."""
        copy = self.model_copy(update={"options": self.options.model_copy(update={"zero_hp": "spare"})})
        return None if copy.rules().is_victim_down else copy


def read_scenario(text: str, rules: str | RuleFile | None = None) -> Scenario:
    """The scenario in the text of a TOML or JSON file. Any `rules` replace the rule set that it names.

    Raises:
        MuggingError: It is not a valid scenario.
    """
    return read_file(text, Scenario, {"ruleset": rules} if rules else {})


def resolve(scenario: Scenario, rolls: Sequence[int] = (), *, rng: Random | None = None) -> Outcome:
    """Play `scenario` with `rolls`, in order. Once those run out, `rng` rolls the rest.

    Raises:
        RollNeededError: The rolls ran out and there is no `rng`.
        MuggingError: A roll is impossible for its dice, or is left over. A barred mugging ignores its rolls.
    """
    return play_in_order(scenario.rules(), rolls, rng)


def odds(scenario: Scenario) -> Odds:
    """The exact chance of every result of `scenario`."""
    return count_odds(scenario.rules())
