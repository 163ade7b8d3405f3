import assert from "node:assert/strict";
import { test } from "node:test";
import { finish, transcript } from "../../../foundry-module/shared/views/transcript.mjs";

// Only what `element` uses. Anything that could set markup is absent, and would throw.
globalThis.document = {
  createElement: () =>
    Object.freeze({
      children: [],
      setAttribute() {},
      append(...children) {
        this.children.push(...children);
      },
    }),
};

const STEPS = [
  { code: "hp", values: { hp: 9 }, audience: "victim" },
  { code: "damage.rolled", values: {}, audience: "all", text: "<b>3</b> on {dice}" },
  { code: "duration", values: {}, audience: "all", text: "7 turns" },
];
const word = (key, values) => `${key} ${values.hp}`;
const lines = () => transcript(STEPS, word).children.flatMap((line) => line.children);

test("a rule file's own wording is drawn as it is, and other steps from the catalogue", () => {
  assert.deepEqual(lines(), ["step.hp 9", "<b>3</b> on {dice}", "7 turns"]);
});

test("a part whose first number is 0 is dropped, and a minus is a real one", () => {
  assert.equal(
    finish("3[[ + 0 magic = 3]][[ + 10 Strength]][[; +0]] against AC -2, set-up"),
    "3 + 10 Strength against AC −2, set-up",
  );
});
