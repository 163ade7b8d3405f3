"""A monster's purse as the GM types it: `3d6 sp`, or `2d4 x 10 gp and 5 silver`."""

import re
from typing import NamedTuple

from mugging.adnd.dice import Dice
from mugging.errors import MuggingError, quoted
from mugging.parsing.text import tidy
from mugging.robbery.holdings import PURSE_VERSION, Holdings
from mugging.sheets.belongings import METALS, Coin, coin_named

_COIN = "|".join(word for pair in METALS.items() for word in pair)
_HANDFUL = re.compile(
    rf"(?P<amount>[\dd][\dd +-]*?)(?: ?[x×*] ?(?P<times>\d{{1,6}}))? ?(?P<coin>{_COIN})\b"
    r"(?: (?:coin|piece)s?)?(?:[ ,;.+&]|and\b|plus\b)*"
)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?![\dd]))")
_MOST_COINS = 10**9


class Handful(NamedTuple):
    """A number of one coin: a roll of `dice`, multiplied by `times`."""

    dice: Dice
    times: int
    coin: Coin

    def __str__(self) -> str:
        if not self.dice.groups:
            return str(self.count(0))
        dice = f"({self.dice})" if self.dice.flat and self.times != 1 else str(self.dice)
        return dice if self.times == 1 else f"{dice}×{self.times}"

    def count(self, roll: int) -> int:
        """How many coins there are, given the sum of the dice."""
        return max(roll + self.dice.flat, 0) * self.times


def read(typed: str, coins: tuple[Coin, ...]) -> list[Handful]:
    """The handfuls in `typed`. A blank has none.

    Raises:
        MuggingError: It cannot be read, or names a coin that is not among the game system's `coins`.
    """
    rest, handfuls = _THOUSANDS.sub("", re.sub("[()]", "", tidy(typed))).strip(), []
    while rest:
        found = _HANDFUL.match(rest)
        coin = coin_named(found["coin"]) if found else None
        if not found or not coin or coin not in coins:
            raise MuggingError("purse", value=quoted(typed), coins=", ".join(coins))
        amount, times = found["amount"].strip(), int(found["times"] or 1)
        # A plain number may be far larger than any dice.
        dice, times = (
            (Dice((), 1), int(amount) * times) if amount.isdecimal() else (Dice.parse(amount), times)
        )
        if times > _MOST_COINS:
            raise MuggingError("too_high", value=quoted(typed), limit=_MOST_COINS)
        handfuls.append(Handful(dice, times, coin))
        rest = rest[found.end() :]
    return handfuls


def fill(victim: Holdings, handfuls: list[Handful], rolls: list[int]) -> None:
    """Put the coins in `victim`'s purse, and mark it rolled. `rolls` has a total for each handful with dice.

    Raises:
        MuggingError: A roll is impossible for its dice.
    """
    totals = iter(rolls)
    for handful in handfuls:
        dice = handful.dice
        roll = next(totals) if dice.groups else 0
        if not dice.low <= roll <= dice.high:
            raise MuggingError(
                "impossible_roll",
                "rolls",
                value=roll,
                dice=dice.rolled,
                name=handful.coin,
                low=dice.low,
                high=dice.high,
            )
        victim.add_coins(victim.purse_heap(handful.coin), handful.count(roll))
        victim.set_on_purse("rolled", True)
        victim.set_on_purse("version", PURSE_VERSION)
