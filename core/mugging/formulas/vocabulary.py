"""Every name that a formula may use. The message `name.<name>` says what each means."""

import ast
from functools import cache
from typing import NamedTuple

from mugging.adnd import tables
from mugging.adnd.dice import MAX_TOTAL
from mugging.formulas.formula import ATTACKER, NO_SECRETS, VICTIM, Formula, Kind, made_from, read_formula
from mugging.scenario.fields import MAX_HP
from mugging.scenario.model import FOLLOWS


class _Fact(NamedTuple):
    """A name for a key of the scenario. `read` is Python, in which {} stands for that key's value."""

    key: str
    kind: Kind
    low: int = 0
    high: int = 0
    read: str = "{}"


_SIZES = {word: number for number, word in enumerate(tables.SIZE_WORDS.values())}
_MODIFIER = (-100, 100)
_ANY_DICE = (-MAX_TOTAL, MAX_TOTAL)

_ATTACKER_FACTS = {
    "thief_level": _Fact("attacker.thief_level", "number", 0, 100),
    "thief_size": _Fact("attacker.size", "number", 0, 5, "size_class[{}]"),
    "strength": _Fact("attacker.strength", "number", 1, 25, "strength_score({})"),
    "strength_hit": _Fact("attacker.strength_hit", "number", *_MODIFIER),
    "strength_damage": _Fact("attacker.strength_damage", "number", *_MODIFIER),
    "thac0": _Fact("attacker.thac0", "number", *_MODIFIER),
    "backstab_multiplier": _Fact("attacker.backstab_multiplier", "number", 1, 100),
    "multiplier_bonus": _Fact("options.multiplier_bonus", "number", 0, 100),
    "situation_modifier": _Fact("situation_modifier", "number", *_MODIFIER),
    "sap": _Fact("weapon.kind", "yes_no", read="{} == 'sap'"),
    "hilt": _Fact("weapon.kind", "yes_no", read="{} == 'hilt'"),
    "unfit_weapon": _Fact("weapon.kind", "yes_no", read="{} == 'other'"),
    "magic_hit": _Fact("weapon.magic", "number", *_MODIFIER),
    "magic_damage": _Fact("weapon.magic_damage", "number", *_MODIFIER),
    "weapon_damage": _Fact("weapon.damage", "dice", *_ANY_DICE),
    "weapon_damage_large": _Fact("weapon.damage_large", "dice", *_ANY_DICE),
}
_FACTS_IN_SIGHT = {
    "size": _Fact("victim.size", "number", 0, 5, "size_class[{}]"),
    "helmet": _Fact("victim.helmet", "yes_no"),
    "helpless": _Fact("victim.helpless", "yes_no"),
    "aware": _Fact("victim.aware", "yes_no", read="{} and not victim.helpless"),
    "in_combat": _Fact("victim.in_combat", "yes_no", read="{} and not victim.helpless"),
    "head_reachable": _Fact("victim.head_reachable", "yes_no"),
}
_VICTIM_FACTS = {
    "immune": _Fact("victim.immune", "yes_no"),
    "temporary_damage": _Fact("victim.temporary_damage", "number", 0, MAX_HP),
    "level": _Fact("victim.level", "number", 0, 100),
    "constitution": _Fact("victim.constitution", "number", 1, 25),
    "system_shock": _Fact("victim.system_shock", "number", 0, 100),
    "save_paralysis": _Fact("victim.save_paralysis", "number", *_MODIFIER),
    "save_petrification": _Fact("victim.save_petrification", "number", *_MODIFIER),
    "armor_ac": _Fact("victim.armor_ac", "number", -30, 30),
    "natural_ac": _Fact("victim.natural_ac", "number", -30, 30),
    "shield": _Fact("victim.shield", "number", *_MODIFIER),
    "protection": _Fact("victim.protection", "number", *_MODIFIER),
    "dex_adjustment": _Fact("victim.dex_adjustment", "number", *_MODIFIER),
}
_BY_SECRETS = {ATTACKER: _ATTACKER_FACTS, NO_SECRETS: _FACTS_IN_SIGHT, VICTIM: _VICTIM_FACTS}
_FACTS = {name: (fact, secrets) for secrets, facts in _BY_SECRETS.items() for name, fact in facts.items()}
_SHORTHANDS = {
    "strength_and_magic": "strength_damage + magic_damage",
    "ac_from_behind": "min(armor_ac, natural_ac) - protection + max(dex_adjustment, 0)",
    "ac_bare_head": "natural_ac - protection",
    "ac_full": "min(armor_ac, natural_ac) - protection - shield + dex_adjustment",
}
CONSTANTS: dict[str, int] = {**_SIZES, "true": True, "false": False}

WOUND = ("hp", "blow", "real_damage", "hp_left")
"""The names whose values the steps supply. All but the first exist only after a damage step."""

AFTER_DAMAGE = (*WOUND[1:], "shock_now")
NAMES = (*_FACTS, *_SHORTHANDS, "hp", *AFTER_DAMAGE, *CONSTANTS)

NEWER_NAMES = ("temporary_damage",)
"""The names that came after release 0.2.0. A stored file's `let` of the same name still wins."""

HELPERS = {
    "size_class": tables.SIZE_CLASS,
    "strength_score": tables.strength_score,
    "shock_for": tables.system_shock,
    **{f"{key}_table": table for key, (_, table) in FOLLOWS.items()},
}
"""The functions and tables that the Python in `_Fact.read` calls. A rule file cannot name them."""


@cache
def meaning(name: str) -> Formula:
    """What one of `NAMES` stands for. A damage step later narrows the ranges of the wound's names."""
    if name in _SHORTHANDS:
        return read_formula(_SHORTHANDS[name], meaning)
    if name in CONSTANTS:
        value = CONSTANTS[name]
        return Formula(name, _python(repr(value)), "number" if name in _SIZES else "yes_no", value, value)
    if name in ("hp", "hp_left"):
        return Formula(name, None, "number", -MAX_HP, MAX_HP, secrets=VICTIM, varies=True)
    if name in WOUND:
        return Formula(name, None, "number", varies=True)
    if name == "shock_now":
        # Constitution need not be listed: it is read only below 0, under `con_check`, which asks for it.
        weakened = "min(system_shock, shock_for(max(victim.constitution + hp_left, 1)))"
        formula = Formula(name, _python(f"system_shock if hp >= 0 else {weakened}"), "number", 0, 100)
        return made_from({each: meaning(each) for each in ("system_shock", "hp", "hp_left")}, formula)
    fact, secrets = _FACTS[name]
    facts = frozenset([fact.key, "victim.helpless"] if "helpless" in fact.read else [fact.key])
    tree = _python(fact.read.format(_value_of(fact.key)))
    return Formula(name, tree, fact.kind, fact.low, fact.high, facts=facts, secrets=secrets)


def _value_of(key: str) -> str:
    """The Python that reads a key of the scenario, or its table if it was left blank."""
    section, _, name = key.rpartition(".")
    if not section:
        return f"attempt.{key}"
    if name not in FOLLOWS:
        return key
    base, _ = FOLLOWS[name]
    return f"({name}_table({section}.{base}) if {key} is None else {key})"


def _python(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body
