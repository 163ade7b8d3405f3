import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from mugging.version import __version__
from mugging_bridge.cli import COMMANDS, main
from tests.support.building import MUG, serving
from tests.support.paths import EXAMPLES

BOB = EXAMPLES / "bob.toml"


def mug(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def test_it_gives_its_version():
    assert mug("--version").stdout == f"mug, version {__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_and_has_help(name):
    assert f"\n  {name} " in mug("--help").stdout
    assert mug(name, "-h").stdout.startswith(f"Usage: mug {name}")


def test_an_unknown_command_is_named():
    result = mug("files")

    assert result.exit_code == 2
    assert "No such command 'files'" in result.stderr


def test_resolve_json_imports_nothing_that_it_does_not_use():
    script = (
        "import sys; from mugging_bridge.cli import main; main(standalone_mode=False); print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, "resolve", BOB, "--rolls", "15,2,3", "--json"]

    modules = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())

    assert "mugging_bridge.cli.resolve" in modules
    assert not modules & {"rich", "websockets", "asyncio", "mugging_bridge.build", "mugging.foundry"}


def test_bad_input_is_one_line_that_names_the_field(tmp_path):
    scenario = tmp_path / "bad.json"
    scenario.write_text('{"weapon": {"name": "club"}, "victim": {"hp": "many"}}')

    result = mug("odds", scenario)

    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "victim.hp" in result.stderr


def test_an_error_cannot_drive_the_terminal(tmp_path):
    result = mug("build", "--foundry-data", tmp_path / "né\x1b]0;title\x07\n\u202e")

    assert result.exit_code == 1
    assert r"né\x1b]0;title\x07\n\u202e is not a Foundry data folder" in result.stderr


def test_a_folder_that_cannot_be_made_is_one_line(tmp_path):
    (tmp_path / "file").touch()

    result = mug("build", "--out", tmp_path / "file" / "dist")

    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert str(tmp_path / "file") in result.stderr


WINDOWS_PIPE = os.environ | {"PYTHONIOENCODING": "cp1252"}


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["resolve", "mugging.json", "--rolls", "15,2,3,7"], "−"),
        (["resolve", "mugging.json", "--rolls", "1"], "Иван mugs"),
        (["odds", "mugging.json", "--compare"], "Иван mugs"),
        (["read", "actor.json", "--system", "ose"], "Иван"),
        (["build", "--out", "Иван"], "Иван"),
        (["odds", "Иван.toml"], "Иван.toml"),
    ],
)
def test_output_redirected_on_windows_is_whole_and_in_utf8(tmp_path, dist, arguments, shown):
    scenario = {"attacker": {"name": "Иван"}, "weapon": "club", "victim": {"hp": 8}}
    (tmp_path / "mugging.json").write_text(json.dumps(scenario))
    (tmp_path / "actor.json").write_text(json.dumps({"name": "Иван", "type": "monster", "system": {}}))

    done = subprocess.run([*MUG, *arguments], capture_output=True, cwd=tmp_path, env=WINDOWS_PIPE)

    assert b"Traceback" not in done.stderr
    assert shown in (done.stdout + done.stderr).decode()


def test_serve_redirected_on_windows_prints_any_pairing_code():
    with serving("--bridge-only", token="пароль", env=WINDOWS_PIPE) as served:
        assert "Pairing code   пароль" in served.banner
