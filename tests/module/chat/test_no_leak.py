"""Change a secret, keep the rolls and the steps reached, and those who may not know it see no difference.

What they see is the text of their roll windows, their 3D dice and their card, under any rule file.
"""

import re
import tomllib
from itertools import zip_longest
from random import Random

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from mugging.adnd.tables import STRENGTH
from mugging.rulesets import RULESETS, text_of_ruleset
from mugging.scenario.model import FOLLOWS
from tests.support.onlookers import onlookers, played, seeded_rolls
from tests.support.own_values import with_own_values
from tests.support.rule_files import OWN, random_worded_rule

# These lists follow the manual, and not the core's own marks, which are what is tested.
SMALL = range(-3, 4)
DICE = ["1d2", "1d4-2", "1d6+1", "2d4", "3"]
VICTIMS_SECRETS = {
    "victim.hp": range(1, 40),
    "victim.temporary_damage": range(12),
    "victim.level": range(10),
    "victim.constitution": range(1, 26),
    "victim.system_shock": range(101),
    "victim.save_paralysis": range(2, 20),
    "victim.save_petrification": range(2, 20),
    "victim.immune": [False, True],
    "victim.armor_ac": range(11),
    "victim.natural_ac": range(11),
    "victim.shield": range(3),
    "victim.protection": SMALL,
    "victim.dex_adjustment": SMALL,
}
ATTACKERS_SECRETS = {
    "attacker.thief_level": range(15),
    "attacker.strength": list(STRENGTH),
    "attacker.size": "SML",
    "attacker.thac0": range(5, 21),
    "attacker.strength_hit": SMALL,
    "attacker.strength_damage": SMALL,
    "attacker.backstab_multiplier": range(1, 6),
    "weapon.kind": ["blunt", "sap", "hilt", "other"],
    "weapon.damage": DICE,
    "weapon.damage_large": DICE,
    "weapon.magic": SMALL,
    "weapon.magic_damage": SMALL,
    "situation_modifier": SMALL,
}
IN_SIGHT = {
    "victim.size": "SML",
    "victim.helmet": [False, True],
    "victim.aware": [False, True],
    "victim.helpless": [False] * 5 + [True],
    "options.zero_hp": [None, "con_check", "spare"],
}
CONDITIONS = ["aware", "head_access", "helmet", "immune", "in_combat", "not_thief", "size", "weapon"]

SEEDS = st.integers(0, 10**6)
FILES = {name: st.just(text_of_ruleset(name)) for name in RULESETS}
FILES |= {name: st.just(text) for name, text in OWN.items()}
FILES["random files"] = SEEDS.map(lambda seed: random_worded_rule(Random(seed)))
FILES["own values"] = FILES["random files"].map(with_own_values)
EXAMPLES = {"random files": 250, "own values": 60}


@pytest.fixture(scope="module")
def watch():
    with onlookers() as watch:
        yield watch


def own_values(text, *about):
    """The answers to try for each of the rule's own values that is `about` one of these."""
    return {
        f"values.{name}": range(max(entry["min"], -3), min(entry["max"], 12) + 1)
        if "min" in entry
        else [False, True]
        for name, entry in tomllib.loads(text).get("values", {}).items()
        if entry["about"] in about
    }


def mugging(text, facts, seed):
    scenario = {"ruleset": {"text": text}, "waive": CONDITIONS}
    for key, value in facts.items():
        section, _, name = key.rpartition(".")
        (scenario.setdefault(section, {}) if section else scenario)[name] = value
    return played(scenario, seeded_rolls(seed))


def steps_reached(mugging, text, changed):
    """The result, and the way that the attack and each check went, whether or not it took a roll."""
    outcome = mugging["outcome"]
    codes = [step["code"] for step in outcome["steps"]]
    ways = [code for code in codes if re.search(r"\.(hit|miss|fells|holds|no_roll)|no_roll$|^zero\.", code)]
    # The manual's one exception: players may learn whether the damage reached the victim's hit points.
    damage = {
        "victim.hp": r"blow( \+ temporary_damage)?",
        "victim.temporary_damage": r"blow \+ temporary_damage",
    }.get(changed)
    if not damage or not re.search(f'_when = "({damage} [<>]=? hp|hp [<>]=? {damage})"', text):
        ways = [way.replace("holds_with_no_roll", "holds").replace("no_roll", "fells") for way in ways]
    return outcome["result"], ways


