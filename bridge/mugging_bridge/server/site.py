"""The built files, served from memory: no request ever names a path on the disk."""

from collections.abc import Mapping
from http import HTTPStatus
from pathlib import PurePosixPath
from urllib.parse import unquote

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

# Not `mimetypes`, which on Windows takes its answers from the registry.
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


def respond(request: Request, files: Mapping[str, bytes]) -> tuple[bytes, bytes]:
    """The head and the body of the response to a plain HTTP request."""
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
    head = Response(status, status.phrase, Headers(headers)).serialize()
    return head, b"" if request.method == "HEAD" else body
