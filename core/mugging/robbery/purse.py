"""A monster's purse as the GM types it: `3d6 sp`, or `2d4 x 10 gp and 5 silver`."""

import ast
import re
from typing import NamedTuple

from mugging.adnd.dice import Dice, tidy_dice
from mugging.errors import MuggingError, quoted
from mugging.robbery.working_copy import WorkingCopy
from mugging.sheets.inventory_layout import METALS, Coin, coin_named

_COIN = "|".join(word for pair in METALS.items() for word in pair)
_AMOUNT_OF_A_COIN = re.compile(
    rf"(?P<amount>[\dd(][\dd ()x×*+-]*?) ?(?P<coin>{_COIN})\b"
    r"(?: (?:coin|piece)s?)?(?:[ ,;.+&]|and\b|plus\b)*"
)
_BRACKETED_COINS = re.compile(rf"\(([^()]*(?:{_COIN})[^()]*)\)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?![\dd]))")
_TERM = re.compile(
    r"(?P<low>\d+) ?- ?(?P<high>\d+)(?! ?d|\d)"
    # A number after dice belongs to them, as in `1d6+1 x 10`, unless it begins other dice or a range.
    r"|(?P<dice>(?:\d+ ?)?d ?\d+(?: ?[+-] ?\d+(?! ?d|\d| ?- ?\d))*)"
    r"|\d+"
)
_ONE = Dice((), 1)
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
    text = _THOUSANDS.sub("", tidy_dice(typed)).replace("d%", "d100")
    rest, handfuls = _BRACKETED_COINS.sub(r"\1", text).strip(), []
    while rest:
        found = _AMOUNT_OF_A_COIN.match(rest)
        coin = coin_named(found["coin"]) if found else None
        more = _read_amount(found["amount"], coin) if found and coin and coin in coins else []
        if not found or not more:
            raise MuggingError("purse", value=quoted(typed), coins=", ".join(coins))
        handfuls += more
        rest = rest[found.end() :]
    if any(handful.times > _MOST_COINS for handful in handfuls):
        raise MuggingError("too_high", value=quoted(typed), limit=_MOST_COINS)
    return handfuls


def _read_amount(amount: str, coin: Coin) -> list[Handful]:
    """The handfuls that add up to an `amount` such as `50 + (1d6 x 10)`, or none if it is unreadable."""
    terms = (_read_term(term, coin) for term in _TERM.finditer(amount))

    def multiplied_out(node: ast.expr) -> list[Handful]:
        match node:
            case ast.Name("term"):
                return [next(terms)]
            case ast.BinOp(left, ast.Add(), right):
                return multiplied_out(left) + multiplied_out(right)
            case ast.BinOp(left, ast.Mult(), right):
                sides = multiplied_out(left), multiplied_out(right)
                for factor, other in (sides, sides[::-1]):
                    if not any(each.dice.groups for each in factor):
                        times = sum(each.count(0) for each in factor)
                        return [each._replace(times=each.times * times) for each in other]
        raise SyntaxError

    try:
        return multiplied_out(ast.parse(_TERM.sub("term", re.sub("[x×]", "*", amount)), mode="eval").body)
    except SyntaxError:
        return []


def _read_term(term: re.Match[str], coin: Coin) -> Handful:
    """A number, some dice or a range. Treasure tables write 1d6 × 10 as `10-60`, so shared zeros multiply.

    Raises:
        SyntaxError: A range does not run upwards.
    """
    if term["dice"]:
        return Handful(Dice.parse(term["dice"]), 1, coin)
    if not term["high"]:
        return Handful(_ONE, int(term[0]), coin)  # It may be far larger than any dice.
    low, high, times = int(term["low"]), int(term["high"]), 1
    if low >= high:
        raise SyntaxError
    while low % 10 == high % 10 == 0:
        low, high, times = low // 10, high // 10, times * 10
    return Handful(Dice.parse(f"{low}-{high}"), times, coin)


def fill(victim: WorkingCopy, handfuls: list[Handful], rolls: list[int]) -> None:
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
