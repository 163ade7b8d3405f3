import assert from "node:assert/strict";
import { test } from "node:test";

import { Roster } from "../../../foundry-module/shared/roster/roster.mjs";

const RULES = ["kerry", "noah", "own"];
const people = (...names) => names.map((name) => ({ id: name, name, input: { name } }));

/** A core that gives a dragon's row two cells at a time, and any other row whole. */
function core(requests) {
  return async (request) => {
    requests.push(request);
    const { thieves, victims, start } = request;
    const end = victims[0].name === "dragon" ? start + 2 : Number.POSITIVE_INFINITY;
    const prospects = thieves.map((thief, place) => {
      const inPart = RULES.filter((_, rule) => place * 3 + rule >= start && place * 3 + rule < end);
      return Object.fromEntries(inPart.map((id) => [id, `${thief.name} ${victims[0].name} ${id}`]));
    });
    return { victims: [{ hp: "1", prospects }], wording: {}, ...(end < thieves.length * 3 && { next: end }) };
  };
}

test("a row that comes in parts is shown only when it is whole", async () => {
  const [requests, sizes] = [[], new Set()];
  const roster = new Roster(core(requests), () => {
    for (const { odds } of roster.pairs) sizes.add(Object.keys(odds).length);
  });
  await roster.update({}, people("Ann", "Bo"), people("guard", "dragon", "cook"));
  assert.deepEqual(
    requests.map(({ victims, start }) => `${victims[0].name} ${start}`),
    ["guard 0", "dragon 0", "dragon 2", "dragon 4", "cook 0"],
  );
  assert.deepEqual([...sizes], [3]);
  assert.equal(roster.pairs.length, 6);
  for (const { thief, victim, odds } of roster.pairs)
    assert.deepEqual(
      Object.entries(odds),
      RULES.map((id) => [id, `${thief.name} ${victim.name} ${id}`]),
    );
});

test("thieves go four to a request, and one with a very large sheet goes alone", async () => {
  const requests = [];
  const thieves = people(..."abcdefg");
  thieves[5].input.items = "x".repeat(400_000);
  await new Roster(core(requests), () => {}).update({}, thieves, people("guard"));
  assert.deepEqual(
    requests.map((request) => request.thieves.map(({ name }) => name).join("")),
    ["abcd", "e", "f", "g"],
  );
});
