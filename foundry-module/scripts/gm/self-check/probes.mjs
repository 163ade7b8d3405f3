/** Each probe tests one of the module's assumptions about Foundry, on temporary documents. */

import { BridgeEngine } from "../../../shared/engine/bridge-engine.mjs";
import { roll } from "../../foundry/dice.mjs";
import { flag, flagged } from "../../foundry/flags.mjs";
import { ID, self, wants } from "../../foundry/module.mjs";
import { lastWriter } from "../../foundry/users.mjs";
import { word } from "../../foundry/words.mjs";
import { chosenBridge } from "../tab/engine.mjs";
import { context } from "../this-tab.mjs";
import { derivedId } from "../world/ids.mjs";
import { isDefined } from "../world/versions.mjs";
import { drawOnMap, drawWindows } from "./drawing.mjs";
import { playHamish } from "./hamish.mjs";
import { moveDagger } from "./robbery.mjs";
import { clearScratch, made, scratchData } from "./scratch.mjs";
import { redrawWhileTyping } from "./typing.mjs";

/** @typedef {(work: import("../work.mjs").Work) => Promise<boolean | null>} Probe Gives whether it passed, or null if it does not apply. */

async function scratchPages() {
  const journal = await made(() => JournalEntry.implementation.create(scratchData()));
  const _id = derivedId(String(journal.id));
  /** @param {object} data */
  const add = (data) => {
    const page = { _id, name: _id, type: "text", ...flagged("probe", data) };
    return context.world.write(() =>
      journal.createEmbeddedDocuments("JournalEntryPage", [page], { keepId: true }),
    );
  };
  return { journal, add, page: () => journal.pages.get(_id) };
}

/**
 * @param {"createChatMessage" | "renderChatMessageHTML"} hook
 * @returns {Promise<{message: ChatMessage, _id: string, heard: any[] | null}>} With the hook's arguments.
 */
async function whisper(hook) {
  const _id = foundry.utils.randomID();
  const { promise, resolve } = Promise.withResolvers();
  const listener = Hooks.on(hook, (/** @type {any[]} */ ...args) => args[0].id === _id && resolve(args));
  try {
    const data = { _id, content: word("check.scratch"), whisper: [game.user.id], ...flagged("scratch", {}) };
    const message = await made(() => ChatMessage.implementation.create(data, { keepId: true }));
    setTimeout(resolve, 3000, null);
    return { message, _id, heard: await promise };
  } finally {
    Hooks.off(hook, listener);
  }
}

/** @type {Record<string, Probe>} Each has the messages `probe.<name>` and `remedy.<name>`. */
export const PROBES = {
  async duplicate() {
    const { journal, add, page } = await scratchPages();
    const [first, second] = await Promise.allSettled([add({ nonce: "first" }), add({ nonce: "second" })]);
    const onlyFirst = journal.pages.size === 1 && flag(page(), "probe")?.nonce === "first";
    return first.status === "fulfilled" && second.status === "rejected" && onlyFirst;
  },

  async flags() {
    const { add, page } = await scratchPages();
    await add({ list: [1, 2], nested: { kept: 1, changed: 1 }, cleared: { was: 1 } });
    await context.world.write(async () =>
      page()?.update(flagged("probe", { list: [3], nested: { changed: 2 }, cleared: null })),
    );
    const { list, nested, cleared } = flag(page(), "probe");
    return list.join() === "3" && nested.kept === 1 && nested.changed === 2 && cleared === null;
  },

  async ledger() {
    return context.ledger.exists;
  },

  async message() {
    const { message, _id, heard } = await whisper("createChatMessage");
    return message.id === _id && heard?.[2] === game.user.id && lastWriter(message)?.id === game.user.id;
  },

  async card() {
    const { heard } = await whisper("renderChatMessageHTML");
    return Boolean(heard?.[1].querySelector(".message-content"));
  },

  async tools() {
    return canvas.ready ? Boolean(ui.controls?.controls.tokens?.tools[`${ID}-mug`]) : null;
  },

  windows: drawWindows,
  focus: redrawWhileTyping,
  map: drawOnMap,

  async socket() {
    return self().socket === true;
  },

  async statuses() {
    return isDefined("unconscious") && isDefined("dead") && wants().bonds.ids.some(isDefined);
  },

  async dice() {
    const { total } = await roll("1d6+1d4", { allowInteractive: false });
    return Number.isInteger(total) && Number(total) >= 2 && Number(total) <= 10;
  },

  async engine() {
    return (await context.engine.call({ op: "hello" })).version === self().version;
  },

  async bridge() {
    const options = chosenBridge();
    if (!options) return null;
    // Open a separate connection. The engine in use would hide a failure by falling back on the Worker.
    const bridge = new BridgeEngine(options);
    await bridge.start().finally(() => bridge.stop());
    return true;
  },

  hamish: playHamish,
  robbery: moveDagger,

  async cleanup() {
    await clearScratch();
    return true;
  },
};
