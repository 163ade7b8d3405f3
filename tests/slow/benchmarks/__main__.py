"""The benchmark: `python -m tests.slow.benchmarks`. Each figure is a ratio to a baseline run with it."""

import os
import platform
from contextlib import ExitStack
from random import Random, SystemRandom

import click

from tests.slow.benchmarks import bridge, command, costliest, foundry, memory, odds, roster, start
from tests.slow.benchmarks.bench import Bench

PARTS = {
    "odds": odds.exact,
    "chart": odds.chart,
    "roster": roster.in_the_browser,
    "editor": odds.editor,
    "start": start.cold,
    "bridge": bridge.round_trip,
    "costliest": costliest.requests,
    "prompt": foundry.request_to_prompt,
    "approve": foundry.approve_to_status,
    "rob": foundry.approve_to_goods,
    "takedown": foundry.approve_a_takedown,
    "command": command.whole_process,
    "town": roster.on_the_command_line,
    "hooks": foundry.hooks,
    "memory": memory.growth,
    "size": foundry.sizes,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", type=int, help="Repeat a run's inputs. By default they are new.")
def main(parts, seed):
    """Measure Mugging against its targets, and print a Markdown table. With no PARTS, all are run."""
    seed = SystemRandom().randrange(1_000_000) if seed is None else seed
    click.echo(f"Seed {seed}, Python {platform.python_version()}, {os.cpu_count()} cores\n")
    click.echo("| What | Mugging | Baseline | Ratio | Target | |\n|---|--:|--:|--:|--:|---|")
    with ExitStack() as stack:
        bench = Bench(stack)
        for part in parts or PARTS:
            for figure in PARTS[part](bench, Random(f"{seed} {part}")):
                click.echo(figure)


if __name__ == "__main__":
    main()
