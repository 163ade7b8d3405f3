"""Builds the offline page in two forms: one HTML file with the engine inside, and a static site."""

import gzip
import json
import posixpath
import re
from base64 import b64encode
from contextlib import suppress
from fnmatch import fnmatch
from hashlib import sha256
from html import escape
from importlib.resources import files

from mugging.version import __version__
from mugging_bridge.build.archive import Files, read_tree, within
from mugging_bridge.build.cache import Progress, cached, quiet
from mugging_bridge.build.engine import engine_files
from mugging_bridge.build.languages import PREFIX, languages
from mugging_bridge.build.licenses import license_files
from mugging_bridge.build.page_form import form_data
from mugging_bridge.build.scripts import without_docs

PAGE_NAME = "mugging-table.html"
SITE_NAME = "table"
WORKER_NAME = "service-worker.js"

_ENTRY = "offline-page/scripts/main.mjs"
_ENGINE = "offline-page/scripts/base/engine.mjs"
_RELATIVE_IMPORT = re.compile(r'(?:(?<=\bfrom ")|(?<=\bimport\("))\.\.?/[^"]+\.mjs')
_WORKER_BUILD = re.compile(rb"self\.build = (\{.*?\});\n", re.DOTALL)
_SLOT = re.compile(r"\{\{([\w.]+)\}\}")

_SITE_LINKS = """<link rel="manifest" href="manifest.webmanifest">
<link rel="apple-touch-icon" href="icons/icon-192.png">"""

# The page reads each file as soon as the parser has passed it, so what is slowest to start goes first.
_FIRST = (
    "index.json",
    "worker.mjs",
    "pyodide.asm.wasm",
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide-lock.json",
    "core.zip",
    "python_stdlib.zip",
)


def page_files(progress: Progress = quiet) -> Files:
    """`mugging-table.html`, and each file of the site under `table/`."""
    sources, engine = read_tree(files("mugging_module")), engine_files(progress)
    translations = {
        code: {key.removeprefix(PREFIX): text for key, text in each.items()}
        for code, each in languages(sources).items()
    }
    words = translations["en"]
    markup = _markup(sources, translations, license_files(progress))

    def page(links: str, payload: str) -> bytes:
        slots = {key: escape(text) for key, text in words.items()} | markup
        slots |= {"links": links, "payload": payload}
        return _SLOT.sub(lambda slot: slots[slot[1]], sources["offline-page/index.html"].decode()).encode()

    site = within("engine", engine) | within(
        "icons", read_tree(files("mugging_module") / "offline-page" / "icons")
    )
    site |= {"index.html": page(_SITE_LINKS, ""), "manifest.webmanifest": _web_manifest(words)}
    site[WORKER_NAME] = _service_worker(sources["offline-page/service-worker.mjs"], site)
    return {PAGE_NAME: page("", _payload(engine))} | within(SITE_NAME, site)


def is_built_page(data: bytes) -> bool:
    """Whether `data` is a `mugging-table.html`, of this version or another."""
    return b'<script type="application/octet-stream" id="engine/pydantic_core.wasm"' in data


def site_hashes(worker: bytes) -> dict[str, str]:
    """The `integrity` of each file that a site's service worker lists. Empty if it is not one of ours."""
    with suppress(ValueError):
        match (found := _WORKER_BUILD.match(worker)) and json.loads(found[1]):
            case {"files": {"engine/core.zip": _} as hashes}:
                return dict(hashes)
    return {}


def integrity(data: bytes) -> str:
    """The hash of `data` in the form that browsers check."""
    return f"sha256-{b64encode(sha256(data).digest()).decode()}"


def _markup(sources: Files, translations: dict[str, dict[str, str]], licenses: Files) -> dict[str, str]:
    sheets = [
        name for name in sources if name.endswith(".css") and name.startswith(("shared/", "offline-page/"))
    ]
    data = form_data(sources["offline-page/form.toml"].decode()) | {"languages": translations}
    return {
        "version": __version__,
        "icon": _data_url("image/svg+xml", sources["offline-page/icons/icon.svg"]),
        "styles": f"<style>{''.join(sources[name].decode() for name in sheets)}</style>",
        "data": _json_script('type="application/json" id="data"', data),
        "imports": _json_script('type="importmap"', {"imports": _import_map(sources, _ENTRY)}),
        # Import the engine's modules all at once, so that the browser need not find them level by level.
        "start": "".join(f'import "{name}";' for name in _import_map(sources, _ENGINE)),
        "licenses": "".join(
            f"<details><summary>{escape(name)}</summary><pre>{escape(text.decode())}</pre></details>"
            for name, text in licenses.items()
        ),
    }


def _import_map(sources: Files, entry: str) -> dict[str, str]:
    """A data: URL for `entry` and each of its imports. Relative imports fail there, so they become paths."""
    urls: dict[str, str] = {}

    def add(name: str) -> str:
        if name not in urls:
            urls[name] = ""
            source = _RELATIVE_IMPORT.sub(
                lambda found: add(posixpath.normpath(f"{name}/../{found[0]}")),
                without_docs(sources[name]).decode(),
            )
            urls[name] = _data_url("text/javascript", f"{source}//# sourceURL={name}".encode())
        return name

    add(entry)
    return urls


def _payload(engine: Files) -> str:
    return "".join(_embedded(name, engine[name]) for name in dict.fromkeys([*_FIRST, *engine]))


def _embedded(name: str, data: bytes) -> str:
    # Inflating a small file, or the library's compressed zips, would delay the start and save little.
    encoding = "identity" if fnmatch(name, "python_*.zip") or len(data) < 20_000 else "gzip"
    packed = (
        data if encoding == "identity" else cached("gzip", {name: data}, lambda: gzip.compress(data, mtime=0))
    )
    attributes = f'type="application/octet-stream" id="engine/{name}" data-encoding="{encoding}"'
    return f"<script {attributes}>{b64encode(packed).decode()}</script><template></template>\n"


def _web_manifest(words: dict[str, str]) -> bytes:
    manifest = {
        "name": words["page.title"],
        "short_name": words["page.name"],
        "description": words["page.tagline"],
        "lang": words["page.language"],
        "start_url": "index.html",
        "display": "standalone",
        "background_color": "#1d2230",
        "theme_color": "#1d2230",
        "icons": [
            {"src": f"icons/icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png", "purpose": use}
            for side in (192, 512)
            for use in ("any", "maskable")
        ],
    }
    return json.dumps(manifest, indent=2).encode()


def _service_worker(source: bytes, site: Files) -> bytes:
    """The worker, headed by the site's hashes, so that browsers reinstall it when any file changes."""
    hashes = {name: integrity(data) for name, data in site.items()}
    build = {"id": sha256(json.dumps(hashes).encode()).hexdigest()[:16], "files": hashes}
    return f"self.build = {json.dumps(build, indent=2)};\n\n".encode() + source


def _json_script(attributes: str, value: object) -> str:
    text = json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")
    return f"<script {attributes}>{text}</script>"


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"
