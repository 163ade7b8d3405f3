"""Rule files for the tests: the examples, small ones made to order, and seeded random ones."""

import json
import tomllib
from collections import Counter
from fractions import Fraction

from mugging import RollNeededError, resolve
from mugging.adnd.dice import Dice
from mugging.formulas.vocabulary import AFTER_DAMAGE, NAMES, meaning
from mugging.rulefile.lines import SLOTS
from mugging.rulefile.loader import examine
from mugging.rulefile.model import KINDS
from mugging.rules.wording import line_text
from tests.support.paths import EXAMPLES

OWN = {path.stem: path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.glob("rules/*.toml"))}

ATTACK = {"kind": "attack"}
DAMAGE = {"kind": "damage", "dice": "1d4"}
SAVE = {"kind": "check", "by": "victim", "dice": "1d20", "at_least": "save_paralysis"}
CHANCE = {"kind": "check", "by": "thief", "dice": "1d100", "at_most": 50}
KNOCKOUT = {"kind": "knockout", "dice": "2d4"}


def _lines(table):
    return "".join(f"{key} = {_value(value)}\n" for key, value in table.items())


def _value(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {_value(each)}" for key, each in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


def rule(*steps, **head):
    """The TOML of a rule with these steps. A knockout is added if the last is not one."""
    steps = steps if steps and steps[-1].get("kind") == "knockout" else (*steps, KNOCKOUT)
    return _lines({"name": "Test"} | head) + "".join(f"\n[[step]]\n{_lines(step)}" for step in steps)


def told(outcome, audiences=("all", "victim", "gm")):
    return [line_text(step) for step in outcome.steps if step["audience"] in audiences]


def play_every_roll(case, rolls=()):
    """The chance of each result, found by playing `case` with each roll of each die that it asks for."""
    try:
        return Counter({resolve(case, rolls).result: Fraction(1)})
    except RollNeededError as pause:
        need = pause.need
    # The duration decides nothing, and every hit is like any other, so each is played once.
    if need.name == "duration":
        return play_every_roll(case, (*rolls, need.low))
    after_a_hit = play_every_roll(case, (20,)) if need.name == "attack" else None
    dice, totals = Dice.parse(need.dice), Counter()
    for roll, ways in dice.ways:
        hits = after_a_hit and not _misses(case, roll)
        for result, chance in (after_a_hit if hits else play_every_roll(case, (*rolls, roll))).items():
            totals[result] += chance * ways / dice.outcomes
    return totals


def _misses(case, roll):
    try:
        return resolve(case, [roll]).result == "miss"
    except RollNeededError:
        return False


def names_of(kind, *, after_damage=False):
    return [
        name for name in NAMES if meaning(name).kind == kind and (after_damage or name not in AFTER_DAMAGE)
    ]


def random_number(rng, names, depth=2):
    if depth == 0 or rng.random() < 0.3:
        return rng.choice(names) if rng.random() < 0.6 else str(rng.randint(0, 9))
    a, b = (random_number(rng, names, depth - 1) for _ in range(2))
    return rng.choice(
        [
            *(f"({a} + {b})", f"({a} - {b})", f"({a} * {rng.randint(-3, 3)})", f"(-{a})", f"(+{a})"),
            *(f"({a} // max(1, {b}))", f"({a} // -2)", f"min({a}, {b})", f"max({a}, {b}, 2)", f"abs({a})"),
            f"({a} if {random_yes_no(rng, names, depth - 1)} else {b})",
        ]
    )


def random_yes_no(rng, names, depth=1):
    flag = rng.choice(names_of("yes_no"))
    a, b = (random_number(rng, names, depth) for _ in range(2))
    compared = f"{a} {rng.choice(['<', '<=', '==', '!=', '>=', '>'])} {b}"
    return rng.choice([flag, f"not {flag}", compared, f"{flag} and {compared}", f"{flag} or {compared}"])


def random_rule(rng):
    """A valid rule file of any shape, with dice small enough to play every roll."""
    names = names_of("number")

    def small(low, high):
        return f"max({low}, min({random_number(rng, names, 1)}, {high}))"

    def some(**keys):
        return {key: value for key, value in keys.items() if rng.random() < 0.5}

    def dice():
        choices = ["1d2", "1d3+1", "2d2-3", "1d4", "2"]
        test = rng.choice(["sap", "helmet", "level > 3"])
        return rng.choice([*choices, f"{rng.choice(choices)} if {test} else {rng.choice(choices)}"])

    def amount(kind):
        return {"kind": kind, "dice": dice()} | some(
            times=small(1, 3), plus=small(-5, 9), divide_by=small(1, 2)
        )

    steps = [ATTACK | some(bonus=small(-9, 9), armor_class=small(-5, 10))] if rng.random() < 0.7 else []
    if rng.random() < 0.7:
        steps.append(amount("damage") | some(dice="weapon_damage", real=random_number(rng, [*names, "blow"])))
        names = names_of("number", after_damage=True)
    for number in range(rng.randint(0, 3)):
        step = {"kind": "check", "by": rng.choice(["thief", "victim"])}
        step["let"] = {f"own{number}": random_number(rng, names, 1)}
        names = [*names, f"own{number}"]
        shortcuts = {key: random_yes_no(rng, names) for key in ("passes_when", "fails_when")}
        if rng.random() < 0.3:
            step |= dict([rng.choice(list(shortcuts.items()))])
        else:
            step |= {"dice": dice(), rng.choice(["at_least", "at_most"]): small(0, 6)}
            step |= some(times=small(1, 3), plus=small(-3, 3)) | some(**some(**shortcuts))
            step |= some(wording={"failed": f"{{roll}} and {{+{rng.choice(names)}}}"})
        goals = rng.sample(["next", "standing"], 2)
        if (
            number and rng.random() < 0.5
        ):  # Now that a check follows it, the one before may knock out at once.
            before = steps[-1]
            before |= {key: "knocked_out" for key in ("if_passed", "if_failed") if before[key] == "standing"}
        steps.append(step | {"if_passed": goals[0], "if_failed": goals[1]})
    steps.append(amount("knockout") | some(unit=rng.choice(["turns", "minutes", "hours"])))
    return rule(*steps, **some(at_zero=rng.choice(["dead", "deaths_door", "con_check", "spare"])))


_CLOSE_CALLS = (
    "immune",
    "level > 4",
    "hp > 20",
    "sap",
    "thief_level > 7",
    "magic_hit > 0",
    "blow > hp",
    "temporary_damage > 3",
    "blow + temporary_damage > hp",
)
"""Tests that a change of one secret often turns the other way, which few random formulas do."""


def random_worded_rule(rng):
    """A `random_rule` whose lines often have random slots, and whose dice secrets often decide."""
    head = tomllib.loads(random_rule(rng))
    steps = head.pop("step")

    def change_if_it_loads(step, **changes):
        changed = [each | changes if each is step else each for each in steps]
        if not isinstance(examine(rule(*changed, **head)), list):
            step |= changes

    names = names_of("number")
    for step in steps:
        for key in ("dice", "plus", "real", "passes_when", "fails_when"):
            if "dice" in step and rng.random() < 0.25:
                test = rng.choice(_CLOSE_CALLS)
                formulas = {"dice": f"1d6 if {test} else {step['dice']}", "plus": f"1 if {test} else 0"}
                formulas["real"] = f"blow - ({formulas['plus']})"
                change_if_it_loads(step, **{key: formulas.get(key, test)})
        names = [*names, *step.get("let", ()), *(AFTER_DAMAGE if step["kind"] == "damage" else ())]
        for line in getattr(KINDS[step["kind"]], "lines", ()):
            if rng.random() < 0.5:
                slots = [
                    rng.choice(rng.choice([names, SLOTS[step["kind"]], ["total"]]))
                    for _ in range(rng.randint(1, 2))
                ]
                wording = " and ".join(f"{{{rng.choice(['', '+'])}{slot}}}" for slot in slots)
                change_if_it_loads(step, wording=step.get("wording", {}) | {line: f"Then {wording}."})
    return rule(*steps, **head)
