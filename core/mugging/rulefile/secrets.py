"""Works out whose secrets each part of a step gives away: its slots, and the request to roll its dice.

For example, damage of `1d6 if level > 3 else 1d4` would tell the thief's player the victim's level, so the
GM rolls it, and the line that shows it is kept from that player.
"""

import re
from typing import NamedTuple

from mugging.formulas.formula import ATTACKER, NO_SECRETS, VICTIM, Formula, Secrets, Side, secrets_of
from mugging.rules.outcome import Roller

_ARITHMETIC = ("dice", "roll", "rolled", "times", "plus", "divide_by", "total")
_DAMAGE = r"\(?(blow|blow\+temporary_damage|temporary_damage\+blow)\)?"
_DAMAGE_AGAINST_HP = re.compile(rf"{_DAMAGE}[<>]=?hp|hp[<>]=?{_DAMAGE}")


def roller(side: Side, chosen_by: Secrets) -> Roller:
    """Who rolls one side's dice, when these secrets decide whether and which dice are rolled.

    The attacker's numbers are secret only if the attacker is an NPC, which the core is not told. So the
    client decides that case: it gives a victim's roll to the GM if the roll's `secrets` list the attacker.
    """
    return "gm" if side == "attacker" and "victim" in chosen_by else side


def damage_slots(amount: Secrets, real: Secrets) -> dict[str, Secrets]:
    """The secrets in a damage step's slots. The attacker's dice and bonuses are secret even if constant."""
    return dict.fromkeys(_ARITHMETIC, amount | ATTACKER) | dict.fromkeys(("real", "temporary"), real)


def knockout_slots(amount: Secrets) -> dict[str, Secrets]:
    """The secrets in a knockout's slots. Its length alone gives away none of the attacker's."""
    return dict.fromkeys(_ARITHMETIC, amount) | dict.fromkeys(("duration", "rounds"), amount & VICTIM)


def shortcut_secrets(shortcut: Formula, blow: Secrets) -> Secrets:
    """Whose secrets a player learns from whether `shortcut` decided a check without a roll.

    A test such as `blow >= hp` gives away no more than the blow does. Under any rule set with damage, a
    victim who falls to 0 hit points already changes which dice come next. `blow + temporary_damage >= hp`
    tells the same of hit points that are partly used up, and does not tell how many.
    """
    is_damage_against_hp = _DAMAGE_AGAINST_HP.fullmatch(shortcut.text.replace(" ", ""))
    # A file's own `let` may be called `temporary_damage`, and stand for any secret.
    reads_no_other_fact = shortcut.facts <= {"victim.temporary_damage"}
    return blow if is_damage_against_hp and reads_no_other_fact else shortcut.secrets


class CheckSecrets(NamedTuple):
    """The secrets in one check.

    Attributes:
        side: Whose check it is.
        shortcuts: The secrets that decide whether it is rolled.
    """

    side: Side
    shortcuts: Secrets
    dice: Formula
    times: Formula
    plus: Formula
    target: Formula

    @property
    def choice(self) -> Secrets:
        """The secrets that decide whether and which dice are rolled."""
        return self.shortcuts | self.dice.secrets

    def slots(self) -> dict[str, Secrets]:
        """The secrets in each slot. The attacker's dice and bonuses are secret, but not their total."""
        own = ATTACKER if self.side == "attacker" else NO_SECRETS
        total = secrets_of(self.dice, self.times, self.plus)
        return dict.fromkeys(("dice", "roll", "rolled"), self.dice.secrets | own) | {
            "times": self.times.secrets | own,
            "plus": self.plus.secrets | own,
            "total": total - own,
            "target": self.target.secrets,
            "name": NO_SECRETS,
        }
