"""The built files, served from memory so that no request can reach the disk."""

from collections.abc import Iterator, Mapping
from http import HTTPStatus
from pathlib import PurePosixPath
from urllib.parse import unquote

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

_CHUNK_BYTES = 256 * 1024

# `mimetypes` is not used, because on Windows it reads the registry, which is often wrong.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
}


def site(built: Mapping[str, bytes]) -> dict[str, bytes]:
    """Give each file of a build its URL path. The offline page's folder is the root."""
    return {f"/{name.removeprefix('table/')}": data for name, data in built.items()}


def path_of(request: Request) -> str:
    """The path that a request asks for, without its query."""
    return unquote(request.path.partition("?")[0])


def respond(request: Request, files: Mapping[str, bytes]) -> Iterator[bytes]:
    """The response to a plain HTTP request: its head, then its body in chunks."""
    path = "/index.html" if path_of(request) == "/" else path_of(request)
    if request.method not in {"GET", "HEAD"}:
        status, suffix, body = HTTPStatus.METHOD_NOT_ALLOWED, ".txt", b"Only GET and HEAD are served.\n"
    elif path in files:
        status, suffix, body = HTTPStatus.OK, PurePosixPath(path).suffix, files[path]
    else:
        status, suffix, body = HTTPStatus.NOT_FOUND, ".txt", b"Not found. The Mugging bridge is at /ws.\n"
    headers = {
        "Allow": "GET, HEAD",
        "Cache-Control": "no-cache",
        "Connection": "close",
        "Content-Length": str(len(body)),
        "Content-Type": _TYPES.get(suffix, "application/octet-stream"),
        "X-Content-Type-Options": "nosniff",
    }
    yield Response(status, status.phrase, Headers(headers)).serialize()
    if request.method != "HEAD":
        for start in range(0, len(body), _CHUNK_BYTES):
            yield body[start : start + _CHUNK_BYTES]
