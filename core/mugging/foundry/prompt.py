"""What the GM's prompt shows: the facts, the conditions, the odds and any warnings."""

from fractions import Fraction

from typing_extensions import TypedDict

from mugging.actors.rows import FactData, own_row, row, sheet_row
from mugging.api import Scenario
from mugging.foundry.encounter import SITUATION, Encounter
from mugging.foundry.obstacles import Obstacle, obstacles, reasons_to_ask
from mugging.foundry.routine import Reason
from mugging.foundry.sneaking import is_roll_due
from mugging.odds_data import OddsData, odds_data, work_of_choice
from mugging.rules.outcome import Values
from mugging.rules.work import left_for_odds
from mugging.scenario.fields import ZeroHp
from mugging.sheets.facts import Fact

_NOT_SHOWN = ("victim.unconscious", "attacker.down")
"""These come from the token's state, so the GM changes them on the token."""


class Notice(TypedDict):
    """A warning for the GM. Its message is `notice.<code>` in the catalogue."""

    code: str
    values: Values


class Prompt(TypedDict):
    """What the GM's prompt shows for one request.

    Attributes:
        move_silently: The thief's chance, for the GM's optional roll. It is corrected like any fact.
        sneak_due: Whether that roll is to be made now, without asking the GM.
        missing: The keys that the GM must give. Until then `scenario` and `odds` are null.
        lethal: The chance that the victim ends dead or dying. Null if they may, but the odds are too costly.
        can_spare: Whether the blow can kill, and the mugging would still be allowed with the victim spared.
        zero_hp: The rule at 0 that applies. Send it with `strike`, so that the mugging keeps it.
        ready: Whether it can be approved.
        hit_dice: The victim's, if their hit points have not been rolled. The blow then rolls them first.
        hp_paths: Where the victim keeps hit points and their maximum.
        routine: Whether it needs no GM: it is ready, the victim is near, unaware and no player's, no
            denial stands, nothing is assumed, it cannot kill, and any finds have a precedent. Send such a
            blow with `zero_hp` set to `spare`, in case the victim is wounded first.
        not_routine: Why it is not.
    """

    facts: list[FactData]
    move_silently: FactData
    sneak_due: bool
    missing: list[str]
    scenario: Scenario | None
    odds: OddsData | None
    zero_hp: ZeroHp
    lethal: str | None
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
    chances = odds_data(scenario, _most_work(encounter)) if scenario else None
    ready = chances is not None and not chances["blocked_by"]
    lethal = _lethal(chances, encounter.zero_hp)
    is_sparable = bool(scenario and scenario.spared())
    rows = [_sheet_row(encounter, key) for key in encounter.facts if key not in _NOT_SHOWN]
    if SITUATION in encounter.ruleset.facts:
        rows.append(_situation(encounter, scenario))
    keepable = {each["key"] for each in rows if each["keepable"]}
    reasons = reasons_to_ask(encounter, chances, keepable, is_safe=lethal == 0 and is_sparable)
    return {
        "facts": rows,
        "move_silently": _sheet_row(encounter, "attacker.move_silently"),
        "sneak_due": is_roll_due(encounter),
        "missing": encounter.missing,
        "scenario": scenario,
        "odds": chances,
        "zero_hp": encounter.zero_hp,
        "lethal": None if lethal is None else str(lethal),
        "can_spare": lethal != 0 and is_sparable,
        "notices": _notices(encounter, chances),
        "ready": ready,
        "hit_dice": encounter.victim.hit_dice,
        "hp_paths": [
            path for path in (encounter.request.health.max_path, encounter.request.health.path) if path
        ],
        "routine": not reasons,
        "not_routine": reasons,
        "obstacles": obstacles(encounter, chances),
    }


def _most_work(encounter: Encounter) -> int:
    request = encounter.request
    return left_for_odds(work_of_choice(request.ruleset) + request.attacker.work + request.victim.work)


def _lethal(odds: OddsData | None, zero_hp: ZeroHp) -> Fraction | None:
    if odds and "too_costly" in odds and zero_hp != "spare":
        return None
    exact = odds["chances"] if odds else None
    return Fraction(exact["dead"]) + Fraction(exact["dying"]) if exact else Fraction(0)


def _sheet_row(encounter: Encounter, key: str) -> FactData:
    if value := encounter.own_values.get(key):
        return own_row(value, encounter.facts[key])
    section, name = key.split(".")
    is_improvised = section == "weapon" and encounter.request.weapon is None
    return sheet_row(encounter.sections[section], name, has_document=not is_improvised)


def _situation(encounter: Encounter, scenario: Scenario | None) -> FactData:
    typed = encounter.corrections.get(SITUATION)
    value = scenario.situation_modifier if scenario else str(typed or 0)
    return row(SITUATION, "attacker", Fact(value, "read" if typed is None else "given", sheet=0))


def _notices(encounter: Encounter, odds: OddsData | None) -> list[Notice]:
    health = encounter.request.health
    notices: list[Notice] = []
    if odds and "too_costly" in odds:
        notices.append({"code": "too_costly", "values": {}})
    if health.path is None:
        notices.append({"code": "no_hp_path", "values": {}})
    if encounter.sections["victim"]["helpless"]:
        notices.append({"code": "helpless", "values": {}})
    if encounter.victim.hit_points.usable_temp:
        notices.append({"code": "temp_hp", "values": {"temp": encounter.victim.hit_points.usable_temp}})
    stops_at_zero = health.floor is not None and health.floor >= 0
    request = encounter.request
    if encounter.zero_hp == "con_check":
        if stops_at_zero:
            notices.append({"code": "floor_with_con_check", "values": {}})
    elif request.zero_hp in (None, "game_system") and encounter.ruleset.at_zero == "con_check":
        code = "floor_without_con_check" if stops_at_zero else "own_rule_at_zero"
        notices.append({"code": code, "values": {}})
    return notices
