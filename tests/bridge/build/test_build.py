import json
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from mugging.foundry.manifest import manifest_flags
from mugging.messages import catalogue
from mugging.version import __version__
from mugging_bridge.build import downloads, engine
from mugging_bridge.build.archive import read_tree, unpack
from mugging_bridge.build.cache import cached
from mugging_bridge.build.install import install
from mugging_bridge.build.module import manifest_bytes
from mugging_bridge.build.output import build
from mugging_bridge.errors import BuildError
from tests.support.languages import WORDS
from tests.support.paths import ROOT


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MUG_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def fake_tools(tmp_path, monkeypatch, empty_cache):
    """Leaves on the PATH only the programs given, each as a line of Python."""
    if sys.platform == "win32":
        pytest.skip("the fakes are scripts with a #! line")
    monkeypatch.setenv("PATH", str(tmp_path))

    def put(**programs):
        for name, line in programs.items():
            (tmp_path / name).write_text(f"#!{sys.executable}\n{line}\n")
            (tmp_path / name).chmod(0o755)

    return put


@pytest.fixture
def foundry(tmp_path, dist):
    (tmp_path / "Data/modules").mkdir(parents=True)
    return tmp_path


def test_the_manifest_has_the_version_and_flags_and_invents_no_address(dist, module_files):
    manifest = json.loads(module_files["module.json"])

    assert (dist / "module.json").read_bytes() == module_files["module.json"]
    assert (manifest["id"], manifest["version"]) == ("mugging", __version__)
    assert manifest["flags"]["mugging"] == json.loads(json.dumps(manifest_flags()))
    assert b"://" not in module_files["module.json"]


def test_the_zip_holds_what_the_manifest_names_and_no_python_source(module_files):
    manifest = json.loads(module_files["module.json"])
    styles = [style["src"] if isinstance(style, dict) else style for style in manifest["styles"]]
    inner = [*unpack(module_files["pyodide/core.zip"]), *unpack(module_files["pyodide/python_stdlib.zip"])]

    assert {
        *manifest["esmodules"],
        *styles,
        *(each["path"] for each in manifest["languages"]),
    } <= module_files.keys()
    assert not [
        name for name in [*module_files, *inner] if name.endswith((".py", ".d.ts")) or "__pycache__" in name
    ]
    assert not [name for name in module_files if name.startswith("offline-page/")]


def test_no_standard_module_is_left_out_for_an_error_path_to_miss(module_files):
    stock = unpack(downloads.pyodide(print)["python_stdlib.zip"])

    shipped = unpack(module_files["pyodide/python_stdlib.zip"]) | unpack(
        module_files["pyodide/python_rest.zip"]
    )

    assert {f"{name}c" for name in stock if name.endswith(".py")} <= shipped.keys()


def test_the_zip_is_at_most_11_megabytes(dist):
    assert (dist / "mugging.zip").stat().st_size <= 11_000_000


def test_the_cores_messages_can_be_translated_with_the_modules_own(module_files):
    english = json.loads(module_files["lang/en.json"])

    assert {key: english[f"MUGGING.{key}"] for key in catalogue()} == catalogue()


@pytest.mark.parametrize("code", WORDS)
def test_foundry_loads_every_message_but_those_of_the_offline_page(module_files, code):
    def flat(tree, prefix=""):
        for key, inner in tree.items():
            yield from flat(inner, f"{prefix}{key}.") if isinstance(inner, dict) else [(prefix + key, inner)]

    paths = {each["lang"]: each["path"] for each in json.loads(module_files["module.json"])["languages"]}
    wanted = {key: text for key, text in WORDS[code].items() if not key.startswith("page.")}

    assert dict(flat(json.loads(module_files[paths[code]])["MUGGING"])) == wanted


def test_scripts_lose_their_jsdoc_and_every_line_of_code_keeps_its_number(module_files):
    source = (ROOT / "foundry-module/scripts/foundry/words.mjs").read_text(encoding="utf-8").splitlines()

    code = ["" if line.lstrip().startswith(("/**", "*")) else line for line in source]
    assert module_files["scripts/foundry/words.mjs"].decode().splitlines() == code != source


def test_a_base_url_gives_the_two_addresses_that_foundry_installs_from(tmp_path, dist):
    build(tmp_path, base_url="https://files.example/mugging/")

    manifest = json.loads((tmp_path / "module.json").read_bytes())
    assert manifest["manifest"] == "https://files.example/mugging/module.json"
    assert manifest["download"] == "https://files.example/mugging/mugging.zip"


@pytest.mark.parametrize(
    "url", ["", "files.example", "ftp://files.example", "https://a.example/?b", "http://["]
)
def test_a_base_url_that_foundry_could_not_use_is_refused(tmp_path, url):
    with pytest.raises(BuildError, match="base URL"):
        build(tmp_path / "out", base_url=url)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["module.json", "module.json/", "Mugging.ZIP", "index.html", "m.tar.gz "])
