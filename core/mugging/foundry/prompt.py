"""What the GM's prompt shows: the facts, the conditions, the odds and any warnings."""

from fractions import Fraction
from typing import Literal, get_args, get_origin

from typing_extensions import TypedDict

from mugging.api import Scenario
from mugging.foundry.encounter import SITUATION, Encounter
from mugging.foundry.obstacles import Obstacle, Reason, obstacles, reasons_to_ask
from mugging.odds_data import OddsData, odds_data
from mugging.rules.outcome import Values
from mugging.scenario.fields import ZeroHp
from mugging.sheets.facts import FIELDS, Fact, Facts, Section, Source, Value
from mugging.sheets.reading import TRANSIENT

_NOT_SHOWN = ("victim.unconscious", "attacker.down")
"""These come from the token's state, so the GM changes them on the token."""


class FactData(TypedDict):
    """One row of the prompt.

    Attributes:
        section: Whose fact it is. The situation modifier counts as the attacker's.
        name: The `key` without its section. A remembered correction is stored under this.
        lasting: Whether a correction is always remembered, as it is for an assumed or missing fact.
            If not, the module sends it in `given`.
        keepable: Whether a correction can be remembered if the GM asks.
        evidence: To be stored with a remembered correction.
        control: `text`, `checkbox`, or the catalogue prefix that labels `choices`.
    """

    key: str
    section: Section
    name: str
    value: Value | None
    source: Source
    note: str | None
    sheet: Value | None
    unreadable: str | None
    lasting: bool
    keepable: bool
    evidence: str
    control: str
    choices: list[str]


class Notice(TypedDict):
    """A warning for the GM. Its message is `notice.<code>` in the catalogue."""

    code: str
    values: Values


class Prompt(TypedDict):
    """What the GM's prompt shows for one request.

    Attributes:
        move_silently: The thief's chance, for the GM's optional roll. It is corrected like any fact.
        missing: The keys that the GM must give. Until then `scenario` and `odds` are null.
        lethal: The chance that the victim ends dead or dying.
        can_spare: Whether the blow can kill, and the mugging would still be allowed with the victim spared.
        zero_hp: The rule at 0 that applies. Send it with `strike`, so that the mugging keeps it.
        ready: Whether it can be approved.
        hit_dice: The victim's, if their hit points have not been rolled. The blow then rolls them first.
        hp_paths: Where the victim keeps hit points and their maximum.
        routine: Whether it needs no GM: it is ready, the victim is near, marked unaware and no player's,
            no denial stands, nothing is assumed, and it cannot kill. Send such a blow with `zero_hp` set to
            `spare`, in case the victim is wounded first.
        not_routine: Why it is not.
    """

    facts: list[FactData]
    move_silently: FactData
    missing: list[str]
    scenario: Scenario | None
    odds: OddsData | None
    zero_hp: ZeroHp
    lethal: str
    can_spare: bool
    notices: list[Notice]
    ready: bool
    routine: bool
    not_routine: list[Reason]
    obstacles: list[Obstacle]
    hit_dice: str | None
    hp_paths: list[str]


def prompt(encounter: Encounter) -> Prompt:
    """Describe `encounter` for the GM."""
    scenario = None if encounter.missing else encounter.scenario()
    chances = odds_data(scenario) if scenario else None
    ready = chances is not None and not chances["blocked_by"]
    exact = chances["chances"] if chances else None
    lethal = Fraction(exact["dead"]) + Fraction(exact["dying"]) if exact else 0
    is_sparable = bool(scenario and scenario.spared())
    rows = [_sheet_row(encounter, key) for key in encounter.facts if key not in _NOT_SHOWN]
    if SITUATION in encounter.ruleset.facts:
        rows.append(_situation(encounter, scenario))
    keepable = {row["key"] for row in rows if row["keepable"]}
    reasons = reasons_to_ask(encounter, chances, keepable, is_safe=not lethal and is_sparable)
    return {
        "facts": rows,
        "move_silently": _sheet_row(encounter, "attacker.move_silently"),
        "missing": encounter.missing,
        "scenario": scenario,
        "odds": chances,
        "zero_hp": encounter.zero_hp,
        "lethal": str(lethal),
        "can_spare": bool(lethal) and is_sparable,
        "notices": _notices(encounter),
        "ready": ready,
        "hit_dice": encounter.hit_dice,
        "hp_paths": [
            path for path in (encounter.request.health.max_path, encounter.request.health.path) if path
        ],
        "routine": not reasons,
        "not_routine": reasons,
        "obstacles": obstacles(encounter, chances),
    }


def _row(
    key: str, section: Section, fact: Fact, annotation: object = int, *, keepable: bool = False
) -> FactData:
    name = key.removeprefix(f"{section}.")
    has_choices = get_origin(annotation) is Literal
    return {
        "key": key,
        "section": section,
        "name": name,
        "value": fact.value,
        "source": fact.source,
        "note": fact.note,
        "sheet": fact.sheet,
        "unreadable": fact.unreadable,
        "lasting": keepable and not fact.on_sheet,
        "keepable": keepable,
        "evidence": fact.evidence,
        "control": name if has_choices else "checkbox" if annotation is bool else "text",
        "choices": list(get_args(annotation)) if has_choices else [],
    }


def _sheet_row(encounter: Encounter, key: str) -> FactData:
    section, name = key.split(".")
    is_improvised = section == "weapon" and encounter.request.weapon is None
    return sheet_row(encounter.sections[section], name, has_document=not is_improvised)


def sheet_row(facts: Facts, name: str, *, has_document: bool = True) -> FactData:
    """The row for one of `facts`. A correction can be remembered only if there is a document to keep it."""
    annotation, keepable = FIELDS[facts.section][name].annotation, has_document and name not in TRANSIENT
    return _row(f"{facts.section}.{name}", facts.section, facts.fact(name), annotation, keepable=keepable)


def _situation(encounter: Encounter, scenario: Scenario | None) -> FactData:
    given = encounter.given.get(SITUATION)
    value = scenario.situation_modifier if scenario else str(given or 0)
    return _row(SITUATION, "attacker", Fact(value, "read" if given is None else "given", sheet=0))


def _notices(encounter: Encounter) -> list[Notice]:
    health = encounter.request.health
    notices: list[Notice] = []
    if health.path is None:
        notices.append({"code": "no_hp_path", "values": {}})
    if encounter.sections["victim"]["helpless"]:
        notices.append({"code": "helpless", "values": {}})
    if encounter.hit_points.usable_temp:
        notices.append({"code": "temp_hp", "values": {"temp": encounter.hit_points.usable_temp}})
    stops_at_zero = health.floor is not None and health.floor >= 0
    request = encounter.request
    if encounter.zero_hp == "con_check":
        if stops_at_zero:
            notices.append({"code": "floor_with_con_check", "values": {}})
    elif request.zero_hp in (None, "game_system") and encounter.ruleset.at_zero == "con_check":
        code = "floor_without_con_check" if stops_at_zero else "own_rule_at_zero"
        notices.append({"code": code, "values": {}})
    return notices
