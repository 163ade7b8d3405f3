"""Enters an actor in a roster, from a live sheet or an export."""

from mugging.actors.facts import ActorFacts, trust
from mugging.roster.entrants import Target, Thief, TypedCharacter
from mugging.scenario.model import SECTIONS
from mugging.sheets.facts import FIELDS, Facts


def thief_from(actor: ActorFacts, weapon: str | None = None) -> Thief:
    """The actor with the weapon whose id is `weapon`, or else with their fittest."""
    held = actor.weapon(weapon)
    thief = _entry(actor.attacker, *([held.facts] if held else [])).as_thief()
    return thief._replace(thac0_against=actor.thac0_against)


def target_from(actor: ActorFacts) -> Target:
    """The actor as a victim, under their game system's rule at 0 hit points."""
    entry = _entry(actor.victim)
    entry.values.update({f"victim.{key}": value for key, value in actor.rule_at_zero.items()})
    if actor.hit_points.on_sheet is not None:
        entry.values["victim.hp"] = actor.hit_points.for_the_rules
    return entry.as_target()


def _entry(*sections: Facts) -> TypedCharacter:
    known = [
        (f"{facts.section}.{name}", facts, name)
        for facts in sections
        for name in SECTIONS[facts.section].model_fields
        if name != "name" and name in FIELDS[facts.section]
    ]
    return TypedCharacter(
        values={key: facts[name] for key, facts, name in known},
        sources={key: trust(facts, name) for key, facts, name in known},
    )
