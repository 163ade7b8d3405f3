/**
 * Random runs of edits, answers, blows, undos and transfers between two browsers lose and double nothing unasked.
 *
 * Each character has a different number in a field that no run edits, which tells who is really who.
 */

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { damageShown } from "../../../foundry-module/offline-page/scripts/state/aftermath.mjs";
import { damageInWords, statusOf } from "../../../foundry-module/offline-page/scripts/state/differences.mjs";
import { deserialize, serialize } from "../../../foundry-module/offline-page/scripts/state/format.mjs";
import {
  nameOf,
  numberName,
  ownRuleOf,
  ROLES,
  scenarioOf,
  select,
} from "../../../foundry-module/offline-page/scripts/state/state.mjs";
import { carried, held, stock, wield } from "../../../foundry-module/offline-page/scripts/state/weapons.mjs";
import { askingRule, Browser } from "./browser.mjs";

const [RUNS, MOVES] = [60, 40];

// The browsers have one rule set under different ids, and another each under the same id.
const RULES = [
  [await askingRule("own-1", "Shared"), await askingRule("own-2", "First's", 1)],
  [await askingRule("own-3", "Shared"), await askingRule("own-2", "Second's", 10)],
];

const who = ({ values }) => values["victim.system_shock"] ?? values["attacker.thac0"];
const find = ({ characters }, someone) => characters.find((each) => who(each) === who(someone));
const ids = ({ log }) => log.map(({ id }) => id);
const assertDistinct = (list) => assert.deepEqual([...new Set(list)], list);

/** What the user sees of a character, apart from a name, which may gain a number. */
const seen = (each) => [
  each.values["victim.hp"],
  each.marks,
  each.temp_hp,
  statusOf(each),
  damageInWords(each),
];

/** Those that are not on everybody's menu. */
const weaponsOf = (each) =>
  carried(each)
    .map(({ values }) => values["weapon.name"])
    .filter((name) => name.startsWith("cosh"));

/** Each carrier must take each of these at least once, or the runs would prove nothing about it. */
const CASES = {
  "a sleeper": ({ down }) => down?.rounds,
  "a dying victim": ({ down }) => down?.result === "dying",
  "an undone blow": ({ undone }) => undone.length,
  "temporary damage": damageShown,
  "a guess": ({ marks }) => marks["victim.helmet"],
  "a missing value": ({ marks }) => marks["victim.level"],
  "hit dice": ({ values }) => /d/.test(values["victim.hp"] ?? ""),
  "a weapon of their own": ({ weapons }) => weapons.length,
  "an answer": ({ answers }) => Object.keys(answers).length,
};
const covered = new Set();

const only = (answers, isWanted) =>
  Object.fromEntries(Object.entries(answers).filter(([key]) => isWanted(key)));

async function transfer(from, to, carrier, choice) {
  const before = structuredClone(to.state);
  const answersBefore = new Map(before.characters.map((each) => [who(each), to.answersOf(each)]));
  const sent = carrier === "export" ? from.state.characters : [from.thief, from.victim];
  for (const [name, applies] of Object.entries(CASES))
    if (sent.some(applies)) covered.add(`${name} by ${carrier}`);
  const labels = ({ differences }) => differences.map(({ label }) => label).join();
  // The user keeps both if the page asks about two different people who share a name.
  const asked = await to.receive(from, carrier, (each) =>
    /THAC0|System shock/.test(labels(each)) ? "both" : choice,
  );
  const { state } = to;

  assert.deepEqual(deserialize(serialize(state)), state);
  assert.deepEqual(
    state.characters.map(who).sort(),
    [...new Set([...before.characters, ...sent].map(who))].sort(),
  );
  assertDistinct(state.characters.map((each) => `${each.role} ${nameOf(each)}`));
  assertDistinct(ids(state));
  for (const each of state.characters) assertDistinct(weaponsOf(each));
  for (const ours of before.characters) {
    const isReplaced = choice === "replace" && asked.some(({ key }) => key === ours.id);
    if (!isReplaced) assert.deepEqual(seen(find(state, ours)), seen(ours));
    for (const weapon of weaponsOf(ours))
      assert.ok(weaponsOf(find(state, ours)).includes(weapon), "a weapon is lost");
    // Answers stay too, unless they were replaced by those for the same rule set.
    const stays = (key) => !isReplaced || !from.state.own_rules.some(({ name }) => key.startsWith(name));
    const kept = only(answersBefore.get(who(ours)), stays);
    assert.deepEqual(
      only(to.answersOf(find(state, ours)), (key) => key in kept),
      kept,
    );
  }
  for (const theirs of sent) {
    const now = find(state, theirs);
    if (choice === "keep" && asked.some(({ key }) => key === now.id)) continue;
    assert.equal(now.values["victim.hp"], theirs.values["victim.hp"]);
    assert.equal(held(now).values["weapon.name"], held(theirs).values["weapon.name"]);
    assert.equal(damageShown(now), damageShown(theirs));
    // A scenario file has room for one rule set's answers.
    const given = only(
      from.answersOf(theirs),
      (key) => carrier !== "scenario" || key.startsWith(`${ownRuleOf(from.state)?.name}:`),
    );
    assert.deepEqual(
      only(to.answersOf(now), (key) => key in given),
      given,
    );
    if (carrier === "scenario") continue;
    assert.deepEqual(seen(now), seen(theirs));
    for (const weapon of weaponsOf(theirs))
      assert.ok(weaponsOf(now).includes(weapon), "a weapon did not arrive");
    for (const id of theirs.undone) assert.ok(!ids(state).includes(id), "an undone blow survives");
  }
  if (carrier !== "export")
    assert.deepEqual(scenarioOf(state).values?.studied, scenarioOf(from.state).values?.studied);
  for (const { damage, undone } of state.characters)
    assert.ok(!damage?.shares.some(({ blow }) => undone.includes(blow)), "an undone blow's share survives");
  return [...ids(before), ...(carrier === "export" ? ids(from.state) : [])].filter(
    (id) => !ids(state).includes(id),
  );
}

