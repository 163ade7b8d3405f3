/** One browser's table with no page around it. The real core answers, in a Python process. */

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after } from "node:test";
import * as aftermath from "../../../foundry-module/offline-page/scripts/state/aftermath.mjs";
import { askedBy } from "../../../foundry-module/offline-page/scripts/state/answers.mjs";
import * as arrivals from "../../../foundry-module/offline-page/scripts/state/arrival.mjs";
import { newId } from "../../../foundry-module/offline-page/scripts/state/basics.mjs";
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

async function call(request) {
  core.stdin.write(`${JSON.stringify(request)}\n`);
  const reply = JSON.parse((await replies.next()).value);
  if (!reply.ok) throw new Error(reply.error.message);
  return reply;
}

const differingFields = async (ours, theirs) => (await call({ op: "differences", ours, theirs })).fields;

export function readScenario(text, extras, state = table.freshState()) {
  return arrivals.readScenario(state, { call }, text, extras);
}

/** A rule set as the editor stores it. It asks one thing of the thief, one of the victim and one of the blow. */
export async function askingRule(id, name, heals_every = 3) {
  const text = `name = "${name}"
[values]
knack = { about = "thief", label = "Knack", min = -3, max = 3, default = 0 }
grit = { about = "victim", label = "Grit", min = 0, max = 9, default = 0 }
studied = { about = "blow", label = "Studied", default = false }
[[step]]
kind = "damage"
dice = "weapon_damage"
real = "blow // 4"
heals_every = ${heals_every}
[[step]]
kind = "check"
name = "Worn down"
by = "thief"
passes_when = "studied or blow + knack + temporary_damage > hp + grit"
[[step]]
kind = "knockout"
dice = "1d4"`;
  const { description, conditions, values } = (await call({ op: "check_rules", text })).rules;
  return { id, text, name, description, conditions, values, source: "" };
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

  /** Type answers by name, for the rule set in use. */
  answer(answers) {
    for (const value of askedBy([table.ownRuleOf(this.state)]))
      if (value.name in answers) table.setAnswer(this.state, value, answers[value.name]);
  }

  /** Someone's answers, by the names of the rule set and the value. */
  answersOf({ answers }) {
    const given = askedBy(this.state.own_rules).filter(({ path }) => path in answers);
    return Object.fromEntries(given.map(({ rule, name, path }) => [`${rule.name}: ${name}`, answers[path]]));
  }

  async strike(rolls, seed) {
    const request = { op: "blow", ...aftermath.nextBlow(this.state), rolls, seed, blow_id: newId() };
    aftermath.logBlow(this.state, await call(request), request.blow_id);
  }

  async undo() {
    const blow = this.state.log.at(-1);
    aftermath.undo(this.state, blow, await call({ op: "undo_blow", ...aftermath.toUndo(this.state, blow) }));
  }

  async pass(passing) {
    aftermath.countDown(
      this.state,
      await call({ op: "count_down", ...aftermath.asTimePasses(this.state), passing }),
    );
  }

  /** Open what `other` sends by this carrier. */
  async receive(other, carrier, choice) {
    return this.open(await CARRIERS[carrier](other.state), choice);
  }

  /** Gives the questions that were asked. `choice` answers them all, or is a function of each. */
  async open(arrival, choice) {
    const compared = await arrivals.compare(this.state, arrival, differingFields);
    const asked = compared.questions.filter(({ differences }) => differences.length);
    const choices = new Map(
      asked.map((each) => [each.key, choice?.call ? choice(each) : (choice ?? each.suggested)]),
    );
    if (arrival.carrier === "export") merge(this.state, compared.arriving, choices, compared.theirIds);
    else arrivals.setUpPair(this.state, compared, choices);
    return asked;
  }
}
