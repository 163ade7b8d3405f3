"""The pairing code, which a client's first message must carry."""

import hmac
import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_config_path
from pydantic_core import from_json

from mugging.errors import MuggingError, quoted
from mugging.protocol import handle, refusal
from mugging.version import PROTOCOL, __version__
from mugging_bridge.errors import HostError


def pairing_code() -> str:
    """`MUG_TOKEN`, or else the code in the user's config folder, which is made on first use."""
    if code := os.environ.get("MUG_TOKEN", "").strip():
        return code
    path = Path(os.environ.get("MUG_CONFIG_DIR") or user_config_path("mugging", appauthor=False), "token")
    if not path.exists():
        _create(path)
    with suppress(PermissionError):  # The file may belong to another user, as in a container.
        path.chmod(0o600)
    with suppress(UnicodeDecodeError):
        if code := path.read_text(encoding="utf-8-sig").strip():
            return code
    raise HostError(f"{path} holds no pairing code. Delete it, and a new one will be made.")


def _create(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Only its owner can read a temporary file. Renaming it means that nobody reads half a code.
    with NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as draft:
        draft.write(secrets.token_hex(16) + "\n")
    Path(draft.name).replace(path)


def greet(text: str, code: str) -> str | None:
    """The reply to a client's first message, or None unless it is a hello that carries `code`."""
    try:
        hello = from_json(text)
    except ValueError:
        return None
    match hello:
        case {"op": "hello", "token": str(token)} if _same(token, code):
            theirs = hello.get("protocol", PROTOCOL)
            if theirs in (PROTOCOL, str(PROTOCOL)):
                return handle(text)
            values = {"value": quoted(theirs), "protocol": str(PROTOCOL), "version": __version__}
            return refusal(MuggingError("other_protocol", "protocol", **values), hello.get("id"))
    return None


def _same(token: str, code: str) -> bool:
    return hmac.compare_digest(token.encode(), code.encode(errors="surrogatepass"))