def damage_dealt(mugging):
    """The blow, and the hit points that it took."""
    outcome = mugging["outcome"]
    blows = [step["values"].get("blow", 1) for step in outcome["steps"] if step["code"].startswith("damage.")]
    return max([1, *map(number, blows)]), outcome["damage"]


def totals(mugging):
    """What the manual lets players see of an NPC's blow besides the damage: the totals of its rolls."""
    found = {}
    for step in mugging["outcome"]["steps"]:
        code, values = step["code"], step["values"]
        if code == "duration":
            found |= {"length": values.get("length"), "rounds": values["rounds"]}
        elif code in ("attack.hit", "attack.miss") or (code.endswith(".rolled") and code != "damage.rolled"):
            found[code] = number(values["total"])
    return found


def differences(ours, theirs, allowed):
    """The pairs of lines that differ in more than the `allowed` pairs of numbers."""

    def is_same(one, other):
        (words, numbers), (other_words, other_numbers) = map(words_and_numbers, (one, other))
        pairs = zip(numbers, other_numbers, strict=False)
        return words == other_words and all(a == b or (a, b) in allowed for a, b in pairs)

    return [pair for pair in zip_longest(ours, theirs, fillvalue="") if not is_same(*pair)]


def words_and_numbers(line):
    singular = re.sub(r"(round|turn|minute|hour)s", r"\1", line)
    parts = re.split(r"((?:[−+] |−)?\d+)", singular)
    return parts[::2], list(map(number, parts[1::2]))


def number(shown):
    return int(str(shown).replace("−", "-").replace(" ", ""))


def with_one_secret_changed(text, seed, secrets):
    """A random mugging; and for each of `secrets`, the same with another value, if it goes the same way."""
    rng = Random(seed)
    choices = VICTIMS_SECRETS | ATTACKERS_SECRETS | IN_SIGHT | own_values(text, "thief", "victim", "blow")
    facts = {key: rng.choice(values) for key, values in choices.items()}
    # Left blank, these follow from a level or a score, as they do on most sheets.
    facts |= {key: None for key in facts if key.rpartition(".")[2] in FOLLOWS and rng.random() < 0.5}
    first, changed = mugging(text, facts, seed), {}
    for key, values in secrets.items():
        other = mugging(
            text, facts | {key: rng.choice([each for each in values if each != facts[key]])}, seed
        )
        if other != first and steps_reached(other, text, key) == steps_reached(first, text, key):
            changed[key] = other
    return first, changed


def for_many_muggings(name, check):
    """Call `check` with a rule file, a seed, and whether players are told how long a knockout lasts."""
    many_times = settings(max_examples=EXAMPLES.get(name, 25), phases=[Phase.generate])
    many_times(given(FILES[name], SEEDS, st.booleans())(check))()


@pytest.mark.parametrize("name", FILES)
def test_a_victims_secret_changes_nothing_that_other_players_are_shown(watch, name):
    def check(text, seed, show_rounds):
        first, changed = with_one_secret_changed(text, seed, VICTIMS_SECRETS | own_values(text, "victim"))
        assume(changed)
        for npc in (False, True):
            ours, *others = watch(first, *changed.values(), npc=npc, show_rounds=show_rounds)
            for key, theirs in zip(changed, others, strict=True):
                for player in ("thief", "bystander"):
                    assert ours[player] == theirs[player], f"{key} shows to the {player}"

    for_many_muggings(name, check)


@pytest.mark.parametrize("name", FILES)
def test_an_npc_attackers_secret_changes_nothing_that_players_are_shown_but_the_totals(watch, name):
    def check(text, seed, show_rounds):
        first, changed = with_one_secret_changed(
            text, seed, ATTACKERS_SECRETS | own_values(text, "thief", "blow")
        )
        changed = {key: other for key, other in changed.items() if damage_dealt(other) == damage_dealt(first)}
        assume(changed)
        ours, *others = watch(first, *changed.values(), npc=True, show_rounds=show_rounds)
        for (key, other), theirs in zip(changed.items(), others, strict=True):
            allowed = {(total, totals(other).get(code)) for code, total in totals(first).items()}
            for player in ("victim", "bystander"):
                assert differences(ours[player], theirs[player], allowed) == [], (
                    f"{key} shows to the {player}"
                )

    for_many_muggings(name, check)
