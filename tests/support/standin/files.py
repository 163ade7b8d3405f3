"""The web server: the game page, the client library and the module's files."""

import json
import re
import zipfile
import zlib
from functools import cache
from http import HTTPStatus
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Response

from tests.support.paths import ROOT

CLIENT = Path(__file__).parent / "client"
NODE_MODULES = ROOT / "node_modules"
FOLDERS = {
    "standin": CLIENT,
    "handlebars": NODE_MODULES / "handlebars/dist",
    "fontawesome": NODE_MODULES / "@fortawesome/fontawesome-free",
}
# `.wasm` is left out on purpose: a host may not know it.
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
}
PAGE_FILES = (*TYPES, ".hbs", ".woff2")
BLANK = "/blank"  # an empty page, from which the harness reaches a browser's storage
PICTURES = (".svg", ".png", ".webp", ".jpg")


@cache
def _unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _with_imports_tracked(script):
    """The one change to the built files, so that `World.settle` can wait for code that is loaded late."""
    return re.sub(rb"\bimport\(", b"globalThis.trackImport((path) => import(path))(", script)


def _portrait(path):
    hue = zlib.crc32(path.encode()) % 360
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" width="512" height="512">'
        f'<rect width="100" height="100" fill="hsl({hue} 30% 28%)"/><g fill="hsl({hue} 40% 76%)">'
        '<circle cx="50" cy="38" r="19"/><ellipse cx="50" cy="96" rx="36" ry="34"/></g></svg>'
    ).encode()


def _response(status, body=b"", suffix="", *, cached=False, **headers):
    fields = {
        "Content-Type": TYPES.get(suffix, "application/octet-stream"),
        "Content-Length": str(len(body)),
        "Cache-Control": "max-age=86400, immutable" if cached else "no-store",
        "Connection": "close",
        **headers,
    }
    return Response(status.value, status.phrase, Headers(fields), body)


class Files:
    """Answers HTTP requests. Any picture outside the module is a generated portrait.

    With `cached`, a browser may keep the page's scripts, styles and templates. That makes a reload, and so
    `World.rewind`, more than twice as quick.
    """

    def __init__(self, module_zip, prefix, *, cached):
        self._cached = cached
        self.module = _unzipped(Path(module_zip))
        self.manifest = json.loads(self.module["module.json"])
        self.root = f"/{prefix}/" if prefix else "/"
        self.module_root = f"modules/{self.manifest['id']}/"
        self.cdn = None  # the URL of the module's folder, when that is on a second origin
        self.missing = set()  # patterns of the module's files that are answered with 404

    def answer(self, _connection, request):
        """A response from the game's origin, or None for the websocket."""
        path = unquote(urlsplit(request.path).path)
        if path == BLANK:
            return self._found(b"<!doctype html><link rel=icon href=data:,>", ".html")
        if not path.startswith(self.root):
            return _response(HTTPStatus.NOT_FOUND)
        path = path.removeprefix(self.root)
        folder, _, name = path.partition("/")
        suffix = PurePosixPath(path).suffix
        if path == "socket":
            return None
        if path == "game":
            return self._found((CLIENT / "game.html").read_bytes(), ".html")
        if path.startswith(self.module_root):
            name = path.removeprefix(self.module_root)
            return (
                _response(HTTPStatus.FOUND, Location=self.cdn + name) if self.cdn else self._module_file(name)
            )
        if folder in FOLDERS and ".." not in name and (file := FOLDERS[folder] / name.lstrip("/")).is_file():
            return self._found(file.read_bytes(), suffix)
        if suffix in PICTURES:
            return self._found(_portrait(path), ".svg")
        return _response(HTTPStatus.NOT_FOUND)

    def answer_as_cdn(self, _connection, request):
        """A response from the second origin."""
        response = self._module_file(unquote(urlsplit(request.path).path).partition(self.module_root)[2])
        response.headers["Access-Control-Allow-Origin"] = "*"
        return response

    def _module_file(self, name):
        path = PurePosixPath(name)
        if name not in self.module or any(path.match(pattern) for pattern in self.missing):
            return _response(HTTPStatus.NOT_FOUND)
        body = self.module[name]
        is_page_script = path.suffix == ".mjs" and path.name != "worker.mjs" and path.parts[0] != "pyodide"
        return self._found(_with_imports_tracked(body) if is_page_script else body, path.suffix)

    def _found(self, body, suffix):
        return _response(HTTPStatus.OK, body, suffix, cached=self._cached and suffix in PAGE_FILES)
