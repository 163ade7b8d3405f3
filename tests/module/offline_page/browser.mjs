/** One browser's table with no page around it. The real core answers, in a Python process. */

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after } from "node:test";
import * as aftermath from "../../../foundry-module/offline-page/scripts/state/aftermath.mjs";
import {
  compare,
  scenarioArrival,
  setUpPair,
} from "../../../foundry-module/offline-page/scripts/state/arrival.mjs";
import { statusOf } from "../../../foundry-module/offline-page/scripts/state/differences.mjs";
import { deserialize, serialize } from "../../../foundry-module/offline-page/scripts/state/format.mjs";
import { fragmentOf, readFragment } from "../../../foundry-module/offline-page/scripts/state/link.mjs";
import { merge } from "../../../foundry-module/offline-page/scripts/state/merge.mjs";
import * as table from "../../../foundry-module/offline-page/scripts/state/state.mjs";
import { python } from "./saved.mjs";

const script = `import sys
from mugging.protocol import handle
for line in sys.stdin: print(handle(line), flush=True)`;
const core = spawn(python, ["-X", "utf8", "-c", script], { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface(core.stdout)[Symbol.asyncIterator]();
after(() => core.stdin.end());

export async function call(request) {
  core.stdin.write(`${JSON.stringify(request)}\n`);
  const reply = JSON.parse((await replies.next()).value);
  if (!reply.ok) throw new Error(reply.error.message);
  return reply;
}

const differingFields = async (ours, theirs) => (await call({ op: "differences", ours, theirs })).fields;

export async function readScenario(text, extras) {
  return scenarioArrival((await call({ op: "scenario", text })).scenario, null, extras);
}

const CARRIERS = {
  export: (state) => ({ carrier: "export", table: deserialize(serialize(state)) }),
  link: async (state) => readFragment(await fragmentOf(state)),
  scenario: (state) => readScenario(JSON.stringify(table.scenarioOf(state))),
};

export class Browser {
  state = table.freshState();

  /** With these presets in the form. */
  constructor(attacker = "bob", victim = "bobs_guard") {
    table.selectPreset(this.state, "attacker", attacker);
    table.selectPreset(this.state, "victim", victim);
  }

  get thief() {
    return table.selected(this.state, "attacker");
  }

  get victim() {
    return table.selected(this.state, "victim");
  }

  /** Everyone, such as "Guard: 19, 7 rounds left", in alphabetical order. */
  get shown() {
    const about = (each) => [each.values["victim.hp"], each.values["victim.unconscious"] && statusOf(each)];
    return this.state.characters
      .map((each) => [table.nameOf(each), about(each).filter(Boolean).join(", ")].filter(Boolean).join(": "))
      .sort();
  }

  type(values) {
    for (const [path, value] of Object.entries(values)) table.setValue(this.state, path, value);
  }

  add(role, scenario) {
    table.select(this.state, table.join(this.state, table.characterFrom(role, scenario)));
  }

  async strike(rolls, seed) {
    const { temp_hp, max_hp } = this.victim;
    const scenario = table.scenarioOf(this.state);
    aftermath.logBlow(this.state, await call({ op: "blow", scenario, temp_hp, max_hp, rolls, seed }));
  }

  async undo() {
    const blow = this.state.log.at(-1);
    const hitPoints = await call({ op: "undo_blow", ...aftermath.afterBlow(this.state, blow) });
    aftermath.undo(this.state, blow, hitPoints);
  }

  async pass(passing) {
    const sleepers = aftermath.sleepersAmong(this.state.characters);
    aftermath.countDown(this.state, await call({ op: "count_down", sleepers, passing }));
  }

  /** Open what `other` sends by this carrier. */
  async receive(other, carrier, choice) {
    return this.open(await CARRIERS[carrier](other.state), choice);
  }

  /** Gives the questions that were asked. `choice` answers them all, or is a function of each. */
  async open(arrival, choice) {
    const compared = await compare(this.state, arrival, differingFields);
    const asked = compared.questions.filter(({ differences }) => differences.length);
    const choices = new Map(
      asked.map((each) => [each.key, choice?.call ? choice(each) : (choice ?? each.suggested)]),
    );
    if (arrival.carrier === "export") merge(this.state, compared.arriving, choices, compared.theirIds);
    else setUpPair(this.state, compared, choices);
    return asked;
  }
}
