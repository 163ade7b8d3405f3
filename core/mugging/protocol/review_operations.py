"""The offline page's operation that checks its form."""

from pydantic import ValidationError
from typing_extensions import TypedDict

from mugging.adnd.dice import Dice
from mugging.api import Scenario, ruleset_of
from mugging.odds_data import OddsData, compare_rulesets
from mugging.parsing.model import faults
from mugging.protocol.request import FieldFault
from mugging.protocol.scenario_operations import AcrossRules
from mugging.rules.outcome import Values


class FaultyForm(TypedDict):
    """Everything that is wrong with the form."""

    faults: list[FieldFault]


class ValidForm(FaultyForm):
    """No faults, the odds by rule set, and the value that each blank field has.

    Attributes:
        hp: The victim's hit points, or the middle of what their hit dice give.
        hit_dice: Those dice, if they have not been rolled.
    """

    odds: dict[str, OddsData]
    implied: Values
    hp: int
    hit_dice: str | None


class Review(AcrossRules):
    """Check a scenario that may be half typed. Faults are listed in the reply, and are not a refusal."""

    scenario: dict[str, object]

    def reply(self) -> FaultyForm | ValidForm:
        """Validate every field, then work out the odds under each rule set."""
        try:
            scenario = Scenario.model_validate(self.scenario)
        except ValidationError as error:
            return {"faults": [{"field": e.field, "code": e.code, "values": e.values} for e in faults(error)]}
        hp, possible = scenario.victim.hp, scenario.victim.possible_hp
        return {
            "faults": [],
            "odds": compare_rulesets(scenario, self.others),
            "implied": _implied(scenario),
            "hp": possible[len(possible) // 2],
            "hit_dice": str(hp) if isinstance(hp, Dice) else None,
        }


def _implied(scenario: Scenario) -> Values:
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
