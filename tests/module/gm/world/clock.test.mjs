import assert from "node:assert/strict";
import { test } from "node:test";
import {
  countToStore,
  isOver,
  roundsLeft,
  runFor,
  secondsLeft,
  startTimer,
} from "../../../../foundry-module/scripts/gm/world/clock.mjs";

const ROUND = 60;
const TURNS = 3;

/** A world with a sleeper who is out for 7 rounds. Each action stores the count as the module would. */
class Evening {
  constructor({ roundTime = 0, turnTime = 0, running = {} } = {}) {
    this.now = { time: 1000, roundTime, turnTime, combats: new Map() };
    for (const [id, round] of Object.entries(running))
      this.now.combats.set(id, { round, turn: 0, turns: TURNS, ended: false });
    this.timer = startTimer(7, ROUND, this.now);
    this.writes = 0;
  }

  get left() {
    return roundsLeft(this.timer, this.now);
  }

  #store() {
    const [left, count] = [this.left, countToStore(this.timer, this.now)];
    if (!count) return this;
    this.timer = { ...this.timer, count };
    this.writes += 1;
    assert.equal(this.left, left, "storing the count changes nothing");
    assert.equal(countToStore(this.timer, this.now), null, "it is stored once");
    return this;
  }

  pass(seconds) {
    this.now.time += seconds;
    return this.#store();
  }

  begin(id) {
    this.now.combats.set(id, { round: 1, turn: 0, turns: TURNS, ended: false });
    return this.#store();
  }

  end(id) {
    this.now.combats.get(id).ended = true;
    return this.#store();
  }

  /** Step a combat by turns, as Foundry does. `more` is what a calendar module adds at the same moment. */
  turn(id, turns, more = 0) {
    const place = this.now.combats.get(id);
    const to = place.round * TURNS + place.turn + turns;
    this.now.time += (Math.floor(to / TURNS) - place.round) * this.now.roundTime + turns * this.now.turnTime;
    Object.assign(place, { round: Math.floor(to / TURNS), turn: to % TURNS });
    return this.pass(more);
  }

  fight(id, rounds, more = 0) {
    for (let n = Math.abs(rounds); n > 0; n--) this.turn(id, Math.sign(rounds) * TURNS, more);
    return this;
  }

  change(changes) {
    this.timer = { ...this.timer, ...changes(this.timer, this.now) };
    return this.#store();
  }
}

test("a round that has only begun is still left, the count stops at 0, and a tick needs no write", () => {
  const evening = new Evening();
  assert.deepEqual(
    [0, 59, 1, 359, 1, 9999].map((seconds) => evening.pass(seconds).left),
    [7, 7, 6, 1, 0, 0],
  );
  assert.equal(evening.writes, 0);
});

test("a calendar set back never leaves more than was rolled, and the count goes on from there", () => {
  const evening = new Evening().pass(ROUND).pass(-3600);
  assert.equal(evening.left, 7);
  assert.equal(evening.pass(6 * ROUND).left, 1);
});

test("a calendar set back never leaves more than the GM set", () => {
  const evening = new Evening().pass(3 * ROUND).change((timer, now) => runFor(timer, 2 * ROUND, now));
  assert.equal(evening.pass(-3600).left, 2);
  assert.equal(evening.pass(2 * ROUND).left, 0);
});

test("a clock that is put back and forward again counts once", () => {
  assert.equal(
    new Evening()
      .pass(5 * ROUND)
      .pass(-4 * ROUND)
      .pass(5 * ROUND).left,
    1,
  );
});

for (const meanwhile of [9999, -9999]) {
  test(`a held count goes on from where it stood, after ${meanwhile} seconds`, () => {
    const evening = new Evening().pass(2 * ROUND).change((timer, now) => ({ held: secondsLeft(timer, now) }));
    evening.pass(meanwhile).begin("fight").fight("fight", 9);
    assert.equal(isOver(evening.timer, evening.now), false);
    evening.change((timer, now) => runFor(timer, secondsLeft(timer, now), now));
    assert.deepEqual([evening.left, evening.fight("fight", 4).left], [5, 1]);
  });
}

