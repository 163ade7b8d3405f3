import assert from "node:assert/strict";
import { test } from "node:test";
import { upgradedFind, upgradedStep } from "../../../foundry-module/shared/older-replies.mjs";

const stored = (code, values) => upgradedStep({ code, values, audience: "all" });

test("an older damage roll says what the damage came to, which is at least 1", () => {
  assert.equal(stored("damage.rolled", { total: 2, blow: 5 }).damage_total, 5);
  assert.equal(stored("damage.fixed", { total: 1, blow: -2 }).damage_total, 1);
  assert.equal(stored("check.rolled", { blow: 5 }).damage_total, undefined);
});

test("an older knockout says how long it lasts, in its own unit", () => {
  assert.deepEqual(stored("duration", { rounds: 7 }).duration, { length: 7, unit: "rounds" });
  const inTurns = stored("duration", { rounds: 20, length: 2, unit: "turns" });
  assert.deepEqual(inTurns.duration, { length: 2, unit: "turns" });
});

test("an older find names the item that it is, or that holds it", () => {
  const ids = ["ring", "pouch:gp", ":gp"].map((key) => upgradedFind({ key }).item_id);
  assert.deepEqual(ids, ["ring", "pouch", null]);
});
