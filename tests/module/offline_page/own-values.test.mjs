/** Who keeps the answers for a rule set's own values, and for how long. */

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  rulesToCompare,
  scenarioOf,
  select,
} from "../../../foundry-module/offline-page/scripts/state/state.mjs";
import { askingRule, Browser, readScenario } from "./browser.mjs";

const [RULE, OTHER] = [await askingRule("own-1", "Gritty"), await askingRule("own-2", "Other")];

function browser(answers = {}, own_rules = [RULE, OTHER]) {
  const made = new Browser();
  made.state.own_rules = own_rules;
  made.type({ ruleset: own_rules[0].id });
  made.answer(answers);
  return made;
}

test("a thief's and a victim's answers stay with them for that rule set, and a blow's end with the blow", async () => {
  const home = browser({ knack: "2", grit: "9", studied: true });
  const { state, victim } = home;
  await home.strike([1, 4]);
  assert.deepEqual(
    [state.log[0].outcome.result, scenarioOf(state).values],
    ["knocked_out", { knack: "2", grit: "9" }],
  );
  home.answer({ studied: true });
  home.add("victim", { victim: { hp: 5 } });
  assert.deepEqual(scenarioOf(state).values, { knack: "2" });
  select(state, victim);
  home.type({ ruleset: OTHER.id });
  assert.deepEqual(scenarioOf(state).values, {});
  home.type({ ruleset: RULE.id });
  assert.deepEqual(scenarioOf(state).values, { knack: "2", grit: "9" });
});

test("an answer does not count once the rule set asks someone else, or asks for a yes or no", () => {
  const { state } = browser({ knack: "2", grit: "9" });
  const [knack, grit] = RULE.values;
  state.own_rules = [
    {
      ...RULE,
      values: [
        { ...knack, about: "victim" },
        { ...grit, default: false },
      ],
    },
  ];
  assert.deepEqual(scenarioOf(state).values, {});
});

test("answers that differ in meaning are listed by their labels, and Keep mine keeps them", async () => {
  const [home, phone] = [browser({ knack: "+2", grit: "3" }), browser({}, [{ ...RULE, id: "own-9" }])];
  await phone.receive(home, "link");
  phone.answer({ knack: "2", grit: "4" });
  const asked = await home.receive(phone, "export", "keep");
  assert.deepEqual(
    asked.flatMap(({ differences }) => differences),
    [{ label: "Grit (Gritty)", ours: "3", theirs: "4" }],
  );
  assert.deepEqual(home.answersOf(home.victim), { "Gritty: grit": "3" });
});

test("the values of a scenario with no rule file go to the rule sets here that ask for them", async () => {
  const home = browser();
  const text = 'weapon = "sap"\nvalues = { Grit = 4, studied = "yes" }\nvictim = { name = "Otto", hp = 5 }';
  await home.open(await readScenario(text, undefined, home.state));
  home.type({ ruleset: OTHER.id });
  assert.deepEqual(
    [home.state.own_rules, scenarioOf(home.state).values],
    [[RULE, OTHER], { grit: "4", studied: true }],
  );
});

test("a rule set that is edited during a blow is compared once, as it was when the blow began", () => {
  const { state } = browser();
  state.pending = { rules: { ruleset: RULE.id }, own_rule: { ...RULE, text: "as it was" } };
  assert.deepEqual(
    rulesToCompare(state).map(({ text }) => text),
    ["as it was", OTHER.text],
  );
});
