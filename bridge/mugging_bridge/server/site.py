"""The built files, served from memory so that no request can reach the disk."""

from collections.abc import Iterator, Mapping
from http import HTTPStatus
from mimetypes import MimeTypes
from urllib.parse import unquote

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

_CHUNK_BYTES = 256 * 1024
_ANY_BYTES = "application/octet-stream"

_TYPES = MimeTypes()  # Unlike the module's own list, this ignores Windows' registry, which is often wrong.
_TYPES.add_type("text/javascript", ".js")
_TYPES.add_type("text/javascript", ".mjs")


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
        status, kind, body = HTTPStatus.METHOD_NOT_ALLOWED, "text/plain", b"Only GET and HEAD are served.\n"
    elif path in files:
        status, kind, body = HTTPStatus.OK, _TYPES.guess_type(path)[0] or _ANY_BYTES, files[path]
    else:
        status, kind, body = HTTPStatus.NOT_FOUND, "text/plain", b"Not found. The Mugging bridge is at /ws.\n"
    headers = {
        "Allow": "GET, HEAD",
        "Cache-Control": "no-cache",
        "Connection": "close",
        "Content-Length": str(len(body)),
        "Content-Type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
        "X-Content-Type-Options": "nosniff",
    }
    yield Response(status, status.phrase, Headers(headers)).serialize()
    if request.method != "HEAD":
        for start in range(0, len(body), _CHUNK_BYTES):
            yield body[start : start + _CHUNK_BYTES]
