"""What the GM's prompt shows: the facts, the conditions, the odds and any warnings."""

from fractions import Fraction
from typing import get_args

from typing_extensions import TypedDict

from mugging.chances import odds
from mugging.foundry.encounter import SITUATION, Encounter
from mugging.operations import OddsData, odds_data
from mugging.outcome import Values, ZeroHp
from mugging.rulesets import RULESETS
from mugging.scenario import Scenario
from mugging.systems.facts import FIELDS, Fact, Source, Value
from mugging.systems.reading import PASSING


class FactData(TypedDict):
    """One row of the prompt.

    Attributes:
        lasting: Whether a correction is remembered. If not, it is sent back under `given`.
        control: `text`, `checkbox`, or the catalogue prefix that labels `choices`.
    """

    key: str
    value: Value | None
    source: Source
    note: str | None
    sheet: Value | None
    unreadable: str | None
    lasting: bool
    control: str
    choices: list[str]


class Notice(TypedDict):
    """Something that the GM should know, worded by the catalogue under `notice.<code>`."""

    code: str
    values: Values


class Prompt(TypedDict):
    """The state of a request.

    Attributes:
        missing: The keys that the GM must give. Until then `scenario` and `odds` are null.
        lethal: The chance that the victim ends dead or dying.
        ready: Whether it can be approved.
        hp_paths: Where the victim keeps hit points and their maximum.
        routine: Whether it is ready, the victim is marked unaware, and nothing is assumed.
    """

    facts: list[FactData]
    missing: list[str]
    scenario: Scenario | None
    odds: OddsData | None
    zero_hp: ZeroHp
    lethal: str
    notices: list[Notice]
    ready: bool
    routine: bool
    hp_paths: list[str]


def prompt(encounter: Encounter) -> Prompt:
    """Describe `encounter` for the GM."""
    scenario = None if encounter.missing else encounter.scenario()
    chances = odds_data(scenario) if scenario else None
    ready = chances is not None and not chances["blocked_by"]
    assumed = any(fact.source == "assumed" for fact in encounter.facts.values())
    # Nobody may argue with a status on the token: the GM removes it there.
    rows = [
        _row(encounter, key, fact) for key, fact in encounter.facts.items() if key != "victim.unconscious"
    ]
    return {
        "facts": [*rows, _situation(encounter, scenario)],
        "missing": encounter.missing,
        "scenario": scenario,
        "odds": chances,
        "zero_hp": encounter.zero_hp,
        "lethal": str(_lethal(scenario) if scenario else 0),
        "notices": _notices(encounter),
        "ready": ready,
        "hp_paths": [path for path in (encounter.health.max_path, encounter.health.path) if path],
        "routine": ready and not assumed and encounter.request.alertness == "unaware",
    }


def _row(encounter: Encounter, key: str, fact: Fact) -> FactData:
    section, name = key.split(".")
    annotation = FIELDS[section][name].annotation
    has_choices = name in ("size", "kind")
    improvised = section == "weapon" and encounter.request.weapon is None
    return {
        "key": key,
        "value": fact.value,
        "source": fact.source,
        "note": fact.note,
        "sheet": fact.sheet,
        "unreadable": fact.unreadable,
        "lasting": name not in PASSING and not improvised,
        "control": name if has_choices else "checkbox" if annotation is bool else "text",
        "choices": list(get_args(annotation)) if has_choices else [],
    }


def _situation(encounter: Encounter, scenario: Scenario | None) -> FactData:
    given = encounter.request.given.get(SITUATION)
    return {
        "key": SITUATION,
        "value": scenario.situation_modifier if scenario else str(given or 0),
        "source": "read" if given is None else "given",
        "note": None,
        "sheet": 0,
        "unreadable": None,
        "lasting": False,
        "control": "text",
        "choices": [],
    }


def _lethal(scenario: Scenario) -> Fraction:
    chances = odds(scenario).chances
    return chances["dead"] + chances["dying"] if chances else Fraction(0)


def _notices(encounter: Encounter) -> list[Notice]:
    health = encounter.health
    notices: list[Notice] = []
    if health.path is None:
        notices.append({"code": "no_hp_path", "values": {}})
    if encounter.temp_hp:
        notices.append({"code": "temp_hp", "values": {"temp": encounter.temp_hp}})
    stops_at_zero = health.floor is not None and health.floor >= 0
    request = encounter.request
    if encounter.zero_hp == "con_check":
        if stops_at_zero:
            notices.append({"code": "floor_with_con_check", "values": {}})
    elif request.zero_hp is None and RULESETS[request.ruleset].default_zero_hp == "con_check":
        code = "floor_without_con_check" if stops_at_zero else "own_rule_at_zero"
        notices.append({"code": code, "values": {}})
    return notices