for (const [roundTime, turnTime] of [
  [0, 0],
  [6, 0],
  [ROUND, 0],
  [600, 0],
  [ROUND, 600],
]) {
  const evening = (running) => new Evening({ roundTime, turnTime, running });
  const when = `when Foundry adds ${roundTime} seconds a round and ${turnTime} a turn`;

  test(`a combat round counts once, and a turn not at all, ${when}`, () => {
    const played = evening({ fight: 3 }).fight("fight", 2);
    assert.deepEqual(
      [played.left, ...[1, 1, 1].map((turns) => played.turn("fight", turns).left)],
      [5, 5, 5, 4],
    );
  });

  test(`two combats side by side count once ${when}`, () => {
    const played = evening({ inside: 1, outside: 4 });
    for (let n = 0; n < 3; n++) played.fight("inside", 1).fight("outside", 1);
    assert.equal(played.left, 4);
  });

  test(`time and one combat after another add up ${when}`, () => {
    const played = evening({ first: 1 }).fight("first", 2).end("first").pass(ROUND);
    assert.equal(played.begin("second").fight("second", 1).left, 3);
  });

  test(`combats add up when an old one is left open, and when it is taken up again, ${when}`, () => {
    const played = evening({ old: 5, other: 2 }).fight("old", 2).fight("other", 2);
    assert.equal(played.left, 3);
    assert.equal(played.begin("new").fight("new", 1).fight("old", 1).left, 1);
    assert.equal(played.pass(ROUND).left, 0);
  });

  test(`a round that is stepped back is not counted ${when}`, () => {
    const played = evening({ fight: 2 });
    assert.deepEqual(
      [-1, 4, -1].map((rounds) => played.fight("fight", rounds).left),
      [7, 4, 5],
    );
  });

  test(`a round that is set without moving the clock counts ${when}`, () => {
    const played = evening({ fight: 1 });
    played.now.combats.get("fight").round = 4;
    assert.equal(played.left, 4);
  });

  const calendars = {
    "with each round": (played) => played.fight("fight", 1, ROUND),
    "just before each round": (played) => played.pass(ROUND).fight("fight", 1),
    "just after each round": (played) => played.fight("fight", 1).pass(ROUND),
    "by less than a round": (played) => played.pass(6).fight("fight", 1).pass(6),
  };
  for (const [how, round] of Object.entries(calendars)) {
    test(`a calendar that moves the clock ${how} counts no round twice ${when}`, () => {
      const played = evening({ fight: 1 });
      for (let n = 0; n < 6; n++) round(played);
      assert.deepEqual([played.left, played.end("fight").left], [1, 1]);
    });
  }

  test(`between two rounds the clock counts if it is the greater ${when}`, () => {
    assert.equal(
      evening({ fight: 1 })
        .fight("fight", 1)
        .pass(4 * ROUND)
        .fight("fight", 1).left,
      2,
    );
  });
}

test("time that has passed still counts when a turn changes without moving the clock", () => {
  const played = new Evening({ roundTime: ROUND, turnTime: 600, running: { fight: 1 } }).pass(5 * ROUND);
  played.now.combats.get("fight").turn = 1;
  assert.equal(played.left, 2);
});

test("one of two combats that is stepped back and forward again counts nothing twice", () => {
  const played = new Evening({ running: { inside: 1, outside: 1 } });
  for (let n = 0; n < 3; n++) played.fight("inside", 1).fight("outside", 1);
  assert.equal(played.fight("inside", -2).fight("inside", 2).left, 4);
});

test("rounds that the GM sets in a combat begin with the next round", () => {
  const played = new Evening({ running: { fight: 1 } }).pass(3 * ROUND);
  assert.equal(played.change((timer, now) => runFor(timer, 2 * ROUND, now)).fight("fight", 1).left, 1);
});

test("the worked example in clock.mjs is true", () => {
  const evening = new Evening({ roundTime: 6 });
  const rows = [
    [() => evening.pass(60), 360],
    [() => evening.begin("a"), 360],
    [() => evening.fight("a", 1), 300],
    [() => evening.pass(120), 180],
    [() => evening.fight("a", 1), 180],
    [() => evening.end("a"), 180],
    [() => evening.pass(180), 0],
  ];
  for (const [happen, left] of rows) assert.equal(secondsLeft(happen().timer, evening.now), left);
  assert.deepEqual([evening.now.time - 1000, evening.timer.count.passed, evening.writes], [372, 240, 4]);
});
