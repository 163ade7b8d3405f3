"""A build touches only what a build made: in an installed module, under `--out`, and in the cache."""

import json
import os
import shutil
import sys

import pytest
from click.testing import CliRunner

from mugging_bridge.build import cache, downloads, module, offline_page
from mugging_bridge.build.archive import read_tree, unpack
from mugging_bridge.build.install import install
from mugging_bridge.build.output import build
from mugging_bridge.cli import main
from mugging_bridge.errors import BuildError
from tests.support.paths import RELEASED

RELEASED_ZIP = (RELEASED / "part-of-module-0.1.0.zip").read_bytes()
FRENCH = {"lang": "fr", "name": "Français", "path": "lang/fr.json"}
LONG_AGO = (0, 0)

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets few users make links")


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def edit_manifest(folder, **changes):
    manifest = json.loads((folder / "module.json").read_bytes())
    (folder / "module.json").write_text(json.dumps(manifest | changes))


@pytest.fixture(params=["this version", "0.1.0", "0.1.0 from a Windows checkout"])
def installed(request, tmp_path, module_files):
    """A module as unzipped by hand or by Foundry."""
    files = module_files if request.param == "this version" else unpack(RELEASED_ZIP)
    if "Windows" in request.param:
        files = {name: data.replace(b"\n", b"\r\n") for name, data in files.items()}
    put(tmp_path / "Data/modules/mugging", files)
    return tmp_path / "Data/modules/mugging"


def test_an_upgrade_keeps_a_translation_and_all_else_that_the_user_added(installed, tmp_path, module_files):
    added = {"lang/fr.json": b'{"MUGGING.mug": "Assommer"}', "notes/house rules.txt": b"No ogres."}
    put(installed, added | {".hidden": b"mine"})
    languages = [*json.loads(module_files["module.json"])["languages"], FRENCH]
    edit_manifest(installed, languages=languages)

    install(tmp_path)
    install(tmp_path)

    after = read_tree(installed)
    assert json.loads(after["module.json"]) == json.loads(module_files["module.json"]) | {
        "languages": languages
    }
    assert after | {"module.json": module_files["module.json"]} == module_files | added
    assert (installed / ".hidden").read_bytes() == b"mine"


def test_a_translation_of_the_users_is_not_replaced_by_one_that_is_now_shipped(installed, tmp_path):
    put(installed, {"lang/de.json": b'{"MUGGING.mug": "Ausrauben"}'})
    before = read_tree(installed)

    with pytest.raises(BuildError, match=r": lang/de\.json\. Move"):
        install(tmp_path)
    assert read_tree(installed) == before


def test_an_upgrade_names_the_files_that_the_user_edited_and_changes_nothing(installed, tmp_path):
    put(installed, {"lang/en.json": b'{"MUGGING.mug": "Cosh"}', "scripts/mugging.mjs": b"// mine"})
    edit_manifest(installed, styles=["mine.css"])
    before = read_tree(installed)

    with pytest.raises(BuildError, match=r": lang/en\.json, module\.json, scripts/mugging\.mjs\. Move"):
        install(tmp_path)
    assert read_tree(installed) == before
    assert list(installed.parent.iterdir()) == [installed]


@needs_links
def test_an_upgrade_never_writes_through_a_link(installed, tmp_path):
    shutil.move(installed / "templates", tmp_path / "mine")
    (installed / "templates").symlink_to(tmp_path / "mine")
    before = read_tree(tmp_path / "mine")

    with pytest.raises(BuildError, match=r": templates\. Move"):
        install(tmp_path)
    assert read_tree(tmp_path / "mine") == before


def test_an_upgrade_removes_an_older_builds_files_unless_they_were_edited(
    tmp_path, module_files, monkeypatch
):
    (tmp_path / "Data/modules").mkdir(parents=True)
    gone = dict.fromkeys(["scripts/gone.mjs", "styles/gone.css", "lang/first/de.json"], b"old")
    older = module._sources() | gone | {"lang/en.json": b"{}"}
    with monkeypatch.context() as patch:
        patch.setattr(module, "_sources", lambda: older)
        target = install(tmp_path, base_url="https://files.example")
    put(target, {"styles/gone.css": b"mine now"})

    install(tmp_path)

    assert read_tree(target) == module_files | {"styles/gone.css": b"mine now"}
    assert not (target / "lang/first").exists()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("module.json", b'{"id": "another-module"}'),
        ("module.json", b'{"id": "mugging"}'),
        ("module.json/inside", b"a folder"),
        ("mugging.zip", b"no zip"),
        ("mugging-table.html", b"<p>My own page"),
        ("table/index.html", b"<p>My own site"),
        ("table/service-worker.js", b'self.build = {"files": {"index.html": ""}};\n'),
        ("table", b"a file"),
    ],
)
def test_out_names_another_projects_file_and_writes_nothing(tmp_path, dist, name, data):
    put(tmp_path, {name: data})

    with pytest.raises(BuildError, match=rf"left alone.*: {name.removesuffix('/inside')}\. Move"):
        build(tmp_path)
    assert read_tree(tmp_path) == {name: data}


