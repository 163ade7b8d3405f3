"""Lists the facts about one actor that the GM may want to correct from the roster."""

from typing import Literal

from typing_extensions import TypedDict

from mugging.actors.facts import ActorFacts
from mugging.actors.rows import FactData, sheet_row
from mugging.roster.odds import HouseRules
from mugging.sheets.facts import Facts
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
    return {
        "facts": [
            sheet_row(facts, name)
            for facts in sections
            for name in facts.needed_for(used)
            if _is_shown(facts, name)
        ],
        "weapon": held.item.id if held else None,
        "is_thief": actor.attacker["thief_level"] != 0,
    }


def _is_shown(facts: Facts, name: str) -> bool:
    is_doubtful = facts.fact(name).source in ("assumed", "remembered") or facts.lacks(name)
    return name not in TRANSIENT and (is_doubtful or f"{facts.section}.{name}" in _ALWAYS_SHOWN)
