import assert from "node:assert/strict";
import { test } from "node:test";
import {
  isCombatMovingTime,
  roundsLeft,
  startTimer,
  tallies,
} from "../../../../foundry-module/scripts/gm/world/clock.mjs";

const ROUND = 60;

/** The world at `time`, with the round of each combat by its id. */
function at(time, { running = {}, ended = {}, roundTime = 0 } = {}) {
  return {
    time,
    roundTime,
    running: new Map(Object.entries(running)),
    ended: new Map(Object.entries(ended)),
  };
}

/** The timer as it would be stored after a look at `now`. */
const saved = (timer, now) => ({ ...timer, combats: tallies(timer, now) });

test("a round that has only begun is still left, and the count stops at 0", () => {
  const timer = startTimer(7, ROUND, at(1000));
  const left = [0, 59, 60, 419, 420, 9999].map((passed) => roundsLeft(timer, at(1000 + passed)));
  assert.deepEqual(left, [7, 7, 6, 1, 0, 0]);
});

test("a knockout that lasts until the GM ends it has no count", () => {
  assert.equal(roundsLeft({ ...startTimer(7, ROUND, at(0)), seconds: null }, at(9999)), null);
});

test("a combat only moves time in a game system that gives a round a length", () => {
  const worlds = [{ running: { fight: 1 }, roundTime: 6 }, { running: { fight: 1 } }, { roundTime: 6 }];
  assert.deepEqual(
    worlds.map((world) => isCombatMovingTime(at(0, world))),
    [true, false, false],
  );
});

for (const roundTime of [0, 6, ROUND]) {
  const after = (rounds, more, seconds = 0) => at(rounds * roundTime + seconds, { roundTime, ...more });
  const when = `when Foundry adds ${roundTime} seconds a round`;

  test(`a combat round counts once ${when}`, () => {
    const timer = startTimer(7, ROUND, after(0, { running: { fight: 3 } }));
    assert.equal(roundsLeft(timer, after(2, { running: { fight: 5 } })), 5);
  });

  test(`two combats side by side count once ${when}`, () => {
    const timer = startTimer(7, ROUND, after(0, { running: { inside: 1, outside: 4 } }));
    assert.equal(roundsLeft(timer, after(5, { running: { inside: 4, outside: 6 } })), 4);
  });

  test(`time and one combat after another add up ${when}`, () => {
    let timer = startTimer(7, ROUND, after(0, { running: { first: 1 } }));
    timer = saved(timer, after(2, { ended: { first: 3 } }));
    assert.equal(roundsLeft(timer, after(3, { running: { second: 2 } }, ROUND)), 3);
  });

  test(`a round that is stepped back is not counted ${when}`, () => {
    let timer = startTimer(7, ROUND, after(0, { running: { fight: 1 } }));
    timer = saved(timer, after(3, { running: { fight: 4 } }));
    assert.equal(roundsLeft(timer, after(2, { running: { fight: 3 } })), 5);
  });

  test(`a round that is set without moving the clock counts ${when}`, () => {
    const timer = startTimer(7, ROUND, after(0, { running: { fight: 1 } }));
    assert.equal(roundsLeft(timer, after(0, { running: { fight: 4 } })), 4);
  });
}
