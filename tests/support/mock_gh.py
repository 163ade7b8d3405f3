"""Stands in for `gh release`. It keeps one repository's releases in the JSON file that MOCK_GH names.

It refuses any option that it does not model. It fails at the action that MOCK_GH_FAILS names; one that
has files fails after the first. As on GitHub, a new draft is not found at once: see `UNSEEN`.
"""

import argparse
import json
import os
import sys
from pathlib import Path

UNSEEN = int(os.environ.get("MOCK_GH_UNSEEN", "0"))  # how many commands cannot find a new draft

OPTIONS = {
    "list": {"--limit": {"type": int}, "--json": {"required": True}},
    "view": {"tag": {}, "--json": {"choices": ["assets"], "required": True}},
    "create": {
        "tag": {},
        "files": {"nargs": "*", "type": Path},
        "--draft": {"action": "store_true"},
        "--verify-tag": {"action": "store_true", "required": True},
        "--title": {},
        "--notes-file": {"choices": ["-"], "required": True},
    },
    "upload": {"tag": {}, "files": {"nargs": "+", "type": Path}, "--clobber": {"action": "store_true"}},
    "edit": {"tag": {}} | {f"--{name}": {"type": json.loads} for name in ("draft", "prerelease", "latest")},
}


def read_arguments():
    parser = argparse.ArgumentParser()
    parser.add_argument("group", choices=["release"])
    actions = parser.add_subparsers(dest="action", required=True)
    for action, options in OPTIONS.items():
        one = actions.add_parser(action, allow_abbrev=False)
        for name, settings in (options | {"--repo": {"required": True}}).items():
            one.add_argument(name, **settings)
    return parser.parse_args()


def attach(files, assets, *, clobber, fails):
    for file in files:
        if file.name in assets and not clobber:
            sys.exit("asset under the same name already exists")
        assets[file.name] = file.stat().st_size
        if fails:
            sys.exit("HTTP 502")


def act(given, state):
    fails, releases = os.environ.get("MOCK_GH_FAILS") == given.action, state["releases"]
    if given.repo != state["repository"] or not os.environ.get("GH_TOKEN"):
        sys.exit("HTTP 404")
    if fails and "files" not in given:
        sys.exit("HTTP 502")
    if given.action in ("view", "upload", "edit") and state.get("unseen"):
        state["unseen"] -= 1
        sys.exit("release not found")
    match given.action:
        case "list":
            rows = [{"tagName": tag, **release} for tag, release in releases.items()]
            print(json.dumps([{key: row[key] for key in given.json.split(",")} for row in rows]))
        case "view":
            print(json.dumps({"assets": [{"name": name} for name in releases[given.tag]["assets"]]}))
        case "create":
            if given.tag in releases:
                sys.exit("a release with the same tag name already exists")
            about = {"title": given.title, "notes": sys.stdin.buffer.read().decode()}
            releases[given.tag] = about | {"isDraft": given.draft, "isPrerelease": False, "assets": {}}
            state["unseen"] = UNSEEN
            attach(given.files, releases[given.tag]["assets"], clobber=False, fails=fails)
        case "upload":
            attach(given.files, releases[given.tag]["assets"], clobber=given.clobber, fails=fails)
        case "edit":
            releases[given.tag] |= {"isDraft": given.draft, "isPrerelease": given.prerelease}
            if given.latest is not False:
                state["latest"] = given.tag


if __name__ == "__main__":
    store = Path(os.environ["MOCK_GH"])
    state = json.loads(store.read_text())
    try:
        act(read_arguments(), state)
    finally:
        store.write_text(json.dumps(state))