def test_out_replaces_an_older_build_and_keeps_what_was_added(tmp_path, dist, monkeypatch):
    older = offline_page.engine_files() | {"gone.mjs": b"old", "worker.mjs": b"old"}
    with monkeypatch.context() as patch:
        patch.setattr(offline_page, "engine_files", lambda _: older)
        build(tmp_path, base_url="https://files.example")
    added = {"README.txt": b"mine", "table/CNAME": b"table.example"}
    put(tmp_path, added)

    build(tmp_path)

    assert read_tree(tmp_path) == read_tree(dist) | added


def test_out_replaces_what_the_first_release_wrote(tmp_path, dist):
    worker = b"""self.build = {
  "id": "99ea24a58be05a4c",
  "files": {
    "engine/core.zip": "sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0="
  }
};

const worker = self;"""
    page = b'<script type="application/octet-stream" id="engine/pydantic_core.wasm" data-encoding="gzip">'
    put(tmp_path, {"mugging.zip": RELEASED_ZIP, "module.json": unpack(RELEASED_ZIP)["module.json"]})
    put(tmp_path, {"mugging-table.html": page, "table/service-worker.js": worker})
    put(tmp_path, {"table/engine/core.zip": b"abc"})

    build(tmp_path)

    assert read_tree(tmp_path) == read_tree(dist)


def test_out_names_built_files_that_were_edited(tmp_path, dist):
    put(tmp_path, read_tree(dist) | {"table/icons/icon.svg": b"<svg>mine</svg>"})
    edit_manifest(tmp_path, url="https://files.example")

    with pytest.raises(BuildError, match=r": module\.json, table/icons/icon\.svg\. Move"):
        build(tmp_path)


@pytest.mark.parametrize("foreign", ["out/module.json", "Data/modules/mugging/module.json"])
def test_a_refusal_of_either_folder_leaves_both_as_they_were(tmp_path, dist, foreign):
    (tmp_path / "Data/modules").mkdir(parents=True)
    put(tmp_path, {foreign: b"{}"})

    result = CliRunner().invoke(main, ["build", f"--out={tmp_path / 'out'}", f"--foundry-data={tmp_path}"])

    assert (result.exit_code, "module.json" in result.stderr) == (1, True)
    assert read_tree(tmp_path) == {foreign: b"{}"}


def test_the_cache_forgets_only_its_own_long_unused_entries(tmp_path, monkeypatch):
    monkeypatch.setenv("MUG_CACHE_DIR", str(tmp_path))
    cache.cached("old", {}, bytes)
    (old,) = tmp_path.iterdir()
    foreign = {
        "notes.txt": b"",
        "map.layer": b"",
        f"map-{'0' * 32}.layer": b"",
        "kept.layer": old.read_bytes(),
    }
    put(tmp_path, foreign)
    for path in tmp_path.iterdir():
        os.utime(path, LONG_AGO)
    cache.cached("recent", {}, lambda: b"recent")

    cache.forget_unused()

    assert read_tree(tmp_path).items() > foreign.items()
    assert not old.exists()
    assert cache.cached("recent", {}, pytest.fail) == b"recent"


def test_after_a_long_pause_a_build_keeps_all_that_it_needs_offline(tmp_path, dist, monkeypatch):
    downloads.pyodide(cache.quiet)
    own = tmp_path / "cache"
    own.mkdir()
    for entry in cache._folder().glob("*.layer"):
        if not entry.name.startswith("zipped-runtime"):  # So that the build adds an entry on its way.
            shutil.copy(entry, own)
    monkeypatch.setenv("MUG_CACHE_DIR", str(own))
    cache.cached("unused", {}, bytes)
    for entry in own.iterdir():
        os.utime(entry, LONG_AGO)
    monkeypatch.setenv("PATH", str(tmp_path))
    steps = []

    build(tmp_path / "out", progress=steps.append)
    downloads.pyodide(steps.append)
    downloads.wheels(steps.append)

    assert steps == ["Compressing the runtime"]
    assert list(own.glob("unused-*")) == []
