"""Rule files with values of their own: a small one, and random ones."""

import re
import tomllib

from tests.support.rule_files import ATTACK, DAMAGE, SAVE, rule

DECLARED = {
    "knack": {"about": "thief", "label": "Knack", "min": -3, "max": 3},
    "save_death": {"about": "victim", "label": "Save vs death", "min": 1, "max": 20},
    "humanoid": {"about": "victim", "label": "Humanoid", "default": True},
    "aiming": {"about": "blow", "label": "Rounds spent aiming", "min": 0, "max": 3, "default": 0},
}


def asking(name="Asking", **changed):
    """A rule that reads each of `DECLARED`, with those entries `changed`."""
    return rule(
        ATTACK | {"bonus": "knack + 2 * aiming"},
        DAMAGE,
        SAVE | {"at_least": "save_death"},
        name=name,
        values=DECLARED | changed,
        conditions={"anatomy": {"broken_when": "not humanoid", "broken": "It is not a humanoid."}},
    )


def keep_asking(party, **texts):
    """Store rules made by `asking` as the GM's own, by id."""
    stored = {"name": "Asking", "conditions": ["anatomy"], "source": ""}
    party.keep_rules(*(stored | {"id": id, "text": text} for id, text in texts.items()))


STAND_INS = {
    "level": {"about": "victim", "min": 0, "max": 100},
    "immune": {"about": "victim", "default": False},
    "thief_level": {"about": "thief", "min": 0, "max": 100},
    "sap": {"about": "thief", "default": False},
    "magic_hit": {"about": "blow", "min": -100, "max": 100},
}
"""Built-in names, each with the entry of a value `my_<name>` that can take its place."""


def with_own_values(text):
    """The rule in `text`, with values of its own in place of the names in `STAND_INS`."""
    head = tomllib.loads(re.sub(rf"\b({'|'.join(STAND_INS)})\b", r"my_\1", text))
    values = {
        f"my_{name}": entry | {"label": f"My {name}".replace("_", " ")} for name, entry in STAND_INS.items()
    }
    return rule(*head.pop("step"), **head, values=values)


def stand_ins_for(case):
    """The answers that make such a rule play as the original does for the scenario `case`."""
    return {
        "my_level": case.victim.level,
        "my_immune": case.victim.immune,
        "my_thief_level": case.attacker.thief_level,
        "my_sap": case.weapon.kind == "sap",
        "my_magic_hit": case.weapon.magic,
    }
