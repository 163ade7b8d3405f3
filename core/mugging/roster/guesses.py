"""Lists the facts about one actor that the GM may want to correct from the roster."""

from typing import Literal

from typing_extensions import TypedDict

from mugging.actors.facts import ActorFacts
from mugging.actors.rows import FactData, own_row, sheet_row
from mugging.roster.odds import HouseRules
from mugging.scenario.own_values import OwnValue, answers_in
from mugging.sheets.facts import Fact, Facts
from mugging.sheets.own_values import checked, typed_fact
from mugging.sheets.reading import TRANSIENT

Role = Literal["attacker", "victim"]


_ALWAYS_SHOWN = ("victim.helmet", "victim.size", "victim.immune")


class GuessesReply(TypedDict):
    """The facts that the GM may want to correct: those that are guessed, missing or already corrected.

    Attributes:
        weapon: For a thief, the id of the weapon that they hold.
        is_thief: False if the sheet shows that they have no level as a thief.
    """

    facts: list[FactData]
    weapon: str | None
    is_thief: bool


def guesses(house: HouseRules, actor: ActorFacts, role: Role, weapon_id: str | None) -> GuessesReply:
    """The doubtful facts of `actor` in this `role`, as far as any of the rule sets reads them."""
    held = actor.weapon(weapon_id) if role == "attacker" else None
    sections = [actor.victim if role == "victim" else actor.attacker, *([held.facts] if held else [])]
    used = frozenset[str]().union(
        *(
            ruleset.facts_under(ruleset.rule_at_zero(house.choices.options.zero_hp, actor.health.zero_hp))
            for ruleset in house.rulesets.values()
        )
    )
    rows = [
        sheet_row(facts, name)
        for facts in sections
        for name in facts.needed_for(used)
        if _is_shown(facts, name)
    ]
    return {
        "facts": rows + _own_rows(house, actor, role),
        "weapon": held.item.id if held else None,
        "is_thief": actor.attacker["thief_level"] != 0,
    }


def _own_rows(house: HouseRules, actor: ActorFacts, role: Role) -> list[FactData]:
    """The rule sets' own values, with the blow's among the thief's. Each label names its rule set."""
    for_the_blow = answers_in(house.choices.values)

    def fact(value: OwnValue) -> Fact:
        if value.about == "blow":
            return checked(value, typed_fact(value, (), for_the_blow(value)))
        return actor.own_fact(value)

    return [
        own_row(value._replace(label=f"{value.label} ({ruleset.name})"), fact(value))
        for ruleset in house.rulesets.values()
        for value in ruleset.asked
        if (value.about == "victim") == (role == "victim")
    ]


def _is_shown(facts: Facts, name: str) -> bool:
    is_doubtful = facts.fact(name).source in ("assumed", "remembered") or facts.lacks(name)
    return name not in TRANSIENT and (is_doubtful or f"{facts.section}.{name}" in _ALWAYS_SHOWN)
