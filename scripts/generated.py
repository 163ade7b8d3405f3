"""Writes the committed files that are made from other sources. With --check, fails if one is stale."""

import json
import sys

from checkout import ROOT
from mugging.actors.exports import FACTS_VERSION
from mugging.page.sleepers import ROUNDS_IN_A_TURN
from mugging.protocol.roster import MAX_THIEVES, MAX_VICTIMS
from mugging.protocol.rules import MAX_OTHERS
from mugging.protocol.schema import protocol_schema
from mugging.robbery.requests import MAX_APPROVALS
from mugging.rules.conditions import UNWAIVABLE
from mugging.rules.outcome import RESULTS
from mugging.sheets.facts import OF_THE_WORLD
from mugging.sheets.reading import TRANSIENT
from mugging.systems import any_armor_class
from mugging.version import PROTOCOL
from mugging_bridge.server.constants import CLOSE_CODES, DEFAULT_PORT

CONSTANTS = {
    "PROTOCOL": ("number", PROTOCOL),
    "FACTS_VERSION": ("number", FACTS_VERSION),
    "ARMOR_CLASS_VERSION": ("number", any_armor_class.VERSION),
    "OF_THE_WORLD": ("string[]", OF_THE_WORLD),
    "TRANSIENT": ("string[]", sorted(TRANSIENT)),
    "MAX_OTHERS": ("number", MAX_OTHERS),
    "MAX_APPROVALS": ("number", MAX_APPROVALS),
    "MAX_THIEVES": ("number", MAX_THIEVES),
    "MAX_VICTIMS": ("number", MAX_VICTIMS),
    "ROUNDS_IN_A_TURN": ("number", ROUNDS_IN_A_TURN),
    "UNWAIVABLE": ("string[]", UNWAIVABLE),
    "RESULTS": ("string[]", RESULTS),
    "BRIDGE_ADDRESS": ("string", f"ws://127.0.0.1:{DEFAULT_PORT}/ws"),
    "CLOSE_CODES": ("Record<number, string>", {int(code): reason for reason, code in CLOSE_CODES.items()}),
}

EXAMPLE_RULES = {
    path.stem: path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("examples/rules/*.toml"))
}

FILES = {
    "core/mugging/editor/examples.json": json.dumps(EXAMPLE_RULES, indent=1, ensure_ascii=False) + "\n",
    "docs/protocol.schema.json": json.dumps(protocol_schema(), indent=1, ensure_ascii=False) + "\n",
    "foundry-module/shared/constants.mjs": "// Written by scripts/generate from the Python source.\n\n"
    + "".join(
        f"/** @type {{{kind}}} */\nexport const {name} = {json.dumps(value)};\n"
        for name, (kind, value) in CONSTANTS.items()
    ),
}

for name, text in FILES.items():
    if "--check" not in sys.argv:
        (ROOT / name).write_text(text, encoding="utf-8", newline="\n")
    elif (ROOT / name).read_text(encoding="utf-8") != text:
        sys.exit(f"{name} is out of date. Run scripts/generate.")
