"""The Foundry module's zip and manifest."""

import json
import re
from importlib.resources import files
from urllib.parse import urlsplit

from mugging.foundry.manifest import manifest_flags
from mugging.rulefile.guide import guide
from mugging.rulesets import RULESETS, text_of_ruleset
from mugging.version import __version__
from mugging_bridge.build.archive import Files, pack, read_tree, within
from mugging_bridge.build.cache import Progress, cached, resource
from mugging_bridge.build.engine import own_files, runtime_files
from mugging_bridge.build.file_list import file_list
from mugging_bridge.build.languages import for_foundry, languages
from mugging_bridge.build.licenses import license_files
from mugging_bridge.build.scripts import without_docs
from mugging_bridge.errors import BuildError

ZIP_NAME = "mugging.zip"
MANIFEST_NAME = "module.json"

_FOLDERS = ("scripts/", "shared/", "templates/", "styles/")


def manifest_bytes(base_url: str | None, addresses: dict[str, str] | None = None) -> bytes:
    """`module.json`, with the version, the flags that the core supplies, and the addresses if any."""
    manifest = json.loads(files("mugging_module").joinpath("module.json").read_bytes())
    manifest["version"] = __version__
    manifest.setdefault("flags", {})["mugging"] = manifest_flags()
    if base_url is not None:
        folder = _folder_url(base_url)
        manifest |= {"manifest": f"{folder}/module.json", "download": f"{folder}/{ZIP_NAME}"}
    return json_bytes(manifest | (addresses or {}))


def module_zip(manifest: bytes, progress: Progress) -> bytes:
    """The whole module, with `manifest` at its root."""
    runtime = runtime_files(progress)

    def compress_runtime() -> bytes:
        progress("Compressing the runtime")
        return pack(within("pyodide", runtime))

    start = cached("zipped-runtime", runtime | {"archive.py": resource("archive.py")}, compress_runtime)
    rest = within("pyodide", own_files(runtime, progress)) | within("licenses", license_files(progress))
    rest |= _sources() | {MANIFEST_NAME: manifest}
    return pack(rest | file_list(within("pyodide", runtime) | rest), onto=start)


def _sources() -> Files:
    tree = read_tree(files("mugging_module"))
    sources = {
        name: without_docs(data) if name.endswith(".mjs") else data
        for name, data in tree.items()
        if name.startswith(_FOLDERS) and not name.endswith(".d.ts")
    }
    messages = languages(tree)
    words = {
        each["path"]: for_foundry(messages[each["lang"]])
        for each in json.loads(tree[MANIFEST_NAME])["languages"]
    }
    words["lang/en.json"] = json_bytes(messages["en"])  # For translators to copy. Foundry does not load it.
    guides = {f"guides/{ruleset}.json": json_bytes(guide(text_of_ruleset(ruleset))) for ruleset in RULESETS}
    return sources | words | guides


def _folder_url(text: str) -> str:
    try:
        url = urlsplit(text.strip())
        usable = url.scheme in {"http", "https"} and url.hostname and not url.query and not url.fragment
    except ValueError:
        usable = False
    if not usable:
        raise BuildError(
            f"The base URL {text!r} must be the http:// or https:// address of the folder that will "
            f"hold module.json and {ZIP_NAME}, with no ? or # part."
        )
    above, _, last = url.path.rstrip("/").rpartition("/")
    is_ours = last.lower() in {MANIFEST_NAME, ZIP_NAME}
    # An extension begins with a letter, so a folder such as v0.2.0 is not taken for a file.
    if is_ours or re.search(r"\.[a-z][a-z0-9]+$", url.path, re.IGNORECASE):
        raise BuildError(
            f"The base URL {text!r} ends in the file name {last}. Give the folder that will hold "
            f"module.json and {ZIP_NAME}: {url._replace(path=above).geturl()}"
            + ("" if is_ours else f" (if {last} is a folder, put a / after it)")
        )
    return url.geturl().rstrip("/")


def json_bytes(value: object) -> bytes:
    """`value` as the module's JSON files are written."""
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode()
