"""Works out a roster's rows, as much at a time as is quick."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from mugging.attempts.known import KnownThief, KnownVictim
from mugging.roster.odds import Cell, HouseRules, PairOdds
from mugging.rules.work import PART_WORK, check_work, left_for_odds


class VictimRow(TypedDict):
    """One victim's hit points or hit dice, and for each thief in order their odds by rule set."""

    hp: str | None
    prospects: list[dict[str, PairOdds]]


class Rows(TypedDict):
    """Some `victims`' rows. If the only one is unfinished, `next` is the `start` of the rest of it."""

    victims: list[VictimRow]
    next: NotRequired[int]


class UnreadVictim(NamedTuple):
    """A victim who is read only if the reply gets as far as them, and the `work` of that."""

    work: int
    read: Callable[[], KnownVictim]


class _Row:
    """One victim's cells from `start` on: the first thief under each rule set, then the second, and so on."""

    def __init__(
        self, house: HouseRules, thieves: Sequence[KnownThief], known: KnownVictim, start: int = 0
    ) -> None:
        hp = None if "victim.hp" in known.doubts.missing else str(known.victim.hp)
        self.reply: VictimRow = {"hp": hp, "prospects": [{} for _ in thieves]}
        self._cells: list[tuple[dict[str, PairOdds], Cell]] = [
            (by_id, cell)
            for thief, by_id in zip(thieves, self.reply["prospects"], strict=True)
            for cell in house.cells(thief, known)
        ][start:]
        self.work = sum(cell.work for _, cell in self._cells)

    def fill(self, part: int, most: int) -> int | None:
        """Work out the cells that fit in `part`, and at least one. Gives how many, unless that is all.

        A cell whose own work is past the `most` is marked as too costly.
        """
        spent = 0
        for done, (by_id, cell) in enumerate(self._cells):
            if cell.work > most:
                by_id[cell.id] = cell.too_costly()
                continue
            if spent and spent + cell.work > part:
                return done
            by_id[cell.id] = cell.odds()
            spent += cell.work
        return None


def first_rows(
    house: HouseRules,
    thieves: Sequence[KnownThief],
    victims: Iterable[UnreadVictim],
    start: int | None,
    spent: int,
) -> Rows:
    """The row of each victim in turn, until enough work has been done for one reply.

    Args:
        house: What holds for every pair.
        thieves: The same for every row.
        victims: In order.
        start: How many cells of the first row the client has. If None, it cannot take a part of a row.
        spent: The work of loading the rule files and reading the thieves.

    Raises:
        MuggingError: There is no `start`, and the first row would take too long.
    """
    rows: list[VictimRow] = []
    left = min(left_for_odds(spent), PART_WORK)
    for victim in victims:
        if rows and victim.work > left:
            break
        row = _Row(house, thieves, victim.read(), 0 if rows else start or 0)
        most = left_for_odds(spent + victim.work)
        left -= victim.work + row.work
        # A small row is finished even if it does not quite fit, or its victim would be read twice.
        if rows and left < 0 and row.work > PART_WORK // 6:
            break
        if start is None:
            check_work(row.work, most)
        done = row.fill(most if start is None else min(most, PART_WORK), most)
        rows.append(row.reply)
        if done is not None:
            return {"victims": rows, "next": (start or 0) + done}
    return {"victims": rows}
