"""`mug odds --thief --victim`: the roster, as a table, JSON or CSV."""

import csv
import re
import sys
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from pathlib import Path
from typing import TypeVar

import click
from rich.cells import cell_len

from mugging.api import RuleFile, ruleset_of
from mugging.attempts.known import KnownThief
from mugging.errors import MuggingError, one_line
from mugging.messages import catalogue, word
from mugging.odds_data import wording_of
from mugging.roster.files import FromFile, read_thief, read_victim
from mugging.roster.odds import HouseRules, PairOdds
from mugging.scenario.own_values import PREFIX
from mugging_bridge.cli.files import TEXT_FILE, text_of
from mugging_bridge.cli.terminal import percent, print_json, weapon_name

_Who = TypeVar("_Who")

_WIDEST_COLUMN = 30
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_TEXT_TO_A_SPREADSHEET = re.compile(
    rf"[\s\d=+\-@#($£€¥\uff1d\uff0b\uff0d\uff20]|\.\d|(true|false)$|({_MONTHS})[a-z]*[ ./-]*\d[\d ,/-]*$",
    re.IGNORECASE,
)


class Row(PairOdds):
    """One thief against one victim under one rule set. The `weapon` is null if the thief has none."""

    thief: str
    weapon: str | None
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
    thief_files, victim_files = _unfolded(thief_files), _unfolded(victim_files)
    own = [each for each in choices if isinstance(each, RuleFile)]
    thieves = _read(thief_files, lambda text: read_thief(text, system, own))
    victims = _read(victim_files, lambda text: read_victim(text, system, own))
    house = HouseRules({each if isinstance(each, str) else each.id: ruleset_of(each) for each in choices})
    rows: list[Row] = [
        {
            "thief": thief.name,
            "weapon": _weapon_of(thief.who),
            "victim": victim.name,
            "ruleset": id,
            **odds,
            "thief_file": thief_file,
            "victim_file": victim_file,
        }
        for thief_file, thief in thieves
        for victim_file, victim in victims
        for id, odds in house.with_choices_of(victim.scenario)
        .with_choices_of(thief.scenario)
        .odds(thief.who, victim.who)
        .items()
    ]
    if order:
        rows.sort(key=_ORDERS[order])
    wording = {id: catalogue() for id in house.rulesets}
    wording |= {each.id: catalogue() | wording_of(each) for each in own}
    if form == "json":
        print_json(rows)
    elif form == "csv":
        _write_csv(rows, wording)
    elif rows:
        _draw(rows, wording)
    if len(thieves) + len(victims) < len(thief_files) + len(victim_files):
        sys.exit(1)


def _unfolded(paths: Sequence[str]) -> list[str]:
    """A folder stands for the JSON and TOML files in it, if it has any."""

    def inside(folder: Path) -> list[str]:
        return sorted(str(file) for file in folder.glob("*") if file.suffix.lower() in (".json", ".toml"))

    return [file for path in paths for file in inside(Path(path)) or [path]]


def _read(paths: Sequence[str], read: Callable[[str], FromFile[_Who]]) -> list[tuple[str, FromFile[_Who]]]:
    """Each file that can be read, with its thief or victim. Namesakes are numbered."""
    found, used_names = [], set[str]()
    for path in paths:
        try:
            with click.open_file(path, encoding=TEXT_FILE.encoding) as file:
                found_in_file = read(text_of(file, ""))
        except (MuggingError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            click.echo(one_line(f"Left out {path}: {cause}"), err=True)
            continue
        name = found_in_file.name.strip() or Path(path).stem
        if name in used_names:
            name = next(free for number in count(2) if (free := f"{name} {number}") not in used_names)
        used_names.add(name)
        found.append((path, found_in_file._replace(name=name)))
    return found


def _weapon_of(thief: KnownThief) -> str | None:
    is_unknown = not thief.weapon.name and "weapon.kind" in thief.doubts.missing
    return None if is_unknown else weapon_name(thief.weapon)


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

    def field(key: str) -> str:
        label = words[f"field.{key}"]
        return label if key.startswith(PREFIX) else word(f"roster.{key.split('.')[0]}", {"field": label})

    def fields(keys: list[str]) -> str:
        return ", ".join(map(field, keys))

    barred = " ".join(words[f"step.broken.{code}"] for code in row["barred_by"])
    return {"barred": barred, "guessed": fields(row["guesses"]), "missing": fields(row["missing"])}


def _write_csv(rows: list[Row], wording: dict[str, dict[str, str]]) -> None:
    def as_text(text: str) -> str:
        return f"'{text}" if _NOT_TEXT_TO_A_SPREADSHEET.match(text) else text

    writer = csv.writer(sys.stdout, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    headings = "thief victim ruleset knocked_out death barred guessed missing thief_file victim_file weapon"
    writer.writerow(headings.split())
    for row in rows:
        words = wording[row["ruleset"]]
        names = row["thief"], row["victim"], words[f"ruleset.{row['ruleset']}"]
        # As decimals, since a spreadsheet would take 2/5 for a date.
        chances = (each and float(Fraction(each)) for each in (row["knocked_out"], row["death"]))
        rest = *_remarks(row, words).values(), row["thief_file"], row["victim_file"], row["weapon"] or ""
        writer.writerow([*map(as_text, names), *chances, *map(as_text, rest)])


def _draw(rows: list[Row], wording: dict[str, dict[str, str]]) -> None:
    """Print the table by hand, as rich takes seconds over thousands of rows."""
    lines = [["Thief", "Weapon", "Victim", "Rule set", "Knockout", "Death", ""]]
    for row in rows:
        words = wording[row["ruleset"]]
        names = row["thief"], row["weapon"] or "-", row["victim"], words[f"ruleset.{row['ruleset']}"]
        chances = (percent(each) if each else "-" for each in (row["knocked_out"], row["death"]))
        remarks = (
            f"{title.title()}: {text.rstrip('.')}." for title, text in _remarks(row, words).items() if text
        )
        shown = (f"({each})" if row["barred_by"] and each != "-" else each for each in chances)
        lines.append([*map(one_line, names), *shown, one_line(" ".join(remarks))])
    widths = [min(max(cell_len(line[column]) for line in lines), _WIDEST_COLUMN) for column in range(4)]
    for *labels, knockout, death, remark in lines:
        padded = (
            label + " " * (width - cell_len(label)) for label, width in zip(labels, widths, strict=True)
        )
        click.echo(f"{'  '.join(padded)}  {knockout:>8}  {death:>8}  {remark}".rstrip())
    if any(row["barred_by"] for row in rows):
        click.echo("\nChances in brackets hold only if the GM waives what bars the mugging.")
