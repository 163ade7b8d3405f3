import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { upgraded } from "../../../../foundry-module/scripts/foundry/formats.mjs";
import { UPGRADES } from "../../../../foundry-module/scripts/gm/ledger/upgrades.mjs";

// Version 1 timed a knockout from the world's clock.
Object.assign(globalThis, { CONFIG: { time: { roundTime: 0 } }, game: { time: { worldTime: 0 } } });

function recordsIn(name) {
  const world = JSON.parse(readFileSync(new URL(`../../../support/released/${name}`, import.meta.url)));
  return world.documents.JournalEntry[0].pages.map((page) => page.flags.mugging.mugging);
}

const upgrade = (stored) => upgraded("mugging", stored, UPGRADES);
const FIRST = recordsIn("world.json");
const SECOND = ["ars", "adnd2e", "homebrew"].flatMap((system) => recordsIn(`0.2.0/world-${system}.json`));
const BLOW = SECOND.find((each) => each.writes && each.about === each.id);

test("each released record keeps its claim, and the dice and the loot that Resume and Undo need", () => {
  for (const old of [...FIRST, ...SECOND]) {
    const { version, id, locks, request, number, nonce, revision, body } = upgrade(old);
    assert.deepEqual(
      [version, id, locks[0], request, number, nonce, revision],
      [5, old.id, old.lane, old.request, old.seq, old.nonce, old.revision],
    );
    assert.deepEqual([body.rolls ?? [], body.outcome ?? null], [old.rolls, old.outcome]);
    assert.deepEqual(
      [body.plan ?? null, body.loot ?? null],
      [old.robbery?.plan ?? null, old.robbery?.loot ?? null],
    );
  }
});

test("a robbery locks its thief as well as its victim", () => {
  const old = SECOND.find((each) => each.status === "robbing");
  const { kind, stage, locks, body } = upgrade(old);
  assert.deepEqual([kind, stage, locks], ["robbery", "robbing", [old.lane, old.robbery.lane]]);
  assert.deepEqual([body.victimActorUuid, body.thiefActorUuid], locks);
});

for (const [kind, changes, expected] of [
  ["blow", {}, { woke: false }],
  ["sparing", { replaces: "earlier" }, { replaces: "earlier" }],
  ["waking", { about: "earlier", news: "kept_under" }, { mugging: "earlier", ending: "kept_under" }],
  ["dismissal", { lane: BLOW.request, ending: "denied", reason: "No" }, { asked: "blow", reason: "No" }],
  ["dismissal", { lane: BLOW.request, robbery: { lane: BLOW.request } }, { asked: "robbery" }],
])
  test(`a record of version 4 with [${Object.keys(changes)}] changed is a ${kind}`, () => {
    const record = upgrade({ ...BLOW, ...changes });
    assert.equal(record.kind, kind);
    assert.deepEqual(record.body, { ...record.body, ...expected });
  });

test("a blow of version 1 whose victim has woken is still a blow, and says so", () => {
  const { kind, stage, body } = upgrade({ ...FIRST[0], status: "done", wakes: true });
  assert.deepEqual([kind, stage, body.woke], ["blow", "done", true]);
});

test("a version that was never released, or is yet to come, is not read", () => {
  for (const version of [0, 2, 3, 6, "4", "constructor", undefined])
    assert.equal(upgrade({ ...BLOW, version }), null);
});
