"""The `mug` command.

A subcommand is imported only when it runs, which saves `mug resolve` over a third of its time.
"""

import io
import sys
from importlib import import_module
from typing import Any

import click

from mugging.errors import MuggingError, one_line
from mugging.version import __version__
from mugging_bridge.errors import HostError

COMMANDS = ("serve", "build", "resolve", "odds", "rules", "read")


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


class _Mug(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Windows gives redirected output a code page that lacks the minus sign and most of the world's names.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"mugging_bridge.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when a pipe is closed early, as by `head`.
        except (MuggingError, HostError, OSError) as error:
            raise click.ClickException(one_line(_describe(error))) from error
        except click.ClickException as error:
            error.message = one_line(error.message)  # type: ignore[misc, unused-ignore]
            raise


@click.group(
    "mug",
    cls=_Mug,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Start with `mug serve`. `mug COMMAND --help` explains a command.",
)
@click.version_option(__version__, prog_name="mug")
def main() -> None:
    """Knock-out rules for AD&D thieves: in Foundry VTT, on an offline page, or here."""
