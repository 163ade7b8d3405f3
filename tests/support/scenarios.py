"""Scenarios for the core's tests."""

import json
import re

from hypothesis import strategies as st

from mugging import Scenario, read_rules
from mugging.adnd.tables import STRENGTH, WEAPONS
from mugging.protocol import handle
from mugging.rules.conditions import WAIVABLE
from mugging.rulesets import RULESETS


def call(**request):
    return json.loads(handle(json.dumps(request)))


def rolls_of(example):
    """The rolls that an example's own comment gives."""
    return [int(roll) for roll in re.search(r"--rolls (\S+)", example.read_text())[1].split(",")]


def data(**parts):
    """A club against 20 hit points, with `parts` laid over it."""
    return {"weapon": {"name": "club"}, **parts, "victim": {"hp": 20} | parts.get("victim", {})}


def scenario(**parts):
    return Scenario.read(data(**parts))


def under(text, **parts):
    """A `scenario` under the rule file `text`."""
    return scenario(ruleset=read_rules(text), **parts)


def _some(**keys):
    return st.fixed_dictionaries({}, optional=keys)


_small = st.integers(-4, 4)
_sizes = st.sampled_from("TSMLHG")
_dice = st.sampled_from(["1d2", "1d4-2", "1d6+1", "2d4", "1d6+1d4", "3", "2-7"])

SCENARIOS = st.fixed_dictionaries(
    {
        "ruleset": st.sampled_from(sorted(RULESETS)),
        "attacker": _some(
            thief_level=st.integers(0, 20),
            strength=st.sampled_from(list(STRENGTH)),
            size=_sizes,
            thac0=st.integers(-5, 25),
        ),
        "weapon": st.fixed_dictionaries(
            {"name": st.sampled_from(sorted(WEAPONS))},
            optional={"damage": _dice, "damage_large": _dice, "magic": _small, "magic_damage": _small},
        ),
        "victim": st.fixed_dictionaries(
            {"hp": st.integers(1, 12) | st.integers(-9, 60)},
            optional={
                "temporary_damage": st.integers(0, 12),
                "size": _sizes,
                "armor_ac": st.integers(-10, 10),
                "natural_ac": st.integers(0, 10),
                "shield": st.integers(0, 3),
                "protection": _small,
                "dex_adjustment": _small,
                "constitution": st.integers(1, 25),
                "system_shock": st.integers(0, 100),
                "level": st.integers(0, 20),
                "aware": st.booleans(),
                "helmet": st.booleans(),
                "helpless": st.booleans(),
                "immune": st.booleans(),
                "zero_hp": st.sampled_from(["dead", "deaths_door"]),
                "dead_at": st.sampled_from([-3, -10]),
            },
        ),
        "situation_modifier": _small,
        "waive": st.just(WAIVABLE),
        "options": _some(
            multiplier_bonus=st.integers(0, 3),
            zero_hp=st.sampled_from(["dead", "deaths_door", "con_check", "spare", "game_system"]),
            dead_at=st.sampled_from([-3, -10]),
        ),
    }
).map(Scenario.read)
