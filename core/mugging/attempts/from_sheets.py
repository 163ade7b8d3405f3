"""Turns the facts of an actor into a thief or a victim."""

from typing import TypeVar

from mugging.actors.facts import ActorFacts, trust
from mugging.attempts.known import Doubts, KnownThief, KnownVictim, read_section
from mugging.scenario.model import OF_THE_MOMENT, Attacker, Section, Victim, Weapon
from mugging.sheets.facts import FIELDS, Facts

_Part = TypeVar("_Part", bound=Section)


def thief_from(actor: ActorFacts, weapon: Facts | None) -> KnownThief:
    """The actor as a thief, with this `weapon`. If they have none, its kind and its damage are missing."""
    attacker, own = _read(Attacker, actor.attacker)
    held, of_weapon = _read(Weapon, weapon) if weapon else _no_weapon()
    doubts = Doubts(own.guessed | of_weapon.guessed, own.missing | of_weapon.missing)
    return KnownThief(attacker, held, doubts, actor.thac0_against, actor.is_down)


def thief_holding(actor: ActorFacts, weapon_id: str | None = None) -> KnownThief:
    """The actor with the weapon that has this id, or else their fittest."""
    held = actor.weapon(weapon_id)
    return thief_from(actor, held.facts if held else None)


def victim_from(actor: ActorFacts) -> KnownVictim:
    """The actor as a victim. Their hit points include any temporary ones."""
    hp = {} if actor.victim.number("hp") is None else {"hp": actor.hit_points.for_the_rules}
    return KnownVictim(*_read(Victim, actor.victim, **actor.rule_at_zero, **hp))


def _no_weapon() -> tuple[Weapon, Doubts]:
    placeholder, missing = read_section("weapon", Weapon, {})
    return placeholder, Doubts(missing=frozenset(missing))


def _read(model: type[_Part], facts: Facts, **more: object) -> tuple[_Part, Doubts]:
    """The section that `facts` and `more` fill in. A fact about the scene that nobody offered is guessed."""
    section = facts.section
    names = [name for name in model.model_fields if name != "name" and name in FIELDS[section]]
    values: dict[str, object] = {name: value for name in names if (value := facts[name]) is not None}
    part, missing = read_section(section, model, values | more)
    guessed = set()
    for name in names:
        if name not in OF_THE_MOMENT and facts.awaits_gm(name):
            missing.add(f"{section}.{name}")
        elif trust(facts, name) != "read":
            guessed.add(f"{section}.{name}")
    return part, Doubts(frozenset(guessed), frozenset(missing))
