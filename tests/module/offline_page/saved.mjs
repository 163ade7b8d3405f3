/** Loads the page's data as the build makes it, and reads what the releases stored. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadData } from "../../../foundry-module/offline-page/scripts/state/basics.mjs";

const path = (name) => fileURLToPath(new URL(`../../../${name}`, import.meta.url));
const read = (name) => readFileSync(path(name), "utf8");

export const python = path(process.platform === "win32" ? ".venv/Scripts/python.exe" : ".venv/bin/python");
const script = `import json, sys
from mugging.messages import catalogue
from mugging_bridge.build.page_form import form_data
print(json.dumps(form_data(sys.stdin.read()) | {"words": dict(catalogue())}))`;
const input = read("foundry-module/offline-page/form.toml");
const form = JSON.parse(execFileSync(python, ["-c", script], { input }));
const en = JSON.parse(read("foundry-module/offline-page/strings.json"));
loadData(JSON.stringify({ ...form, languages: { en: { ...form.words, ...en } } }));

export const ofSecondRelease = (name) => read(`tests/support/released/0.2.0/page/${name}.json`);
export const released = (name) => read(`tests/support/released/page/${name}.json`);
