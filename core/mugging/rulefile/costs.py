"""What a rule file costs: the work of loading it, and of its odds. `rules/work.py` gives the unit."""

import re
from collections.abc import Iterator

from mugging.formulas.program import FunctionKey, Program
from mugging.rulefile.document import MAX_CHARS
from mugging.rules.ruleset import Halves
from mugging.rules.steps.attack import Attack
from mugging.rules.steps.base import Fork, Place
from mugging.rules.steps.check import Check
from mugging.rules.steps.damage import Damage
from mugging.rules.work import STEP_WORK, Cost

_ANY_FILE, _CHARACTER, _SIGN = 30_000, 25, 330
_SIGNS = r"[-+*/<>=({×÷≥≤≠]|[^\x00-\x7f\w]|\b(?:and|or|not|if)\b"
_SETTING_UP = 500


def work_of_loading(text: str) -> int:
    """The work of loading the rule file in `text`, with or without mistakes. Most of it is for formulas."""
    if len(text) > MAX_CHARS:
        return _ANY_FILE
    return _ANY_FILE + _CHARACTER * len(text) + _SIGN * len(re.findall(_SIGNS, text, re.IGNORECASE))


def cost_of(program: Program, first: Place, broken: FunctionKey) -> Cost:
    """The work of the odds from the step `first`, and of the conditions that the function `broken` tests."""
    work, steps = program.work_by_key, list(_steps(first))
    each_hp, each_total = STEP_WORK * 2 + work[broken], 0
    for step in steps:
        if isinstance(step, Attack | Damage):
            each_hp += STEP_WORK + work[step.numbers]
        if isinstance(step, Damage | Check):
            each_total += work[step.real if isinstance(step, Damage) else step.numbers]
    repeated = sum(not isinstance(step, Attack) for step in steps)
    return Cost(_SETTING_UP + program.fixed_work, each_hp, each_total, repeated)


def halves_of(program: Program, first: Place) -> Halves | None:
    """The steps from `first` as a half for the blow and one for the hit points left, if they split so."""
    read = program.wound_by_key
    if not isinstance(first, Damage) or "hp" in read[first.numbers] | read[first.real]:
        return None
    second: list[Fork] = []
    for step in _steps(first.then):
        assert isinstance(step, Fork)
        names = read[step.numbers] if isinstance(step, Check) else {"hp_left"}
        if not second and names <= {"blow", "real_damage"}:
            continue
        if not names <= {"hp_left"}:
            return None
        second.append(step)
    work = sum(program.work_by_key[step.numbers] for step in second if isinstance(step, Check))
    return Halves(first, tuple(second), work)


def _steps(first: Place) -> Iterator[Place]:
    """Each step from `first` on, in order. The roll to stay up is last, once for each way to it."""
    waiting, last = [first], list[Place]()
    while waiting:
        step = waiting.pop()
        if isinstance(step, Attack | Check | Damage):
            yield step
            waiting += [step.then] if isinstance(step, Damage) else [step.below, step.above]
        elif not isinstance(step, str):
            last.append(step)
    yield from last
