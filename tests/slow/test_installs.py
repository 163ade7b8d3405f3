"""The package works when installed in a clean environment, far from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from websockets.sync.client import connect

from mugging.protocol import handle, operations
from mugging_bridge.build import cache
from mugging_bridge.build.archive import unpack
from tests.support.actors import ose_guard
from tests.support.building import serving
from tests.support.encounters import Ambush
from tests.support.goods import robbery_requests
from tests.support.hosting import Host, Tab
from tests.support.paths import ROOT
from tests.support.programs import find_program, lacking
from tests.support.rosters import roster_requests
from tests.support.rule_files import OWN
from tests.support.scenarios import call, data

pytestmark = pytest.mark.slow

SOURCES = ["core", "bridge", "foundry-module", "pyproject.toml", "MANIFEST.in", "README.md", "LICENSE"]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree's sources, committed to a repository of their own."""
    copy = tmp_path_factory.mktemp("repository")
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, copy)
    git = [
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Sources"]):
        run(*git, *arguments, cwd=copy, env=env)
    return copy


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """`build` makes the sdist first and the wheel from that, as pip does for someone who has the sdist."""
    out = tmp_path_factory.mktemp("packages")
    built = run(sys.executable, "-m", "build", "--outdir", out, repository, cwd=out)
    assert "wheel from sdist" in built.stdout + built.stderr
    return next(out.glob("*.whl"))


@pytest.fixture
def away(dist, tmp_path):
    """Options for running `mug` elsewhere, with a cache that saves only fetching and compressing Pyodide."""
    (tmp_path / "cache").mkdir()
    for layer in ("pyodide", "gzip"):
        for entry in cache._folder().glob(f"{layer}-*"):
            shutil.copy(entry, tmp_path / "cache")
    return {"cwd": tmp_path, "env": os.environ | {"MUG_CACHE_DIR": str(tmp_path / "cache")}}


def install(package, folder, python=sys.executable, pins=()):
    """Install into a new environment that, like one of uv's, starts with no pip. Give its `mug`."""
    run(python, "-m", "venv", "--without-pip", folder / "env")
    pip = [sys.executable, "-m", "pip", "--python", folder / "env"]
    run(*pip, "install", "--quiet", "--no-compile", package, *pins, cwd=folder)
    return folder / "env" / SCRIPTS / "mug"


def test_an_install_from_git_has_the_same_files_as_one_from_the_wheel(repository, wheel, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", f"git+{repository.as_uri()}", cwd=tmp_path)

    assert unpack((tmp_path / wheel.name).read_bytes()) == unpack(wheel.read_bytes())


def test_every_command_works_from_an_install(wheel, dist, tmp_path):
    mug = install(wheel, tmp_path)
    shutil.copy(ROOT / "examples/hamish.toml", tmp_path)
    # The cache is empty, which also shows that a build is reproducible.
    away = {"cwd": tmp_path, "env": os.environ | {"MUG_CACHE_DIR": str(tmp_path / "new cache")}}

    outcome = json.loads(run(mug, "resolve", "hamish.toml", "--rolls", "15,4,7", "--json", **away).stdout)
    assert outcome["result"] == "knocked_out"
    assert "%" in run(mug, "odds", "hamish.toml", **away).stdout
    run(mug, "build", **away)
    assert (tmp_path / "dist/mugging.zip").read_bytes() == (dist / "mugging.zip").read_bytes()
    with serving(mug=[mug], **away) as served, connect(served.url, proxy=None) as client:
        client.send(json.dumps({"op": "hello", "protocol": 1, "token": served.token}))
        assert json.loads(client.recv())["ok"]


def python_314():
    return find_program("MUG_PYTHON_314", "python3.14") or lacking(
        "Python 3.14", "python3.14", "MUG_PYTHON_314"
    )


def test_on_pyodides_own_python_pyodide_build_makes_a_bundle_that_starts(request, browser, away, tmp_path):
    python = python_314()
    mug = install(request.getfixturevalue("wheel"), tmp_path, python)

    built = run(mug, "build", **away)

    assert "with pyodide-build" in built.stderr
    archive = (tmp_path / "dist/mugging.zip").read_bytes()
    assert len(archive) <= 11_000_000
    with Host(unpack(archive)) as host, browser.new_context() as context:
        tab = Tab(context.new_page(), host.page(), host.module())
        tab.make("WorkerEngine")
        assert tab.result() == "miss"
        assert tab.call({"op": "nonsense"})["code"] == "unknown_word"


def lowest_versions():
    """Each runtime dependency, pinned to its floor. One with no floor fails the test."""
    for line in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        needed = Requirement(line)
        (floor,) = [each.version for each in needed.specifier if each.operator == ">="]
        yield f"{needed.name}=={floor}" + (f"; {needed.marker}" if needed.marker else "")


def a_request_of_each_kind():
    ambush = Ambush("ose", hp=1)
    world = {"system": "ose", "victim": ambush.sheet(ambush.guard)}
    mugging = world | {"attacker": ambush.sheet(ambush.thief), "zero_hp": "dead", **ambush.request}
    rolls = []
    while need := (killing := call(op="strike", rolls=rolls, **mugging)).get("need"):
        rolls.append({"name": need["name"], "dice": need["dice"], "total": need["high"]})
    ambush.store(killing["writes"])
    killed = world | {"victim": ambush.sheet(ambush.guard)}
    hit_points = {"hp": "-1", "temp_hp": 0, "max_hp": 1}
    after_blow = {"hit_points": hit_points, "hp_after": -1, "taken": {"hp": 2, "temp": 0}}
    return {
        "hello": {},
        **{op: {"scenario": data()} for op in ("resolve", "odds", "compare", "chart", "review", "blow")},
        "spare_blow": after_blow | {"scenario": killing["if_spared"], "seed": 1},
        "undo_blow": after_blow,
        "count_down": {"sleepers": {"guard": {"hit_points": hit_points, "hp_after": -1, "rounds": 1}}},
        "temporary_damage": {"victims": {"guard": {"total": 3}}},
        "differences": {"ours": {"weapon.name": "club"}, "theirs": {"victim.hp": "3"}},
        "rulesets": {},
        "editor": {},
        "guide": {"ruleset": {"text": OWN["heavy-hand"]}},
        "open_rules": {"text": OWN["heavy-hand"]},
        "try_rules": {"form": call(op="open_rules", text=OWN["heavy-hand"])["form"]},
        "check_rules": {"text": OWN["heavy-hand"]},
        "scenario": {"text": json.dumps(data())},
        "export": {"text": json.dumps(ose_guard(8).data), "system": "ose"},
        "weapons": {"system": mugging["system"], "sheet": mugging["attacker"]},
        "may": world | {"action": "rob", "attacker": mugging["attacker"]},
        "read": mugging,
        "allows": mugging,
        "strike": mugging | {"rolls": rolls},
        "spare": killed | {"scenario": killing["if_spared"], "earlier": killing["writes"], "rolls": rolls},
        "undo": world | {"taken": killing["writes"]["taken"]},
        "wake": world | {"hp_after": 1},
        "move_silently": {"chance": 40, "roll": 7},
        **{request["op"]: request for request in robbery_requests() + roster_requests()},
    }


@pytest.mark.parametrize("python", ["this", "3.14"])
def test_everything_works_on_the_lowest_versions_that_are_allowed(python, request, away, tmp_path):
    python = sys.executable if python == "this" else python_314()
    mug = install(request.getfixturevalue("wheel"), tmp_path, python, lowest_versions())
    hamish, requests = ROOT / "examples/hamish.toml", a_request_of_each_kind()

    assert "Knocked out for 7 rounds" in run(mug, "resolve", hamish, "--rolls", "15,4,7", **away).stdout
    assert "%" in run(mug, "odds", hamish, "--compare", **away).stdout
    assert (
        "As a victim"
        in run(mug, "read", "-", "--system=ose", input=requests["export"]["text"], **away).stdout
    )
    run(mug, "build", **away)
    assert "pyodide/core.zip" in unpack((tmp_path / "dist/mugging.zip").read_bytes())
    with serving(mug=[mug], **away) as served, connect(served.url, proxy=None) as client:
        requests["hello"] = {"token": served.token}
        for op in operations():
            text = json.dumps({"op": op} | requests[op])
            client.send(text)
            reply = json.loads(client.recv())
            assert reply["ok"], reply
            assert reply == json.loads(handle(text))
