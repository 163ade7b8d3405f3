"""What is known about one thief or one victim, before they are paired."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from pydantic import ValidationError

from mugging.parsing.model import faults
from mugging.rules.ruleset import RuleSet
from mugging.scenario.fields import ZeroHpChoice
from mugging.scenario.model import PLACEHOLDERS, Attacker, Section, Victim, Weapon
from mugging.scenario.own_values import AnswerFor, answers_in

_Part = TypeVar("_Part", bound=Section)


class Doubts(NamedTuple):
    """The scenario's keys, such as `victim.size`, whose values are guessed and whose values are missing."""

    guessed: frozenset[str] = frozenset()
    missing: frozenset[str] = frozenset()


_NO_ANSWERS = answers_in({})


class KnownThief(NamedTuple):
    """A thief with their weapon.

    Attributes:
        thac0_against: Gives the THAC0 for an armour class, if their sheet has an attack matrix.
        is_down: Says whether their sheet stops them from acting, under a rule set and the GM's rule at 0 hit
            points. If None, `attacker.down` holds under every rule.
        answer_for: Gives their answers for a rule file's own values. It is asked only about the thief's.
    """

    attacker: Attacker
    weapon: Weapon
    doubts: Doubts = Doubts()
    thac0_against: Callable[[int], int | None] | None = None
    is_down: Callable[[RuleSet, ZeroHpChoice | None], bool] | None = None
    answer_for: AnswerFor = _NO_ANSWERS


class KnownVictim(NamedTuple):
    """A victim, under their game system's rule at 0 hit points.

    Attributes:
        answer_for: Gives their answers for a rule file's own values. It is asked only about the victim's.
    """

    victim: Victim
    doubts: Doubts = Doubts()
    answer_for: AnswerFor = _NO_ANSWERS


def read_section(section: str, model: type[_Part], values: dict[str, object]) -> tuple[_Part, set[str]]:
    """A section with all that can be read of `values`, and the dotted keys that could not be.

    A required key that is absent or unreadable gets a placeholder, and is listed among those keys.
    """
    try:
        return model.model_validate(values), set()
    except ValidationError as error:
        found = list(faults(error))
    placeholders, faulty = PLACEHOLDERS.get(section, {}), {str(fault.field) for fault in found}
    kept = {key: value for key, value in values.items() if key not in faulty}
    if placeholders | kept == values:
        raise found[0]
    part, unread = read_section(section, model, placeholders | kept)
    faulty |= placeholders.keys() - kept.keys()
    faulty |= {key for key, (base, _) in model.follows.items() if base in faulty and key not in kept}
    return part, unread | {f"{section}.{key}" for key in faulty}
