"""Whatever the zip holds has its licence there, in full. What it holds is read from the engine itself."""

import json
import re

import pytest

from mugging_bridge.build import downloads
from mugging_bridge.build.archive import unpack
from tests.support.paths import ROOT

# A phrase from the start of each licence's terms, and one from their end.
MIT = ("Permission is hereby granted, free of charge", "OTHER DEALINGS IN THE SOFTWARE")
BSD = ("Redistribution and use in source and binary forms", "POSSIBILITY OF SUCH DAMAGE")
APACHE = ("TERMS AND CONDITIONS FOR USE", "END OF TERMS AND CONDITIONS")
MPL = ("Mozilla Public License Version 2.0", "Exhibit B")
PSF = ("PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2", "agrees to be bound by the terms")
ZLIB = ("Permission is granted to anyone to use this software", "may not be removed or altered")
UNICODE = ("Permission is hereby granted, free of charge", "authorization of the copyright holder")

# The libraries that CPython is linked with, by the linker's name for each.
LINKED = {
    "bz2": ("bzip2.txt", "Julian R Seward", *BSD),
    "expat": ("python-incorporated.txt", "Thai Open Source Software Center", *MIT),
    "lzma": ("xz.txt", "liblzma is in the public domain"),
    "m": ("musl.txt", "Rich Felker", *MIT),
    "mpdec": ("python-incorporated.txt", "Stefan Krah", *BSD),
    "sqlite3": ("sqlite.txt", "disclaims copyright"),
    "zstd": ("zstd.txt", "Meta Platforms", *BSD),
}
# The rest of what is in Pyodide, by a name that it leaves in Pyodide's files.
BUILT_IN = {
    "loadPyodide": ("pyodide.txt", *MPL),
    "hiwire_new": ("pyodide.txt", *MPL),
    "StackFrame": ("stacktrace.txt", "Eric Wendelin", *MIT),
    "Py_GetCopyright": ("python.txt", *PSF),
    "mimalloc": ("python-incorporated.txt", "Daan Leijen", *MIT),
    "unicodedata": ("python-incorporated.txt", "Unicode, Inc", *UNICODE),
    "Hacl_": ("hacl.txt", "HACL* Contributors", *MIT),
    "ffi_call": ("libffi.txt", "Anthony Green", *MIT),
    "inflate_copyright": ("zlib.txt", "Mark Adler", *ZLIB),
    "emscripten_stack": ("emscripten.txt", "Emscripten authors", "Joyent", *MIT),
    "emscripten_builtin_malloc": ("dlmalloc.txt", "Doug Lea", "public domain"),
    "MiniLZ4": ("minilz4.txt", "Pierre Curto", *MIT),
    "__cxa_throw": ("llvm.txt", "libc++abi", "LLVM Exceptions", *APACHE),
}
CRATE_TERMS = {"MIT": MIT, "Zlib": ZLIB, "Unicode-3.0": UNICODE, "Unicode-DFS-2016": UNICODE}


@pytest.fixture(scope="module")
def licenses(module_files):
    return {
        name.removeprefix("licenses/"): data.decode()
        for name, data in module_files.items()
        if name.startswith("licenses/")
    }


@pytest.fixture(scope="module")
def stock_library():
    return unpack(downloads.pyodide(print)["python_stdlib.zip"])


def lacking(text, *phrases):
    return [phrase for phrase in phrases if phrase not in " ".join(text.split())]


def test_muggings_own_licence_is_the_repositorys(licenses):
    assert licenses["mugging.txt"].split() == (ROOT / "LICENSE").read_text().split()


def test_the_notice_was_written_for_the_pyodide_that_is_pinned(licenses):
    assert f"Pyodide {downloads.PYODIDE}:" in licenses["NOTICE.txt"], "Follow docs/releasing.md#licences."


