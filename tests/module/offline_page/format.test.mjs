import assert from "node:assert/strict";
import { test } from "node:test";
import { deserialize, serialize } from "../../../foundry-module/offline-page/scripts/state/format.mjs";
import { freshState, scenarioOf } from "../../../foundry-module/offline-page/scripts/state/state.mjs";
import { ofSecondRelease, released } from "./saved.mjs";

const good = serialize(deserialize(released("storage")));

function changed(text, change) {
  const saved = JSON.parse(text);
  change(saved.table, saved);
  return deserialize(JSON.stringify(saved));
}

test("what is saved is read back the same", () => {
  for (const state of [freshState(), deserialize(released("storage-half-rolled"))]) {
    assert.equal(typeof state, "object");
    assert.deepEqual(deserialize(serialize(state)), state);
  }
});

for (const name of ["storage", "storage-half-rolled", "export", "export-from-phone"]) {
  test(`the released ${name} loses nothing in the upgrade`, () => {
    const keeps = (now, before) => {
      if (before === null || typeof before !== "object") assert.equal(now, before);
      else for (const key of Object.keys(before)) keeps(now[key], before[key]);
    };
    keeps(deserialize(released(name)), JSON.parse(released(name)).table);
  });
}

for (const name of ["storage", "export"]) {
  test(`the second release's ${name} gains only the new parts of each record`, () => {
    const { table } = JSON.parse(ofSecondRelease(name));
    const characters = table.characters.map((each) => ({
      ...each,
      scenario_name: null,
      undone: [],
      answers: {},
      damage: null,
    }));
    const log = table.log.map((each) => ({ ...each, hit_dice: null }));
    assert.deepEqual(deserialize(ofSecondRelease(name)), { ...table, characters, log, answers: {} });
  });
}

test("a blow that rolled hit dice in the second release can give them back", () => {
  const rolled = { code: "hit_dice", audience: "gm", values: { dice: "2d8", hp: 9 } };
  const { log } = changed(ofSecondRelease("storage"), ({ log }) => log[0].outcome.steps.unshift(rolled));
  assert.equal(log[0].hit_dice, "2d8");
});

test("a blow from version 1 gives back its damage, and cannot be spared", () => {
  const { taken, if_spared } = deserialize(released("storage")).log[0];
  assert.deepEqual([taken, if_spared], [{ hp: 2, temp: 0 }, null]);
});

test("a sleeper from version 1 takes what the blow left from the log, unless that was cleared", () => {
  const left = ({ characters }) => characters.filter(({ down }) => down).map(({ down }) => down.hp_after);
  assert.deepEqual(left(deserialize(released("storage"))), [57, -7]);
  assert.deepEqual(left(changed(released("storage"), ({ log }) => log.splice(0))), [null, null]);
});

test("a half-rolled blow from version 1 keeps the rule at 0 that it began with", () => {
  const text = released("storage-half-rolled");
  assert.deepEqual(deserialize(text).pending.rules, { "options.zero_hp": "game_system", ruleset: "kerry" });
  const chosen = changed(text, ({ rules }) => Object.assign(rules, { "options.zero_hp": "dead" }));
  assert.deepEqual(chosen.pending.rules, { ruleset: "kerry" });
});

test("text that is cut short, or is something else, is damaged", () => {
  for (const text of [
    good.slice(0, -20),
    "null",
    '{"format": "mugging-table", "version": 1}',
    '{"format": "mugging-table", "version": 1, "table": {"log": [null], "pending": {}}}',
    '{"format": "mugging-table", "version": 1, "table": {"rules": {}, "log": [{}], "characters": [{"down": {}}]}}',
    good.replace('"hp_after":19', '"hp_after":null'),
    '{"format": "mugging-table", "version": 3, "table": {"characters": [null]}}',
    good.replace("mugging-table", "other"),
  ]) {
    assert.equal(deserialize(text), "damaged", text);
  }
});

for (const [what, change] of Object.entries({
  "an unknown field": { rules: { luck: "1" } },
  "a victim's field among the rule options": { rules: { "victim.hp": "1" } },
  "an unknown rule set": { rules: { ruleset: "mine" } },
  "a rule set of one's own with no file": { own_rules: [{ id: "own-1", name: "Mine" }] },
  "an answer that is a list": { answers: { "values.own-1.luck": [] } },
  "a victim who is not among the characters": { victim: "nobody" },
})) {
  test(`${what} is damage`, () => {
    assert.equal(
      changed(good, (state) => Object.assign(state, change)),
      "damaged",
    );
  });
}

test("a waiver counts only under a rule set that has its condition", () => {
  const rule = { id: "own-1", text: "", name: "", description: "", source: "", conditions: ["tough"] };
  const state = changed(good, (table) =>
    Object.assign(table, { own_rules: [rule], waive: ["tough", "size"] }),
  );
  assert.deepEqual(scenarioOf(state).waive, ["size"]);
  state.rules.ruleset = rule.id;
  assert.deepEqual(scenarioOf(state).waive, ["tough", "size"]);
});

test("a later version is reported as newer, whatever it holds", () => {
  assert.equal(deserialize('{"version": 5}'), "newer");
});
