/** A table goes between two browsers by export, link and scenario file. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { serialize } from "../../../foundry-module/offline-page/scripts/state/format.mjs";
import { hasTwin } from "../../../foundry-module/offline-page/scripts/state/identity.mjs";
import { fragmentOf, readFragment } from "../../../foundry-module/offline-page/scripts/state/link.mjs";
import { merge, RULES } from "../../../foundry-module/offline-page/scripts/state/merge.mjs";
import {
  characterFrom,
  ownRuleOf,
  scenarioOf,
  select,
} from "../../../foundry-module/offline-page/scripts/state/state.mjs";
import { stock, wield } from "../../../foundry-module/offline-page/scripts/state/weapons.mjs";
import { Browser, readScenario } from "./browser.mjs";

const [WOUND, MISS, KNOCKOUT] = [[15, 2, 3], [1], [15, 4, 7]];
const rows = (asked) => asked.flatMap(({ differences }) => differences.map(Object.values));

async function withSleeper() {
  const home = new Browser("hamish", "halcyon");
  await home.strike(KNOCKOUT);
  return home;
}

function withGuesses() {
  const home = new Browser();
  home.type({ "victim.helmet": false, "weapon.name": "cosh", "weapon.kind": "sap", "weapon.damage": "1d2" });
  home.victim.marks = { "victim.helmet": "assumed", "victim.save_paralysis": "missing" };
  home.thief.marks = { "weapon.kind": "assumed" };
  return home;
}

test("a scenario file out and an export back leaves two characters", async () => {
  const [home, phone] = [new Browser(), new Browser()];
  await home.strike(WOUND);
  await phone.receive(home, "scenario");
  assert.deepEqual(await home.receive(phone, "export"), []);
  assert.deepEqual(home.shown, ["Bob", "Guard: 19"]);
});

test("someone who came by scenario file is recognised after being renamed, and brings their blows", async () => {
  const [home, phone] = [new Browser(), new Browser()];
  await home.strike(WOUND);
  await phone.receive(home, "scenario");
  for (const name of ["Otto", "Fritz"]) {
    phone.type({ "victim.name": name });
    await phone.strike(WOUND);
    await home.receive(phone, "export", "replace");
  }
  await home.undo();
  assert.deepEqual(home.shown, ["Bob", "Fritz: 17"]);
});

test("a scenario file that is opened again asks about someone who came from it and was renamed", async () => {
  const [home, phone] = [new Browser(), new Browser()];
  await phone.receive(home, "scenario");
  phone.type({ "victim.name": "Otto" });
  assert.deepEqual(rows(await phone.receive(home, "scenario", "both")), [["Name", "Otto", "Guard"]]);
  assert.deepEqual(await phone.receive(home, "scenario"), []);
  assert.deepEqual(phone.shown, ["Bob", "Guard: 21", "Otto: 21"]);
});

test("namesakes who were made in two browsers stay two", async () => {
  const [home, phone] = [new Browser(), new Browser()];
  for (const each of [home, phone]) await each.strike(WOUND);
  assert.deepEqual(await home.receive(phone, "export"), []);
  assert.deepEqual(home.shown, ["Bob", "Guard 2: 19", "Guard: 19"]);
});

test("a namesake from a link who is kept beside ours is known by id from then on", async () => {
  const [home, phone] = [new Browser(), new Browser()];
  await home.strike(MISS);
  await phone.strike(WOUND);
  await home.receive(phone, "link", "both");
  await home.receive(phone, "export");
  assert.deepEqual(home.shown, ["Bob", "Guard 2: 19", "Guard: 21"]);
});

for (const carrier of ["export", "link"]) {
  test(`a whole record goes by ${carrier}`, async () => {
    const [home, phone] = [withGuesses(), new Browser()];
    wield(home.thief, stock()[0]);
    Object.assign(home.victim, { temp_hp: 4, max_hp: 30 });
    await phone.receive(home, carrier);
    assert.deepEqual([phone.thief, phone.victim], [home.thief, home.victim]);
  });

  test(`guesses that were accepted in the other browser come back by ${carrier}`, async () => {
    const [home, phone] = [withGuesses(), new Browser()];
    await phone.receive(home, carrier);
    for (const each of [phone.thief, phone.victim]) each.marks = {};
    assert.deepEqual(rows(await home.receive(phone, carrier, "replace")), [
      ["Weapon: Sap/blunt/hilt (cosh)", "Sap (guessed)", "Sap"],
      ["Save vs paralysis", "blank (missing)", "blank"],
      ["Helmet", "No (guessed)", "No"],
    ]);
    assert.deepEqual([home.thief.marks, home.thief.weapons[0].marks, home.victim.marks], [{}, {}, {}]);
  });

  test(`a dying victim who is sent by ${carrier} gets up once healed`, async () => {
    const [home, phone] = [new Browser("hamish", "commoner"), new Browser()];
    home.type({ "options.zero_hp": "game_system" });
    await home.strike([15]);
    await phone.receive(home, carrier);
    assert.deepEqual(phone.shown, ["Commoner: -7, Dying", "Famous Hamish"]);
    phone.type({ "victim.hp": "2" });
    await phone.pass("nothing");
    assert.deepEqual(phone.shown, ["Commoner: 2", "Famous Hamish"]);
  });

  for (const [kind, rolls] of Object.entries({ wound: WOUND, miss: MISS })) {
    test(`a ${kind} that is undone in the other browser leaves the log, by ${carrier}`, async () => {
      const [home, phone] = [new Browser(), new Browser()];
      await home.strike(rolls);
      await phone.receive(home, "export");
      await phone.undo();
      await home.receive(phone, carrier, "replace");
      assert.deepEqual([home.state.log, home.shown], [[], ["Bob", "Guard: 21"]]);
    });
  }
}

for (const [choice, blows, guard] of [
  ["keep", 0, "Guard: 21"],
  ["replace", 1, "Guard: 19"],
]) {
  test(`a blow that was undone here comes back only with its wound: ${choice}`, async () => {
    const [home, phone] = [new Browser(), new Browser()];
    await home.strike(WOUND);
    await phone.receive(home, "export");
    await home.undo();
    await home.receive(phone, "export", choice);
    assert.deepEqual([home.state.log.length, home.shown], [blows, ["Bob", guard]]);
  });
}

test("a blow stays in the log with the wound that the user keeps", async () => {
  const [home, phone] = [new Browser(), new Browser()];
  await home.strike(WOUND);
  await phone.receive(home, "export");
  await phone.undo();
  await home.receive(phone, "export", "keep");
  await home.undo();
  assert.deepEqual(home.shown, ["Bob", "Guard: 21"]);
});

// The phone's blow is the latest in the log. Undoing it heals only a guard who took it.
for (const [choice, chosen, undone] of [
  ["keep", ["Guard: 10"], ["Guard: 10"]],
  ["replace", ["Guard: 17"], ["Guard: 19"]],
  ["both", ["Guard 2: 17", "Guard: 10"], ["Guard 2: 19", "Guard: 10"]],
]) {
  test(`after "${choice}", undoing the other browser's blow heals only the guard who took it`, async () => {
    const [home, phone] = [new Browser(), new Browser()];
    await home.strike(WOUND);
    await phone.receive(home, "export");
    await phone.strike(WOUND);
    home.type({ "victim.hp": "10" });
    await home.receive(phone, "export", choice);
    assert.deepEqual(home.shown, ["Bob", ...chosen]);
    await home.undo();
    assert.deepEqual(home.shown, ["Bob", ...undone]);
  });
}

test("replacing never leaves two of one name, and lets two characters swap theirs", async () => {
  const [home, phone] = [new Browser(), new Browser()];
  await home.strike(WOUND);
  await phone.receive(home, "export");
  phone.type({ "victim.name": "Guard 2" });
  home.add("victim", { victim: { name: "Guard", hp: 5 } });
  await home.receive(phone, "export", "replace");
  assert.deepEqual(home.shown, ["Bob", "Guard 2 2: 19", "Guard 2: 5"]);

  await phone.receive(home, "export", "replace");
  for (const [index, each] of phone.state.characters.filter(({ role }) => role === "victim").entries()) {
    select(phone.state, each);
    phone.type({ "victim.name": ["Guard 2", "Guard 2 2"][index] });
  }
  await home.receive(phone, "export", "replace");
  assert.deepEqual(home.shown, ["Bob", "Guard 2 2: 5", "Guard 2: 19"]);
});

test("a scenario file costs our version nothing that it cannot carry", async () => {
  const home = withGuesses();
  home.victim.temp_hp = 4;
  const { marks } = structuredClone(home.victim);
  const text = JSON.stringify(scenarioOf(home.state));
  wield(home.thief, stock()[0]);
  const asked = await home.open(await readScenario(text.replace('"level":"3"', '"level":"4"')), "replace");
  assert.deepEqual(rows(asked), [["Level or hit dice", "3", "4"]]);
  assert.deepEqual([home.victim.marks, home.victim.temp_hp], [marks, 4]);
  assert.deepEqual(
    [home.thief.values["weapon.name"], home.thief.marks],
    ["cosh", { "weapon.kind": "assumed" }],
  );
});

test("a sleeper who is replaced from a scenario file keeps their countdown", async () => {
  const home = await withSleeper();
  const text = JSON.stringify(scenarioOf(home.state)).replace('"57"', '"50"');
  await home.open(await readScenario(text), "replace");
  assert.deepEqual(home.shown, ["Captain Halcyon: 50, 7 rounds left", "Famous Hamish"]);
});

test("a link of version 1 still brings its ids and its sleeper's rounds", async () => {
  const [home, phone] = [await withSleeper(), new Browser()];
  const { attacker, victim } = home.state;
  const scenario = JSON.stringify(scenarioOf(home.state));
  const link = await readFragment(`${new URLSearchParams({ v: 1, attacker, victim, rounds: 7, scenario })}`);
  await phone.open(await readScenario(link.scenario, link.extras));
  assert.deepEqual([phone.shown, phone.victim.id], [home.shown, victim]);
});

test("a link holds nobody else, and no log", async () => {
  const home = await withSleeper();
  home.add("victim", { victim: { name: "Porter", hp: 5 } });
  const { table } = await readFragment(await fragmentOf(home.state));
  assert.deepEqual([table.characters.map(({ id }) => id), table.log], [[home.thief.id, home.victim.id], []]);
});

const packed = (text) => `v=3&table=${encodeURIComponent(deflateSync(text).toString("base64"))}`;

test("a link that is cut short anywhere, or garbled, is damaged, and a later one is newer", async () => {
  const whole = packed(serialize(new Browser().state));
  assert.equal((await readFragment(whole)).carrier, "link");
  const cut = [3, 7, 10, 11, 100, -30].map((end) => whole.slice(0, end));
  for (const bad of [...cut, "v=1&attacker=a-b", "v=3&table=*", packed("{}")])
    assert.equal(await readFragment(bad), "damaged", bad);
  assert.equal(await readFragment("v=4"), "newer");
  assert.equal(await readFragment("odds-title"), null);
});

test("a link still opens if its Base64 is not escaped", async () => {
  const { state } = new Browser();
  // Uncompressed, three of these in a row always give a "+".
  state.characters[0].values["attacker.name"] = ">>>";
  const table = deflateSync(serialize(state), { level: 0 }).toString("base64");
  assert.ok(table.includes("+"));
  assert.equal((await readFragment(`v=3&table=${table}`)).carrier, "link");
});

test("a link that unpacks to more than an export may hold is too big", async () => {
  const text = serialize(new Browser().state);
  assert.equal((await readFragment(packed(text.padEnd(16e6)))).carrier, "link");
  assert.equal(await readFragment(packed(text.padEnd(16e6 + 1))), "too_big");
});

test("an actor is still at the table after a knockout on them is undone, but not while wounded", async () => {
  const home = new Browser("hamish", "halcyon");
  home.add("victim", { victim: { name: "Sentry", hp: 68, unconscious: false, head_reachable: true } });
  const actor = structuredClone(home.victim);
  await home.strike(KNOCKOUT);
  assert.equal(hasTwin(home.state, actor), false);
  await home.undo();
  assert.equal(hasTwin(home.state, actor), true);
});

test("an actor whose name begins another's is not taken for them, but a numbered copy is", () => {
  const home = new Browser();
  const actor = (name) => characterFrom("victim", { victim: { name, hp: 4 } });
  home.state.characters.push(actor("Anna"), actor("Bert 2"));
  assert.deepEqual([hasTwin(home.state, actor("Ann")), hasTwin(home.state, actor("Bert"))], [false, true]);
});

const rule = (id, name, text) => ({ id, name, text, description: "", conditions: [], source: "" });

for (const [carrier, names] of [
  ["link", ["Sleep", "Sleep 2"]],
  ["export", ["Sleep", "Heavy", "Sleep 2"]],
]) {
  test(`a rule set that comes by ${carrier} is added once, and never replaces one`, async () => {
    const [home, phone] = [new Browser(), new Browser()];
    const ours = rule("own-1", "Sleep", "ours");
    home.state.own_rules = [ours];
    phone.state.own_rules = [rule("own-2", "Heavy", "heavy"), rule("own-1", "Sleep", "theirs")];
    phone.type({ ruleset: "own-1" });
    for (const _time of [1, 2]) await home.receive(phone, carrier);
    assert.deepEqual(
      home.state.own_rules.map(({ name }) => name),
      names,
    );
    assert.deepEqual(home.state.own_rules[0], ours);
    if (carrier === "link") assert.equal(ownRuleOf(home.state).text, "theirs");
  });
}

test("an export's chosen rule set is ours with the same file, whatever its id", () => {
  const [{ state }, phone] = [new Browser(), new Browser()];
  state.own_rules = [rule("own-1", "Sleep", "same")];
  Object.assign(phone.state, { own_rules: [rule("own-2", "Sleep", "same")], rules: { ruleset: "own-2" } });
  merge(state, phone.state, new Map([[RULES, "replace"]]));
  assert.deepEqual([state.own_rules.length, state.rules], [1, { ruleset: "own-1" }]);
});
