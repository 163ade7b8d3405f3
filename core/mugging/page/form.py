"""The page's form: what its blank fields stand for, what it lacks, and how two forms differ."""

from collections.abc import Sequence
from contextlib import suppress

from mugging.api import RuleFile, Scenario, ruleset_of
from mugging.errors import MuggingError
from mugging.odds_data import OddsData
from mugging.parsing.model import Model
from mugging.parsing.text import whole
from mugging.rules.outcome import Values
from mugging.scenario.model import SECTIONS, Weapon
from mugging.scenario.own_values import PREFIX

Form = dict[str, object]
"""What was typed, by the scenario's dotted keys. A blank field is empty or left out."""


_FIELDS: dict[str, tuple[type[Model], str]] = {
    key: (Scenario, key) for key in ("ruleset", "situation_modifier")
} | {f"{section}.{key}": (model, key) for section, model in SECTIONS.items() for key in model.model_fields}


def implied_values(scenario: Scenario) -> Values:
    """The value that each optional field has while it is blank."""
    sections = {"attacker": scenario.attacker, "weapon": scenario.weapon, "victim": scenario.victim}
    values = {f"{name}.{key}": part.implied(key) for name, part in sections.items() for key in part.follows}
    return values | {
        "weapon.kind": scenario.weapon.kind,
        "weapon.damage": str(scenario.weapon.damage),
        "weapon.damage_large": str(scenario.weapon.value("damage_large")),
        "options.zero_hp": ruleset_of(scenario.ruleset).rule_at_zero(None, scenario.victim.zero_hp),
        "options.dead_at": scenario.victim.dead_at,
    }


def typical_hp(scenario: Scenario) -> int:
    """The victim's hit points, or the middle of what their hit dice can give."""
    possible = scenario.victim.possible_hp
    return possible[len(possible) // 2]


def without_unfounded_odds(odds: OddsData, scenario: Scenario, missing: Sequence[str]) -> OddsData:
    """`odds`, or only what they lack if the scenario's rule set reads one of the `missing` keys."""
    ruleset = ruleset_of(scenario.ruleset)
    read = ruleset.facts_under(ruleset.rule_at_zero(scenario.options.zero_hp, scenario.victim.zero_hp))
    lacking = [key for key in missing if key in read]
    if not lacking:
        return odds
    lacking += odds.get("missing", [])
    return {**odds, "chances": None, "blocked_by": [], "conditions": {}, "missing": lacking}


def form_answers(scenario: Scenario, others: Sequence[RuleFile]) -> dict[str, str | bool]:
    """The scenario's `values` as the form holds them. They are for its rule file, or else for `others`.

    Raises:
        MuggingError: One does not fit, or is not asked for.
    """
    files = [scenario.ruleset] if isinstance(scenario.ruleset, RuleFile) else others
    answers = dict[str, str | bool]()
    for copy in scenario.under(files).values():
        found = copy.answers()
        for value in ruleset_of(copy.ruleset).asked:
            if copy.values[value.name] is None:
                continue
            if value in found.faults:
                raise found.faults[value]
            answer = found.values[value.name]
            answers[value.key] = answer if isinstance(answer, bool) else str(answer)
    return answers


def differences(ours: Form, theirs: Form) -> list[str]:
    """The keys whose values differ in meaning: `−5` is `-5`, a blank is its default, and a club is blunt."""
    own = [path for path in ours | theirs if path.startswith(PREFIX)]
    answers = [path for path in own if _as_number(ours.get(path)) != _as_number(theirs.get(path))]
    ours, theirs = _completed(ours), _completed(theirs)
    return [path for path in _FIELDS if _meaning(ours, path) != _meaning(theirs, path)] + answers


def _as_number(typed: object) -> object:
    try:
        return whole(typed)
    except MuggingError:
        return typed


def _completed(form: Form) -> Form:
    """`form` without its blanks, and with what the weapon's name implies."""
    values = {path: form[path] for path in _FIELDS if str(form.get(path, "")).strip()}
    weapon = {key: values[path] for key in Weapon.model_fields if (path := f"weapon.{key}") in values}
    with suppress(MuggingError):
        implied = Weapon.read(weapon).model_dump(mode="json")
        values |= {f"weapon.{key}": value for key, value in implied.items()}
    return values


def _meaning(values: Form, path: str) -> object:
    """The value as a scenario would hold it, or as it was typed if no scenario would."""
    model, key = _FIELDS[path]
    if path not in values:
        return model.model_fields[key].default
    try:
        return model.read_field(key, values[path])
    except MuggingError:
        return values[path]