const cosh = (dice) => ({
  values: { "weapon.name": `cosh ${dice}`, "weapon.kind": "sap", "weapon.damage": `${dice}d4` },
  marks: {},
});

async function run(seed, carriers, names) {
  let [draws, people] = [0, 0];
  const random = (below) => createHash("md5").update(`${seed} ${draws++}`).digest().readUInt32BE() % below;
  const oneOf = (list) => list[random(list.length)];
  const undone = new Set();
  const add = (browser, role) => {
    const name = names ? oneOf(names) : `Person ${people}`;
    const [attacker, victim] = [
      { name, thac0: people },
      { name, hp: random(4) ? 1 + random(20) : "2d8", system_shock: people },
    ];
    browser.add(role, { attacker, victim, weapon: { name: "club" } });
    if (role === "victim") browser.victim.marks = { "victim.helmet": "assumed", "victim.level": "missing" };
    people++;
  };
  const sendTo = async (here, there) => {
    const dropped = await transfer(here, there, oneOf(carriers), oneOf(["keep", "replace"]));
    for (const id of dropped) assert.ok(undone.has(id), "a blow that nobody undid is lost");
  };
  const strike = (here) =>
    !here.victim.values["victim.unconscious"] &&
    Number.parseInt(here.victim.values["victim.hp"], 10) > 0 &&
    here.strike([], random(1e6));
  const undo = (here) => here.state.log.length && undone.add(here.state.log.at(-1).id) && here.undo();
  const undoAndSend = async (here, there) => {
    const blow = here.state.log.at(-1);
    if (!blow?.target) return;
    await undo(here);
    select(
      here.state,
      here.state.characters.find(({ id }) => id === blow.target),
    );
    await transfer(here, there, oneOf(["export", "link"]), "replace");
    assert.ok(!ids(there.state).includes(blow.id), "an undone blow survives");
  };
  const moves = [
    (here) => add(here, oneOf(ROLES)),
    (here) => select(here.state, oneOf(here.state.characters)),
    (here) => here.type({ "victim.hp": `${1 + random(20)}` }),
    (here) => here.type({ "victim.helmet": false }),
    (here) => here.type({ "victim.level": "4+1" }),
    (here) => wield(here.thief, oneOf([...stock().slice(0, 3), ...carried(here.thief)])),
    (here) => wield(here.thief, cosh(1 + random(4))),
    (here) => here.type({ "options.zero_hp": oneOf(["spare", "deaths_door"]) }),
    (here) => here.type({ "victim.temporary_damage": `${random(9)}` }),
    (here) => here.type({ ruleset: oneOf(["kerry", ...here.state.own_rules.map(({ id }) => id)]) }),
    (here) => ownRuleOf(here.state) && here.answer({ knack: `${random(7) - 3}`, studied: !random(3) }),
    (here) => ownRuleOf(here.state) && here.answer({ grit: `${random(10)}` }),
    (here) => {
      if (names) here.type({ "victim.name": oneOf(names) });
      numberName(here.state, here.victim);
    },
    strike,
    strike,
    (here) => {
      here.type({ "options.zero_hp": "deaths_door", "victim.hp": "1" });
      return strike(here);
    },
    undo,
    undoAndSend,
    (here) => here.pass("round"),
    sendTo,
    sendTo,
    sendTo,
  ];
  const browsers = [new Browser(), new Browser()];
  for (const [number, browser] of browsers.entries()) {
    for (const role of ROLES) add(browser, role);
    browser.state.own_rules = RULES[number];
    browser.type({ ruleset: oneOf(["kerry", "combat_and_tactics", ...RULES[number].map(({ id }) => id)]) });
  }
  for (let move = 0; move < MOVES; move++)
    await oneOf(moves)(...(random(2) ? browsers : browsers.toReversed()));
}

// A scenario file has no ids, so it cannot follow someone who is renamed where it was saved.
for (const [title, carriers, names] of [
  ["by export, link and scenario file", ["export", "link", "scenario"], null],
  ["by export and link, among namesakes who are renamed", ["export", "link"], ["Guard", "Guard 2", "Otto"]],
]) {
  test(`a table travels whole ${title}`, async () => {
    covered.clear();
    for (let seed = 0; seed < RUNS; seed++) {
      await run(seed, carriers, names).catch((cause) => {
        throw new Error(`The run with seed ${seed} failed: ${cause.stack}`, { cause });
      });
    }
    const wanted = carriers.flatMap((carrier) => Object.keys(CASES).map((name) => `${name} by ${carrier}`));
    assert.deepEqual(
      wanted.filter((each) => !covered.has(each)),
      [],
    );
  });
}
