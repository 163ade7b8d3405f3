"""Puts a thief and a victim together, and sets a rule set up for them."""

from collections.abc import Mapping
from typing import NamedTuple

from mugging.adnd import tables
from mugging.attempts.known import KnownThief, KnownVictim
from mugging.rules.ruleset import Mugging, RuleSet
from mugging.scenario.model import OF_THE_MOMENT, Attempt, Options
from mugging.scenario.own_values import Answers, answers_in, read_answers

_OF_THE_MOMENT = frozenset(f"victim.{name}" for name in OF_THE_MOMENT)
_HEAD = "victim.head_reachable"


class Choices(NamedTuple):
    """What the GM has chosen for an attempt.

    Attributes:
        situation_modifier: It may still be as it was typed.
        values: As a scenario has them. Only the answers about the blow are taken from here.
    """

    options: Options = Options.model_construct()
    waive: tuple[str, ...] = ()
    situation_modifier: object = 0
    values: Mapping[str, object] = {}


def is_head_too_high(thief: KnownThief, known: KnownVictim) -> bool:
    """Whether their sizes put the victim's head out of reach."""
    return not tables.can_reach_head(thief.attacker.size, known.victim.size)


class Pair:
    """One thief against one victim.

    Attributes:
        guessed: The keys of the guessed values. `victim.aware` and `victim.in_combat` are never listed.
        missing: The keys of the missing values, sorted.
    """

    def __init__(self, thief: KnownThief, known: KnownVictim, choices: Choices) -> None:
        """Pair them.

        Raises:
            MuggingError: The situation modifier cannot be read.
        """
        self._thief, self._waive, victim = thief, choices.waive, known.victim
        self._answer_for = {
            "thief": thief.answer_for,
            "victim": known.answer_for,
            "blow": answers_in(choices.values),
        }
        self.guessed = sorted((thief.doubts.guessed | known.doubts.guessed) - _OF_THE_MOMENT)
        self.missing = sorted(thief.doubts.missing | known.doubts.missing)
        if _HEAD in known.doubts.guessed and is_head_too_high(thief, known):
            victim = victim.model_copy(update={"head_reachable": False})
            self.guessed.append(_HEAD)
        self._attempt = Attempt.read(
            {
                "attacker": thief.attacker,
                "weapon": thief.weapon,
                "victim": victim,
                "options": choices.options,
                "situation_modifier": choices.situation_modifier,
            }
        )

    def answers(self, ruleset: RuleSet) -> Answers:
        """What the own values of `ruleset` are for this pair."""
        return read_answers(ruleset.asked, lambda value: self._answer_for[value.about](value))

    def under(self, ruleset: RuleSet) -> Mugging:
        """`ruleset`, set up for this pair. Its odds mean nothing if it reads a value that is missing."""
        thief, attempt, waive = self._thief, self._attempt, self._waive
        if ruleset.values:
            attempt = attempt.with_values(self.answers(ruleset).values)
        if (
            thief.is_down
            and (is_down := thief.is_down(ruleset, attempt.options.zero_hp)) != thief.attacker.down
        ):
            attempt = attempt.with_attacker(down=is_down)
        mugging = Mugging(ruleset, attempt, waive)
        # An attack matrix gives the THAC0 by armour class, and each rule set chooses which one is attacked.
        if thief.thac0_against is None or (armor_class := mugging.armor_class) is None:
            return mugging
        thac0 = thief.thac0_against(armor_class)
        return mugging if thac0 is None else Mugging(ruleset, attempt.with_attacker(thac0=thac0), waive)
