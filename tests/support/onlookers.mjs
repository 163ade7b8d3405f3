/**
 * Runs the module's own code for rolls and cards without a browser, and says what each player is shown.
 *
 * The first line of input is the English words. Each later line is a list of muggings, and is answered by one.
 * The world has three players: `thief` and `victim` own those tokens, unless the thief is an NPC, and
 * `bystander` owns nothing.
 */

import { createInterface } from "node:readline";

const PLAYERS = ["thief", "victim", "bystander"];
const TOKENS = { thief: "Scene.alley.Token.thief", victim: "Scene.alley.Token.victim" };

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const words = JSON.parse((await lines.next()).value);
const users = ["gm", ...PLAYERS].map((id) => ({ id, isGM: id === "gm", active: true }));
const userOf = (id) => users.find((user) => user.id === id);
const listeners = [];

/** The mugging in hand, the total that its next die will show, and what each player has been shown of it. */
let played, nextTotal, shown;

function showTo(ids, text) {
  for (const id of PLAYERS) if (!ids?.length || ids.includes(id)) shown[id].push(text);
}

function token(id) {
  const owns = (user) => user.id === id && !(id === "thief" && played.npc);
  return { name: id, actor: { uuid: id, testUserPermission: owns, statuses: new Set(), appliedEffects: [] } };
}

/** An element whose text has a line for each child, and keeps its attributes. */
function createElement() {
  const parts = [];
  return {
    dataset: {},
    classList: { toggle() {} },
    addEventListener() {},
    setAttribute: (name, value) => parts.push(`[${name}=${value}]`),
    append: (...children) => parts.push(...children),
    toString: () => parts.join("\n"),
  };
}

/** The player who is asked reads their roll window, and rolls. */
async function answer(ask) {
  const { text, label } = await RollWindow.prototype._prepareContext.call({ ask });
  showTo([ask.user], `Asked: ${text} ${label}`);
  showTo(ask.seenBy, `Dice: ${ask.need.dice} = ${nextTotal}`);
  const reply = { type: "roll", key: ask.key, total: nextTotal, tab: ask.user };
  for (const listener of listeners) listener(reply, ask.user);
}

Object.assign(globalThis, {
  document: { createElement },
  Hooks: { on() {}, callAll() {} },
  Handlebars: { registerHelper() {} },
  foundry: {
    utils: { randomID: () => "tab", debounce: () => () => {} },
    applications: { api: { ApplicationV2: class {}, HandlebarsApplicationMixin: (base) => base } },
  },
  Roll: class {
    constructor(formula) {
      this.formula = formula;
    }
    evaluate = async () => ({ formula: this.formula, total: nextTotal });
  },
  game: {
    users: Object.assign(users, { get: userOf }),
    system: { id: "none" },
    modules: { get: () => ({ flags: { mugging: { systems: {}, any_system: { disabling_statuses: [] } } } }) },
    scenes: { get: () => ({ tokens: { get: token } }) },
    settings: { get: (_id, key) => ({ playersRoll: true, showRounds: played.showRounds })[key] },
    i18n: {
      lang: "en",
      has: (key) => key.replace("MUGGING.", "") in words,
      format: (key, values) =>
        words[key.replace("MUGGING.", "")].replace(/\{(\w+)\}/g, (_, slot) => values[slot]),
    },
    socket: {
      on: (channel, listener) => channel.startsWith("module.") && listeners.push(listener),
      emit: (_channel, message) => message.type === "ask" && answer(message),
    },
    dice3d: {
      showForRoll: (roll, _user, _sync, ids) => showTo(ids, `Dice: ${roll.formula} = ${roll.total}`),
    },
  },
});

const load = (path) => import(`../../foundry-module/scripts/${path}.mjs`);
const { drawCard } = await load("chat/card");
const { postBlowCard } = await load("gm/jobs/blow/cards");
const { Players } = await load("gm/tab/players");
const { Rolls } = await load("gm/jobs/blow/rolls");
const { RollWindow } = await load("player/roll-window");
const context = {
  players: new Players({ listen() {}, announce() {} }),
  chat: { post: (_id, content, data) => ({ content, ...data }) },
};

/** @returns What each player is shown of `played`: roll windows, 3D dice, the message and its card. */
async function watch() {
  const { npc, rolls, outcome, rules } = played;
  const face = (name) => ({ name, img: null });
  const cast = { thief: face("Thief"), victim: face("Victim"), weapon: "Weapon" };
  const body = {
    ...TOKENS,
    victimActorUuid: "victim",
    author: npc ? "gm" : "thief",
    audience: "everyone",
    cast,
    publicCast: npc ? { ...cast, weapon: null } : cast,
    basis: "{}",
    rolls: [],
    passed: [],
    ending: outcome.result,
    outcome,
    writes: { hp_before: outcome.hp_after + outcome.damage, hp_after: outcome.hp_after },
  };
  shown = Object.fromEntries(PLAYERS.map((id) => [id, []]));
  game.user = userOf("gm");
  const record = { id: "mugging", body };
  const dice = new Rolls(context, {
    record,
    body,
    isCurrent: true,
    check() {},
    save: (changes) => Object.assign(body, changes),
  });
  for (const { need, total } of rolls) {
    nextTotal = total;
    await dice.make(need);
    await dice.save({});
  }
  const { content, whisper, flags } = await postBlowCard(context, record);
  showTo(whisper, content);
  for (const id of PLAYERS) {
    game.user = userOf(id);
    const parts = drawCard(record.id, { ...flags.mugging.card, rules });
    shown[id].push(...parts.filter(Boolean).join("\n").split("\n"));
  }
  return shown;
}

for await (const line of lines) {
  const replies = [];
  for (played of JSON.parse(line)) replies.push(await watch());
  console.log(JSON.stringify(replies));
}
process.exit();
