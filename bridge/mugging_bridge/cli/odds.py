"""`mug odds`."""

from typing import TextIO

import click
from rich import box
from rich.console import Console
from rich.table import Table

from mugging import MuggingError, Scenario
from mugging.api import RuleFile
from mugging.messages import word
from mugging.odds_data import OddsData, odds_data, odds_or_missing
from mugging.rules.conditions import UNWAIVABLE
from mugging.rules.outcome import RESULTS
from mugging.rulesets import RULESETS
from mugging.scenario.files import read_file
from mugging_bridge.cli.files import TEXT_FILE, rule_files, text_of
from mugging_bridge.cli.terminal import headline, json_option, percent, print_json

_MANY_FILES = ("--thief", "--victim", "--rules")


class _Odds(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """In a roster, let each option take several files, as a shell's `*.json` gives them."""
        is_roster = any(typed.startswith(("--thief", "--victim")) for typed in args)
        spelt_out, option = list[str](), None
        for typed in args:
            if typed.startswith("-") and typed != "-":
                option = next((each for each in _MANY_FILES if typed.partition("=")[0] == each), None)
            elif option and spelt_out[-1] != option:
                spelt_out.append(option)
            spelt_out.append(typed)
        return super().parse_args(ctx, spelt_out if is_roster else args)


@click.command("odds", cls=_Odds)
@click.argument("file", type=TEXT_FILE, required=False)
@click.option("--thief", "thieves", multiple=True, metavar="FILE...", help="The thieves of a roster.")
@click.option("--victim", "victims", multiple=True, metavar="FILE...", help="Its victims.")
@click.option(
    "--ruleset",
    "rulesets",
    multiple=True,
    metavar="ID",
    help=f"Use this rule set: {', '.join(RULESETS)}. It can be given more than once.",
)
@click.option(
    "--rules",
    multiple=True,
    type=TEXT_FILE,
    metavar="FILE",
    help="Use this rule file. It can be given more than once.",
)
@click.option("--compare", is_flag=True, help="Show every built-in rule set too.")
@click.option("--system", metavar="ID", help="The game system of any export that does not say.")
@click.option(
    "--sort",
    type=click.Choice(["knockout", "death", "thief", "victim"]),
    help="Sort a roster. By default it is in the files' order.",
)
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print a roster as CSV, for a spreadsheet.")
def command(
    file: TextIO | None,
    thieves: tuple[str, ...],
    victims: tuple[str, ...],
    rulesets: tuple[str, ...],
    rules: tuple[TextIO, ...],
    compare: bool,
    system: str | None,
    sort: str | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Work out the exact chance of each result.

    FILE is a scenario in TOML or JSON; - reads standard input. Where a condition is broken, the
    odds are those with it waived or met.

    With --thief and --victim in place of FILE, it makes a roster: every thief against every victim,
    under every rule set or those that you name. Give scenarios, actors exported from Foundry, or folders
    of them.
    """
    if bool(thieves) != bool(victims) or bool(thieves) == (file is not None):
        raise click.UsageError("give a scenario's FILE, or both --thief and --victim")
    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    chosen: list[str | RuleFile] = [*map(_built_in, rulesets), *rule_files(rules, beside=file)]
    if file is None:
        from mugging_bridge.cli import roster

        built_in = RULESETS if compare or not rulesets else ()
        form = "json" if as_json else "csv" if as_csv else "table"
        roster.run(thieves, victims, [*built_in, *chosen], system=system, order=sort, form=form)
        return
    if as_csv or sort or system:
        raise click.UsageError("--csv, --sort and --system are for a roster, with --thief and --victim")

    scenario = read_file(text_of(file), Scenario, {"ruleset": chosen[-1]} if chosen else {}, chosen)
    variants = [*(RULESETS if compare else ()), *(chosen or [scenario.ruleset])]
    copies = scenario.under(variants)
    odds_of = odds_or_missing if len(copies) > 1 else odds_data
    columns = {id: odds_of(each) for id, each in copies.items()}
    if as_json:
        print_json(columns if len(variants) > 1 else columns[scenario.ruleset_id])
    else:
        _draw(scenario, list(columns.values()))
    for id, each in copies.items():
        for fault in each.answers().faults.values():
            click.echo(f"{_name(columns[id])}: {fault}", err=as_json)


def _built_in(typed: str) -> str:
    try:
        return str(Scenario.read_field("ruleset", typed))
    except MuggingError as error:
        raise click.ClickException(f"--ruleset: {error}") from None


def _draw(scenario: Scenario, columns: list[OddsData]) -> None:
    exact = len(columns) == 1
    grid = Table(box=box.SIMPLE_HEAD)
    grid.add_column("Result", no_wrap=True)
    for column in columns:
        grid.add_column(_name(column), justify="right")
    if exact:
        grid.add_column("Exactly", justify="right", overflow="fold")
    for result in RESULTS:
        chances = [column["chances"] and column["chances"][result] for column in columns]
        cells = [percent(chance) if chance else "-" for chance in chances]
        grid.add_row(word(f"result.{result}"), *cells, *([chances[0] or "-"] if exact else []))

    click.secho(headline(scenario), bold=True)
    Console(markup=False, emoji=False).print(grid)
    for column in columns:
        for code in column["blocked_by"]:
            remark = _remark(code) if column["chances"] else ""
            click.echo(f"{_name(column)}: {_word(column, f'step.broken.{code}')}{remark}")


def _word(column: OddsData, key: str) -> str:
    return column.get("wording", {}).get(key) or word(key)


def _name(column: OddsData) -> str:
    return _word(column, f"ruleset.{column['ruleset']}")


def _remark(code: str) -> str:
    if code in UNWAIVABLE:
        return " These odds hold only once that has changed."
    return f" These odds need `{code}` waived."
