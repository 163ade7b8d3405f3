"""Turns the facts of an actor into a thief or a victim."""

from functools import cache
from typing import TypeVar

from mugging.actors.facts import ActorFacts, trust
from mugging.attempts.known import Doubts, KnownThief, KnownVictim, read_section
from mugging.scenario.model import OF_THE_MOMENT, Attacker, Section, Victim, Weapon
from mugging.sheets.facts import FIELDS, Facts

_Part = TypeVar("_Part", bound=Section)


def thief_from(actor: ActorFacts, weapon: Facts | None, now: ActorFacts | None = None) -> KnownThief:
    """The actor as a thief, with this `weapon`. If they have none, its kind and its damage are missing.

    `now` is a later copy of their sheet. It decides only whether they can still act.
    """
    attacker, own = _read(Attacker, actor.attacker)
    held, of_weapon = _read(Weapon, weapon) if weapon else _no_weapon()
    doubts = Doubts(own.guessed | of_weapon.guessed, own.missing | of_weapon.missing)
    is_down = None if actor.attacker.fact("down").is_corrected else (now or actor).is_down
    return KnownThief(attacker, held, doubts, actor.thac0_against, is_down, actor.answer_for)


def thief_holding(actor: ActorFacts, weapon_id: str | None = None) -> KnownThief:
    """The actor with the weapon that has this id, or else their fittest."""
    held = actor.weapon(weapon_id)
    return thief_from(actor, held.facts if held else None)


def victim_from(actor: ActorFacts) -> KnownVictim:
    """The actor as a victim. Their hit points include any temporary ones."""
    hp = {} if actor.victim.number("hp") is None else {"hp": actor.hit_points.for_the_rules}
    return KnownVictim(*_read(Victim, actor.victim, **actor.rule_at_zero, **hp), actor.answer_for)


def _no_weapon() -> tuple[Weapon, Doubts]:
    placeholder, missing = read_section("weapon", Weapon, {})
    return placeholder, Doubts(missing=frozenset(missing))


def _read(model: type[_Part], facts: Facts, **more: object) -> tuple[_Part, Doubts]:
    """The section that `facts` and `more` fill in. A fact about the scene that nobody offered is guessed."""
    values, guessed, missing = dict[str, object](), set(), set()
    for name, key in _keys(model, facts.section):
        fact = facts.fact(name)
        if fact.value is not None:
            values[name] = fact.value
            if fact.source == "read" and not fact.bases:
                continue
        if name not in OF_THE_MOMENT and facts.awaits_gm(name):
            missing.add(key)
        elif trust(facts, name) != "read":
            guessed.add(key)
    part, unread = read_section(facts.section, model, values | more)
    return part, Doubts(frozenset(guessed), frozenset(missing | unread))


@cache
def _keys(model: type[Section], section: str) -> list[tuple[str, str]]:
    """The name and the dotted key of each field of `model` that is a fact."""
    return [
        (name, f"{section}.{name}")
        for name in model.model_fields
        if name != "name" and name in FIELDS[section]
    ]
