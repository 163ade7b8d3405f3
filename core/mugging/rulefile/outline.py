"""Goes through a rule file, and says what each of its conditions and steps does."""

from collections.abc import Iterator
from typing import Protocol

from mugging.messages import catalogue
from mugging.rulefile.condition_words import fits_catalogue
from mugging.rulefile.document import Document
from mugging.rulefile.model import AnyStep, AttackStep, CheckStep, DamageStep, DiceStep, KnockoutStep
from mugging.rulefile.phrases import Text, joined, phrase
from mugging.rules.ruleset import RuleSet
from mugging.rules.steps.base import Roll


class Voice(Protocol):
    """A way of quoting the file's formulas."""

    def formula(self, typed: str) -> Text:
        """A formula that stands by itself."""

    def operand(self, typed: str) -> Text:
        """A formula as part of a sum, in brackets if need be."""

    def dice(self, typed: str) -> Text:
        """Dice as part of a sum, in brackets if need be."""

    def name(self, typed: str) -> str:
        """One of the file's own names."""

    def define(self, name: str, typed: str) -> Text | None:
        """What one of the file's own names stands for, or None if that need not be said."""


def conditions(document: Document, ruleset: RuleSet, voice: Voice) -> dict[str, Text]:
    """What bars a mugging, by code."""
    found: dict[str, Text] = {}
    for code, condition in document.conditions.items():
        key, fits = f"step.broken.{code}", fits_catalogue(code, condition)
        broken = ruleset.wording.get(key) or phrase(key)
        if fits and code != "size":
            found[code] = broken
            continue
        formula = voice.formula(condition.broken_when)
        if fits or condition.met or condition.broken:
            found[code] = [broken, " ", phrase("explain.broken_when", formula=formula)]
        else:
            found[code] = phrase("explain.barred_when", formula=formula)
    return found


def steps(document: Document, ruleset: RuleSet, voice: Voice) -> list[Text]:
    """A paragraph for each step."""
    *_, before_knockout, _ = [None, *document.steps]
    paragraphs = [list(_step(step, voice, is_last=step is before_knockout)) for step in document.steps]
    for step, roll, paragraph in zip(document.steps[:-1], ruleset.rolls, paragraphs, strict=False):
        if getattr(step, "dice", None):
            paragraph += _rolled_by_gm(roll)
    return [joined(paragraph, " ") for paragraph in paragraphs]


def _rolled_by_gm(roll: Roll) -> Iterator[Text]:
    """Say so if the GM makes this roll in a player's place, to keep a secret."""
    if roll.by == "gm":
        yield phrase("explain.gm_rolls.attacker")
    elif roll.by == "victim" and "attacker" in roll.secrets:
        yield phrase("explain.gm_rolls.victim")


def _step(step: AnyStep, voice: Voice, *, is_last: bool) -> Iterator[Text]:
    if isinstance(step, CheckStep):
        yield [_name_of(step), "."]
    for name, typed in step.let.items():
        if meaning := voice.define(name, typed):
            yield phrase("explain.let", name=voice.name(name), formula=meaning)
    if isinstance(step, AttackStep):
        yield phrase("explain.attack", armor_class=voice.operand(step.armor_class))
        if step.bonus != "0":
            yield phrase("explain.attack_bonus", bonus=voice.formula(step.bonus))
        yield phrase("explain.attack_miss")
    elif isinstance(step, DamageStep):
        yield phrase("explain.damage", sum=_total(step, step.dice, voice, step.divide_by))
        real = voice.formula(step.real)
        yield phrase("explain.all_real") if step.real == "blow" else phrase("explain.real", real=real)
        if rounds := step.heals_every:
            yield (
                phrase("explain.heals_each_round")
                if rounds == 1
                else phrase("explain.heals", rounds=str(rounds))
            )
    elif isinstance(step, CheckStep):
        yield from _check(step, voice, is_last=is_last)
    else:
        assert isinstance(step, KnockoutStep)
        count = _total(step, step.dice, voice, step.divide_by)
        length = phrase(f"unit.{step.unit}.{'one' if count == '1' else 'other'}", count=count)
        yield phrase("explain.knockout", length=length)


def _name_of(step: CheckStep) -> Text:
    if step.name is None:
        return phrase(f"explain.check.{step.by}")
    return phrase(f"roll.{step.id}") if step.name == catalogue().get(f"roll.{step.id}") else step.name


def _check(step: CheckStep, voice: Voice, *, is_last: bool) -> Iterator[Text]:
    for key in ("passes_when", "fails_when"):
        if (typed := getattr(step, key)) is not None:
            yield phrase(
                f"explain.{key}" if step.dice else f"explain.{key}_only", formula=voice.formula(typed)
            )
    if step.dice:
        yield phrase(f"explain.rolls.{step.by}", sum=_total(step, step.dice, voice))
        key = "at_least" if step.at_most is None else "at_most"
        yield phrase(f"explain.{key}", target=voice.formula(getattr(step, key)))
    passed, failed = step.endings(is_last=is_last)
    yield phrase(
        "explain.goals", passed=phrase(f"explain.goal.{passed}"), failed=phrase(f"explain.goal.{failed}")
    )


def _total(step: DiceStep, dice: str, voice: Voice, divide_by: str = "1") -> Text:
    total = voice.dice(dice)
    if step.times != "1":
        total = [total, " × ", voice.operand(step.times)]
    if step.plus != "0":
        total = [total, " + ", voice.operand(step.plus)]
    return total if divide_by == "1" else ["(", total, ") ÷ ", voice.operand(divide_by)]
