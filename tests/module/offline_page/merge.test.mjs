import assert from "node:assert/strict";
import { test } from "node:test";
import { deserialize } from "../../../foundry-module/offline-page/scripts/state/format.mjs";
import { choicesSince, merge } from "../../../foundry-module/offline-page/scripts/state/merge.mjs";
import { freshState, nameOf } from "../../../foundry-module/offline-page/scripts/state/state.mjs";
import { released } from "./saved.mjs";

const evening = () => deserialize(released("storage"));
const guards = ({ characters }) => characters.filter((each) => nameOf(each).startsWith("Guard"));
const shown = (state) => guards(state).map((each) => `${nameOf(each)}: ${each.values["victim.hp"]}`);

test("an unused page becomes the export", () => {
  const state = freshState();
  merge(state, evening(), new Map());
  assert.deepEqual(state, evening());
});

test("importing what is already there adds nothing", () => {
  const state = evening();
  const { characters, blows } = merge(state, evening(), new Map());
  assert.deepEqual([characters, blows, state], [0, 0, evening()]);
});

for (const [choice, expected, target] of [
  ["keep", ["Guard: 19"], undefined],
  ["replace", ["Guard: 16"], "Guard"],
  ["both", ["Guard: 19", "Guard 2: 16"], "Guard 2"],
]) {
  test(`after "${choice}", a new blow belongs only to the guard who took it`, () => {
    const [state, phone] = [evening(), deserialize(released("export-from-phone"))];
    const [{ id }] = guards(state);
    const blow = phone.log.findLast((each) => each.target === id);
    merge(state, phone, new Map([[id, choice]]));
    assert.deepEqual(shown(state), expected);
    const logged = state.log.find((each) => each.id === blow.id);
    assert.equal(guards(state).find((each) => each.id === logged.target)?.values["victim.name"], target);
  });
}

test("between two tabs the one that changed a character wins, and two changes are both kept", () => {
  for (const [here, there, expected] of [
    ["10", "19", ["Guard: 10"]],
    ["19", "5", ["Guard: 5"]],
    ["10", "5", ["Guard: 10", "Guard 2: 5"]],
  ]) {
    const [ours, theirs] = [evening(), evening()];
    guards(ours)[0].values["victim.hp"] = here;
    guards(theirs)[0].values["victim.hp"] = there;
    merge(ours, theirs, choicesSince(evening(), ours, theirs));
    assert.deepEqual(shown(ours), expected);
  }
});
