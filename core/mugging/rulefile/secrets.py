"""Works out whose secrets each part of a step gives away: its slots, and the asking for its dice."""

import re
from typing import NamedTuple

from mugging.formulas.formula import ATTACKER, NO_SECRETS, VICTIM, Formula, Secrets, Side, secrets_of
from mugging.rules.outcome import Roller

_ARITHMETIC = ("dice", "roll", "rolled", "times", "plus", "divide_by", "total")
_BLOW_AGAINST_HP = re.compile(r"blow ?[<>]=? ?hp|hp ?[<>]=? ?blow")


def roller(side: Side, chosen_by: Secrets) -> Roller:
    """Who rolls one side's dice, when these secrets decide whether and which dice are rolled.

    The attacker's are secret only if the attacker is an NPC. The core is not told that, so there the client
    takes the roll from the victim's player, by the roll's `secrets`.
    """
    return "gm" if side == "attacker" and "victim" in chosen_by else side


def damage_slots(amount: Secrets, real: Secrets) -> dict[str, Secrets]:
    """The secrets in a damage step's slots. The attacker's dice and bonuses are secret even if constant."""
    return dict.fromkeys(_ARITHMETIC, amount | ATTACKER) | dict.fromkeys(("real", "temporary"), real)


def knockout_slots(amount: Secrets) -> dict[str, Secrets]:
    """The secrets in a knockout's slots. Its length is a total, so its roll would give away the rest."""
    return dict.fromkeys(_ARITHMETIC, amount) | dict.fromkeys(("duration", "rounds"), amount & VICTIM)


def shortcut_secrets(shortcut: Formula, blow: Secrets) -> Secrets:
    """Whose secrets it gives away that a check was, or was not, decided by `shortcut` without a roll.

    Whether the blow reaches the victim's hit points does not count. Under any rule set with damage, the rule
    at 0 hit points already lets that decide which dice come next.
    """
    return blow if _BLOW_AGAINST_HP.fullmatch(shortcut.text) else shortcut.secrets


class CheckSecrets(NamedTuple):
    """The secrets in one check.

    Attributes:
        side: Whose check it is.
        shortcuts: Those that decide whether it is rolled.
    """

    side: Side
    shortcuts: Secrets
    dice: Formula
    times: Formula
    plus: Formula
    target: Formula

    @property
    def choice(self) -> Secrets:
        """Those that decide whether and which dice are rolled."""
        return self.shortcuts | self.dice.secrets

    def slots(self) -> dict[str, Secrets]:
        """Those in each slot. The attacker's dice and bonuses are secret, but not what they come to."""
        own = ATTACKER if self.side == "attacker" else NO_SECRETS
        total = secrets_of(self.dice, self.times, self.plus)
        return dict.fromkeys(("dice", "roll", "rolled"), self.dice.secrets | own) | {
            "times": self.times.secrets | own,
            "plus": self.plus.secrets | own,
            "total": total - own,
            "target": self.target.secrets,
            "name": NO_SECRETS,
        }
