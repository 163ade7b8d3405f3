"""Stands in for `gh release`. It keeps one repository's releases in the JSON file that MOCK_GH names.

It refuses any option that it does not model. It fails at the action that MOCK_GH_FAILS names; an upload
fails after its first file.
"""

import argparse
import json
import os
import sys
from pathlib import Path

OPTIONS = {
    "list": {"--limit": {"type": int}, "--json": {"required": True}},
    "view": {"tag": {}, "--json": {"choices": ["assets"], "required": True}},
    "create": {
        "tag": {},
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


def act(given, state):
    fails, releases = os.environ.get("MOCK_GH_FAILS") == given.action, state["releases"]
    if given.repo != state["repository"] or not os.environ.get("GH_TOKEN"):
        sys.exit("HTTP 404")
    if fails and given.action != "upload":
        sys.exit("HTTP 502")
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
        case "upload":
            assets = releases[given.tag]["assets"]
            for file in given.files:
                if file.name in assets and not given.clobber:
                    sys.exit("asset under the same name already exists")
                assets[file.name] = file.stat().st_size
                if fails:
                    sys.exit("HTTP 502")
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
