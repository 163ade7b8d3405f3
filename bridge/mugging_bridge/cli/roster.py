"""`mug odds --thief --victim`: the roster, as a table, JSON or CSV."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import click
from rich.cells import cell_len, set_cell_size

from mugging.api import RuleFile, ruleset_of, wording_of
from mugging.errors import MuggingError, one_line
from mugging.messages import catalogue, word
from mugging.roster.files import read_mark, read_thief
from mugging.roster.prospects import House, Prospect
from mugging_bridge.cli.files import TEXT_FILE, text_of
from mugging_bridge.cli.terminal import percent, print_json

_Who = TypeVar("_Who")

_LONGEST_NAME = 30
_NOT_TEXT_TO_A_SPREADSHEET = re.compile(r"[\s\d=+\-@\uff1d\uff0b\uff0d\uff20]|\.\d|(?i:true|false)$")


class _Named(NamedTuple, Generic[_Who]):
    name: str
    file: str
    who: _Who


class Row(Prospect):
    """One thief against one victim under one rule set."""

    thief: str
    thief_file: str
    victim: str
    victim_file: str
    ruleset: str


def run(
    thief_files: Sequence[str],
    victim_files: Sequence[str],
    choices: Sequence[str | RuleFile],
    *,
    system: str | None,
    order: str | None,
    form: str,
) -> None:
    """Print the roster of the files that can be read. If any cannot, it is named, and the status is 1."""
    thieves, marks = _read(thief_files, read_thief, system), _read(victim_files, read_mark, system)
    house = House({each if isinstance(each, str) else each.id: ruleset_of(each) for each in choices})
    rows: list[Row] = [
        {
            "thief": thief.name,
            "victim": mark.name,
            "ruleset": id,
            **prospect,
            "thief_file": thief.file,
            "victim_file": mark.file,
        }
        for thief in thieves
        for mark in marks
        for id, prospect in house.prospects(thief.who, mark.who).items()
    ]
    if order:
        rows.sort(key=_ORDERS[order])
    wording = {id: catalogue() for id in house.rulesets}
    wording |= {each.id: catalogue() | wording_of(each) for each in choices if isinstance(each, RuleFile)}
    if form == "json":
        print_json(rows)
    elif form == "csv":
        _write_csv(rows, wording)
    elif rows:
        _draw(rows, wording)
    if len(thieves) + len(marks) < len(thief_files) + len(victim_files):
        sys.exit(1)


def _read(
    paths: Sequence[str], read: Callable[[str, str | None], tuple[str, _Who]], system: str | None
) -> list[_Named[_Who]]:
    """Whoever is in each file. Namesakes are numbered."""
    found, seen = [], Counter[str]()
    for path in paths:
        try:
            with click.open_file(path, encoding=TEXT_FILE.encoding) as file:
                name, who = read(text_of(file, ""), system)
        except (MuggingError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            click.echo(one_line(f"Left out {path}: {cause}"), err=True)
            continue
        name = name.strip() or Path(path).stem
        seen[name] += 1
        found.append(_Named(f"{name} {seen[name]}" if seen[name] > 1 else name, path, who))
    return found


def _likeliest(row: Row, chance: str | None) -> tuple[bool, bool, Fraction]:
    return chance is None, bool(row["barred_by"]), -Fraction(chance or 0)


_ORDERS: dict[str, Callable[[Row], tuple[object, ...]]] = {
    "knockout": lambda row: _likeliest(row, row["knocked_out"]),
    "death": lambda row: _likeliest(row, row["death"]),
    "thief": lambda row: (row["thief"].casefold(),),
    "victim": lambda row: (row["victim"].casefold(),),
}


def _remarks(row: Row, words: dict[str, str]) -> dict[str, str]:
    """Why it is barred, and what is guessed and missing, by the heading of each."""

    def fields(keys: list[str]) -> str:
        return ", ".join(word(f"roster.{key.split('.')[0]}", {"field": word(f"field.{key}")}) for key in keys)

    barred = " ".join(words[f"step.broken.{code}"] for code in row["barred_by"])
    return {"barred": barred, "guessed": fields(row["guesses"]), "missing": fields(row["missing"])}


def _write_csv(rows: list[Row], wording: dict[str, dict[str, str]]) -> None:
    def as_text(text: str) -> str:
        return f"'{text}" if _NOT_TEXT_TO_A_SPREADSHEET.match(text) else text

    writer = csv.writer(sys.stdout, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    headings = "thief victim ruleset knocked_out death barred guessed missing thief_file victim_file"
    writer.writerow(headings.split())
    for row in rows:
        words = wording[row["ruleset"]]
        names = row["thief"], row["victim"], words[f"ruleset.{row['ruleset']}"]
        # As decimals, since a spreadsheet would take 2/5 for a date.
        chances = (each and float(Fraction(each)) for each in (row["knocked_out"], row["death"]))
        rest = *_remarks(row, words).values(), row["thief_file"], row["victim_file"]
        writer.writerow([*map(as_text, names), *chances, *map(as_text, rest)])


def _draw(rows: list[Row], wording: dict[str, dict[str, str]]) -> None:
    """Not with rich's tables, which take seconds over a town's thousands of rows."""
    lines = [["Thief", "Victim", "Rule set", "Knockout", "Death", ""]]
    for row in rows:
        words = wording[row["ruleset"]]
        names = row["thief"], row["victim"], words[f"ruleset.{row['ruleset']}"]
        chances = (percent(each) if each else "-" for each in (row["knocked_out"], row["death"]))
        remarks = (
            f"{title.title()}: {text.rstrip('.')}." for title, text in _remarks(row, words).items() if text
        )
        shown = (f"({each})" if row["barred_by"] and each != "-" else each for each in chances)
        lines.append([*map(one_line, names), *shown, one_line(" ".join(remarks))])
    widths = [min(max(cell_len(line[column]) for line in lines), _LONGEST_NAME) for column in range(3)]
    for *labels, knockout, death, remark in lines:
        click.echo(
            f"{'  '.join(map(set_cell_size, labels, widths))}  {knockout:>8}  {death:>8}  {remark}".rstrip()
        )
    if any(row["barred_by"] for row in rows):
        click.echo("\nChances in brackets hold only if the GM waives what bars the mugging.")