def test_a_base_url_that_ends_in_a_file_name_is_refused_and_its_folder_is_suggested(tmp_path, name):
    with pytest.raises(BuildError, match=r"ends in the file name .*: https://files\.example/mods( \(.*\))?$"):
        build(tmp_path / "out", base_url=f"https://files.example/mods/{name}")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("path", ["", "/v0.2.0", "/mugging-0.3.0rc1", "/1.x", "/a.b/mods", "/my.bucket/"])
def test_a_folder_with_a_dot_in_its_address_is_not_taken_for_a_file(path):
    manifest = json.loads(manifest_bytes(f"https://files.example{path}"))

    assert manifest["download"] == f"https://files.example{path.rstrip('/')}/mugging.zip"


def test_a_second_build_does_no_slow_step_needs_no_tools_and_gives_the_same_bytes(
    dist, tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", str(tmp_path))
    steps = []

    build(tmp_path, progress=steps.append)

    assert steps == []
    assert read_tree(tmp_path) == read_tree(dist)


def test_an_edit_to_the_core_recompiles_only_the_core(dist, monkeypatch):
    edit = {"mugging/edited.py": f"MARK = {os.urandom(8)!r}".encode()}
    monkeypatch.setattr(engine, "read_tree", lambda *arguments: read_tree(*arguments) | edit)
    steps = []

    files = engine.engine_files(steps.append)

    assert steps == ["Compiling the rules"]
    assert "mugging/edited.pyc" in unpack(files["core.zip"])


def test_builds_that_race_for_one_cache_entry_all_succeed(empty_cache):
    together = threading.Barrier(8, timeout=60)

    def make():
        together.wait()
        return b"layer" * 500_000

    with ThreadPoolExecutor(8) as pool:
        results = set(pool.map(lambda _: cached("racing", {"a": b"1"}, make), range(8)))

    assert results == {cached("racing", {"a": b"1"}, pytest.fail)} == {b"layer" * 500_000}
    assert len(list(empty_cache.iterdir())) == 1


def test_a_damaged_cache_entry_is_made_again(empty_cache):
    cached("layer", {}, lambda: b"whole")
    (entry,) = empty_cache.iterdir()
    entry.write_bytes(entry.read_bytes()[:-1])

    assert cached("layer", {}, lambda: b"whole") == b"whole"


@pytest.mark.parametrize(
    ("programs", "words"),
    [
        ({}, r"needs Node\.js.*nodejs\.org.*--bridge-only"),
        ({"node": "print('v22.0.0')"}, "needs npm"),
        ({"node": "print('v18.1.0')", "npm": ""}, r"v18\.1\.0 is too old"),
        (
            {"node": "print('v22.0.0')", "npm": "exit('no network')"},
            "Downloading Pyodide .* failed: no network",
        ),
        ({"node": "print('v22.0.0')", "npm": f"open('pyodide-{downloads.PYODIDE}.tgz', 'w')"}, "pinned hash"),
    ],
)
def test_a_missing_or_failing_tool_is_explained(fake_tools, empty_cache, tmp_path, programs, words):
    fake_tools(**programs)

    with pytest.raises(BuildError, match=words):
        build(tmp_path / "out")
    assert not empty_cache.exists()


@pytest.mark.parametrize("given", [".", "Data", "Data/modules"])
def test_installing_replaces_an_older_build_and_touches_nothing_else(foundry, module_files, given):
    (foundry / "Data/modules/other").mkdir()
    install(foundry, base_url="https://files.example")

    target = install(foundry / given)

    assert target == foundry / "Data/modules/mugging"
    assert read_tree(target) == module_files
    assert sorted(path.name for path in target.parent.iterdir()) == ["mugging", "other"]


def test_installing_into_what_is_not_foundrys_folder_writes_nothing(tmp_path):
    with pytest.raises(BuildError, match="not a Foundry data folder"):
        install(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_installing_leaves_a_working_copy_in_the_modules_place_alone(foundry):
    mine = foundry / "Data/modules/mugging/module.json"
    mine.parent.mkdir()
    mine.write_text('{"id": "mugging"}')

    with pytest.raises(BuildError, match="left alone"):
        install(foundry)
    assert list(mine.parent.iterdir()) == [mine]


def test_an_install_that_fails_at_the_last_step_keeps_the_old_build(foundry, monkeypatch):
    target = install(foundry)
    before, rename = read_tree(target), type(target).rename

    def refuse_new(path, destination):
        if path.name == "new":
            raise PermissionError
        return rename(path, destination)

    monkeypatch.setattr(type(target), "rename", refuse_new)

    with pytest.raises(PermissionError):
        install(foundry, base_url="https://files.example")
    assert read_tree(target) == before
    assert list(target.parent.iterdir()) == [target]