def test_the_notice_names_every_file_but_the_wheels_and_none_that_is_missing(licenses):
    named = set(re.findall(r"[\w.-]+\.txt", licenses["NOTICE.txt"]))
    wheels = {
        f"{path.split('.dist-info/')[0]}.txt" for path in downloads.wheels(print) if ".dist-info/" in path
    }

    assert named == licenses.keys() - wheels - {"NOTICE.txt"}


def test_every_library_that_python_is_linked_with_has_its_licence(licenses, stock_library):
    (settings,) = [data.decode() for name, data in stock_library.items() if name.startswith("_sysconfigdata")]
    flags = re.search(r"""['"]MODLIBS['"]:(.*?)['"]MODOBJS['"]:""", settings, re.DOTALL)[1]

    assert {
        by_flag or by_path for by_flag, by_path in re.findall(r"-l(\w+)|lib(\w+)\.a\b", flags)
    } == LINKED.keys()
    for file, *phrases in LINKED.values():
        assert lacking(licenses[file], *phrases) == [], file


@pytest.mark.parametrize("name", BUILT_IN)
def test_what_is_built_into_pyodide_has_its_licence(module_files, licenses, name):
    file, *phrases = BUILT_IN[name]

    assert any(
        name.encode() in data for path, data in module_files.items() if path.startswith("pyodide/pyodide.")
    )
    assert lacking(licenses[file], *phrases) == []


def test_the_standard_library_keeps_the_copyright_lines_that_compiling_leaves_out(licenses, stock_library):
    lines = {line for data in stock_library.values() for line in re.findall(rb"(?m)^#.*Copyright.*", data)}
    kept = licenses["python-modules.txt"]

    assert len(lines) > 20
    assert [line for line in lines if line.decode() not in kept] == []
    assert "VINAY SAJIP DISCLAIMS ALL WARRANTIES" in kept
    assert lacking(licenses["apache-2.0.txt"], *APACHE) == []


def test_every_package_that_is_added_to_the_standard_library_has_its_licence(
    module_files, licenses, stock_library
):
    def packages(files):
        return {re.match(r"[^/.]+", name)[0] for name in files}

    added = packages(unpack(module_files["pyodide/python_stdlib.zip"])) - packages(stock_library)

    assert "pydantic" in added
    for package in added:
        (text,) = [text for name, text in licenses.items() if name.startswith(f"{package}-")]
        assert not lacking(text, *MIT) or not lacking(text, *PSF), package


def test_every_rust_crate_in_pydantic_core_has_its_licence(module_files, licenses):
    (listing,) = [data for path, data in downloads.wheels(print).items() if "/sboms/" in path]
    crates = [each for each in json.loads(listing)["components"] if each["scope"] != "excluded"]
    _, *parts = re.split(r"(?m)^={100}$", licenses["rust-crates.txt"])
    texts = {
        crate_and_license: text
        for heading, text in zip(parts[::2], parts[1::2], strict=True)
        for crate_and_license in re.findall(r"(?m)^(\S+) (\S+?)(?: \(.*\))?: (\S+)$", heading)
    }

    in_binary = re.findall(rb"registry/src/[^/]+/([^/]+)/", module_files["pyodide/pydantic_core.wasm"])
    assert (
        set()
        < {each.decode() for each in in_binary}
        <= {f"{each['name']}-{each['version']}" for each in crates}
    )
    for crate in crates:
        for choice in crate["licenses"][0]["expression"].split(" AND "):
            kind = "MIT" if "MIT" in choice else choice
            assert lacking(texts[crate["name"], crate["version"], kind], *CRATE_TERMS[kind]) == [], crate[
                "name"
            ]


def test_rusts_standard_library_and_the_crates_that_it_uses_have_their_licences(module_files, licenses):
    used = re.findall(rb"/rust/deps/([a-z_-]+)-\d", module_files["pyodide/pydantic_core.wasm"])

    assert lacking(licenses["rust.txt"], "The Rust Project Developers", *MIT, *map(bytes.decode, used)) == []
