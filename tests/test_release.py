"""The release workflow's steps, run in a copy of the checkout with a mock `gh`."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from mugging_bridge.build.archive import unpack
from tests.support.paths import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the mock gh is a script with a #! line")

# This loader keeps `on` as text.
WORKFLOW = yaml.load((ROOT / ".github/workflows/release.yml").read_text(), yaml.BaseLoader)
JOBS = WORKFLOW["jobs"]
REPOSITORY = "https://git.example/kerry/mugs"
WHEEL = "mugging-1.10.0-py3-none-any.whl"
FOUR_FILES = {"mugging.zip", "module.json", "mugging-table.html", WHEEL}
CHANGELOG = """# Changelog

## 1.10.0

### New

- Saps × 2: see [the rules](docs/rules.md#saps) and [a table](https://tables.example/saps).

## 1.9.0

- Clubs.

## 1.8.0
"""


class Checkout:
    """A copy of the scripts and the core at some version, and the GitHub that it publishes to."""

    def __init__(self, folder):
        self.root, self.store = folder / "checkout", folder / "github.json"
        self.built = self.root / "dist/release"
        self.copy("scripts", "core")
        (self.root / "CHANGELOG.md").write_text(CHANGELOG, encoding="utf-8")
        self.store.write_text(
            json.dumps({"repository": "git.example/kerry/mugs", "releases": {}, "latest": None})
        )
        gh = folder / "bin/gh"
        gh.parent.mkdir()
        gh.write_text(
            f'#!/bin/sh\nexec {shlex.join([sys.executable, str(ROOT / "tests/support/mock_gh.py")])} "$@"\n'
        )
        gh.chmod(0o755)
        self.env = {
            name: value for name, value in os.environ.items() if not name.startswith(("GH_", "GITHUB_"))
        }
        self.env |= {
            "PATH": f"{gh.parent}{os.pathsep}{os.environ['PATH']}",
            "MOCK_GH": str(self.store),
            "GITHUB_SERVER_URL": "https://git.example",
            "GITHUB_REPOSITORY": "kerry/mugs",
            "PYTHONDONTWRITEBYTECODE": "1",  # A version may change twice in a second.
        }
        self.tag("1.10.0")

    def copy(self, *names):
        """Bytecode is copied too, to save each step from compiling, but not that of the version."""
        for name in names:
            if (ROOT / name).is_dir():
                shutil.copytree(ROOT / name, self.root / name, ignore=shutil.ignore_patterns("version.*.pyc"))
            else:
                shutil.copy(ROOT / name, self.root)

    def tag(self, version):
        source = (ROOT / "core/mugging/version.py").read_text()
        first, _, last = source.partition("__version__ = ")
        (self.root / "core/mugging/version.py").write_text(
            f'{first}__version__ = "{version}"\n' + last.partition("\n")[2]
        )
        self.version, self.env["GITHUB_REF_NAME"] = version, f"v{version}"

    def run(self, step, **env):
        """Run a step with this Python, which saves setting up another."""
        env = self.env | {"PYTHONPATH": str(self.root / "core"), "GH_TOKEN": "mock"} | env
        command = [sys.executable, self.root / "scripts/release_steps.py", step]
        done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8")
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def put_files(self, contents="built"):
        """Leave small files where a build would leave its own."""
        self.built.mkdir(parents=True, exist_ok=True)
        for name in ("mugging.zip", "mugging-table.html", f"mugging-{self.version}-py3-none-any.whl"):
            (self.built / name).write_text(contents)
        download = f"{REPOSITORY}/releases/download/v{self.version}/mugging.zip"
        (self.built / "module.json").write_text(json.dumps({"download": download}))

    def publish(self, version="1.10.0", contents="built", **env):
        self.tag(version)
        self.put_files(contents)
        return self.run("publish", **env)

    @property
    def github(self):
        return json.loads(self.store.read_text())


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


@pytest.mark.slow
def test_the_workflows_steps_publish_four_files_with_the_repositorys_addresses(checkout, dist):
    checkout.copy("bridge", "foundry-module", "pyproject.toml", "MANIFEST.in", "README.md", "LICENSE")

    for step in (step for job in JOBS.values() for step in job["steps"]):
        if step.get("run") not in (None, ".ci/run"):
            env = checkout.env | step.get("env", {})
            subprocess.run(step["run"], shell=True, cwd=checkout.root, env=env, check=True)

    assert checkout.github["latest"] == "v1.10.0"
    assert checkout.github["releases"]["v1.10.0"]["assets"].keys() == FOUR_FILES
    loose = (checkout.built / "module.json").read_bytes()
    assert unpack((checkout.built / "mugging.zip").read_bytes())["module.json"] == loose
    manifest = json.loads(loose)
    assert manifest["version"] == "1.10.0"
    assert {key: value for key, value in manifest.items() if "://" in str(value)} == {
        "url": REPOSITORY,
        "manifest": f"{REPOSITORY}/releases/latest/download/module.json",
        "download": f"{REPOSITORY}/releases/download/v1.10.0/mugging.zip",
        "readme": f"{REPOSITORY}/blob/v1.10.0/README.md",
        "changelog": f"{REPOSITORY}/blob/v1.10.0/CHANGELOG.md",
        "license": f"{REPOSITORY}/blob/v1.10.0/LICENSE",
        "bugs": f"{REPOSITORY}/issues",
    }
    assert "mugging_bridge/build/notices/musl.txt" in unpack((checkout.built / WHEEL).read_bytes())


def test_only_a_job_that_waits_for_every_check_can_write_to_the_repository():
    (writer,) = [job for job in JOBS.values() if "write" in job["permissions"].values()]

    assert ".ci/run" in [step.get("run") for step in JOBS[writer["needs"]]["steps"]]


def test_the_checks_also_run_on_a_branch_and_by_hand_where_nothing_needs_a_tag():
    assert ("workflow_dispatch" in WORKFLOW["on"], WORKFLOW["on"]["push"]["branches"]) == (True, ["**"])
    without_a_tag = [
        step["run"]
        for job in JOBS.values()
        for step in job["steps"]
        if "run" in step and "github.ref_type == 'tag'" not in (job.get("if"), step.get("if"))
    ]
    assert without_a_tag == [".ci/run"]


def test_every_tool_of_the_checks_is_pinned():
    lines = (ROOT / "scripts/constraints.txt").read_text().splitlines()
    pinned = {canonicalize_name(line.partition("==")[0]) for line in lines if "==" in line}
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]["dev"]
    versions = json.loads((ROOT / "package.json").read_text())["devDependencies"]

    assert {canonicalize_name(Requirement(tool).name) for tool in tools} - pinned == set()
    assert [name for name, version in versions.items() if not version[0].isdigit()] == []


def test_a_tag_that_agrees_with_the_version_and_the_changelog_passes(checkout):
    assert checkout.run("check").returncode == 0


@pytest.mark.parametrize(
    ("version", "tag", "advice"),
    [
        ("1.10.0", "v1.9.0", "version.py says 1.10.0"),
        ("1.10.0", "v1.10.0rc1", "version.py says 1.10.0"),
        ("1.10.0", "main", "not a version tag"),
        ("1.10.0-rc.1", "v1.10.0-rc.1", "not a version tag"),
        ("1.11.0", "v1.11.0", "nothing under '## 1.11.0'"),
        ("1.8.0", "v1.8.0", "nothing under '## 1.8.0'"),
    ],
)
def test_a_tag_that_disagrees_is_refused_with_what_to_change(checkout, version, tag, advice):
    checkout.tag(version)

    done = checkout.run("check", GITHUB_REF_NAME=tag)

    assert done.returncode == 1
    assert advice in done.stderr


@pytest.mark.parametrize("name", ["GITHUB_SERVER_URL", "GITHUB_REPOSITORY", "GITHUB_REF_NAME"])
def test_with_no_repository_or_tag_nothing_is_built_and_no_address_is_invented(checkout, name):
    del checkout.env[name]

    assert f"{name} is not set" in checkout.run("build").stderr
    assert not checkout.built.exists()


def test_the_notes_give_the_manifest_url_and_this_versions_changes_with_links_that_work(checkout):
    checkout.publish()

    notes = checkout.github["releases"]["v1.10.0"]["notes"]
    assert f"\n{REPOSITORY}/releases/latest/download/module.json\n" in notes
    assert notes.endswith(
        f"### New\n\n- Saps × 2: see [the rules]({REPOSITORY}/blob/v1.10.0/docs/rules.md#saps) "
        "and [a table](https://tables.example/saps).\n"
    )


def test_foundry_is_offered_the_highest_version_whatever_order_they_are_published_in(checkout):
    assert [checkout.publish(version).returncode for version in ("1.10.0", "1.9.0")] == [0, 0]

    assert not checkout.github["releases"]["v1.9.0"]["isDraft"]
    assert checkout.github["latest"] == "v1.10.0"


def test_a_prerelease_is_installed_from_its_own_address_and_only_the_final_one_is_an_update(checkout):
    checkout.publish("1.9.0")
    checkout.publish("1.10.0rc1")

    trial = checkout.github["releases"]["v1.10.0rc1"]
    assert (trial["isDraft"], trial["isPrerelease"], checkout.github["latest"]) == (False, True, "v1.9.0")
    assert f"{REPOSITORY}/releases/download/v1.10.0rc1/module.json" in trial["notes"]
    checkout.publish("1.10.0")
    assert checkout.github["latest"] == "v1.10.0"


@pytest.mark.parametrize("actions", ["list", "create", "create upload", "edit"])
def test_a_run_that_fails_publishes_nothing_and_the_next_run_finishes_it(checkout, actions):
    for action in actions.split():
        failed = checkout.publish(contents="first", MOCK_GH_FAILS=action)

        assert (failed.returncode, "HTTP 502" in failed.stderr) == (1, True)
        assert all(release["isDraft"] for release in checkout.github["releases"].values())

    assert checkout.publish(contents="second").returncode == 0
    release = checkout.github["releases"]["v1.10.0"]
    assert (release["isDraft"], release["assets"].keys()) == (False, FOUR_FILES)
    assert release["assets"]["mugging.zip"] == len("second")


def test_a_draft_that_github_cannot_find_at_first_is_still_published(checkout):
    done = checkout.publish(MOCK_GH_UNSEEN="2")

    assert (done.returncode, done.stderr.count("release not found")) == (0, 2)
    release = checkout.github["releases"]["v1.10.0"]
    assert (release["isDraft"], release["assets"].keys()) == (False, FOUR_FILES)


def test_running_a_published_tag_again_changes_nothing(checkout):
    checkout.publish()
    before = checkout.github

    again = checkout.publish(contents="something else")

    assert (again.returncode, checkout.github) == (0, before)
    assert "already published" in again.stdout


def test_a_release_that_was_published_by_hand_gets_the_files_that_it_lacks(checkout):
    by_hand = {"isDraft": False, "isPrerelease": False, "notes": "Mine", "assets": {WHEEL: 1}}
    checkout.store.write_text(json.dumps(checkout.github | {"releases": {"v1.10.0": by_hand}}))

    checkout.publish()

    release = checkout.github["releases"]["v1.10.0"]
    assert (release["assets"].keys(), release["assets"][WHEEL], release["notes"]) == (FOUR_FILES, 1, "Mine")


def test_an_unfinished_build_or_one_for_another_repository_is_not_published(checkout):
    checkout.put_files()
    elsewhere = checkout.run("publish", GITHUB_REPOSITORY="noah/mugs")
    (checkout.built / WHEEL).unlink()
    unfinished = checkout.run("publish")

    assert "Run `scripts/release build`" in elsewhere.stderr
    assert "Run `scripts/release build`" in unfinished.stderr
    assert checkout.github["releases"] == {}


def test_publishing_without_gh_says_to_install_it(checkout):
    assert "needs GitHub's command line" in checkout.publish(PATH=str(checkout.root)).stderr
