/** Each probe tests one thing that the module takes on trust about Foundry, on temporary documents. */

import { roll } from "../../dice.mjs";
import { flag, flagged, lastWriter } from "../../documents.mjs";
import { ID, self } from "../../module.mjs";
import { word } from "../../words.mjs";
import { engine } from "../engine.mjs";
import { currentBook } from "../ledger/ledger.mjs";
import { derivedId } from "../world/ids.mjs";
import { isDefined } from "../world/versions.mjs";
import { playHamish } from "./hamish.mjs";

/**
 * @import { Temporary } from "./hamish.mjs"
 * @typedef {(temporary: Temporary) => Promise<boolean | null>} Probe Null if there is nothing to try it on.
 */

/** @param {Temporary} temporary */
async function scratchPages(temporary) {
  const journal = await temporary(JournalEntry.implementation.create({ name: word("check.scratch") }));
  const _id = derivedId(String(journal.id));
  /** @param {object} data */
  const add = (data) => {
    const page = { _id, name: _id, type: "text", ...flagged("probe", data) };
    return journal.createEmbeddedDocuments("JournalEntryPage", [page], { keepId: true });
  };
  return { journal, add, page: () => journal.pages.get(_id) };
}

/**
 * @param {Temporary} temporary
 * @param {"createChatMessage" | "renderChatMessageHTML"} hook
 * @returns {Promise<{message: ChatMessage, _id: string, heard: any[] | null}>} With the hook's arguments.
 */
async function whisper(temporary, hook) {
  const _id = foundry.utils.randomID();
  const { promise, resolve } = Promise.withResolvers();
  const listener = Hooks.on(hook, (/** @type {any[]} */ ...args) => args[0].id === _id && resolve(args));
  try {
    const data = { _id, content: word("check.scratch"), whisper: [game.user.id] };
    const message = await temporary(ChatMessage.implementation.create(data, { keepId: true }));
    setTimeout(resolve, 3000, null);
    return { message, _id, heard: await promise };
  } finally {
    Hooks.off(hook, listener);
  }
}

/** @type {Record<string, Probe>} By the key of its description, under `probe.`. */
export const PROBES = {
  async duplicate(temporary) {
    const { journal, add, page } = await scratchPages(temporary);
    const [first, second] = await Promise.allSettled([add({ nonce: "first" }), add({ nonce: "second" })]);
    const onlyFirst = journal.pages.size === 1 && flag(page(), "probe")?.nonce === "first";
    return first.status === "fulfilled" && second.status === "rejected" && onlyFirst;
  },

  async flags(temporary) {
    const { add, page } = await scratchPages(temporary);
    await add({ list: [1, 2], nested: { kept: 1, changed: 1 }, cleared: { was: 1 } });
    await page()?.update(flagged("probe", { list: [3], nested: { changed: 2 }, cleared: null }));
    const { list, nested, cleared } = flag(page(), "probe");
    return list.join() === "3" && nested.kept === 1 && nested.changed === 2 && cleared === null;
  },

  async ledger() {
    return currentBook() !== undefined;
  },

  async message(temporary) {
    const { message, _id, heard } = await whisper(temporary, "createChatMessage");
    return message.id === _id && heard?.[2] === game.user.id && lastWriter(message)?.id === game.user.id;
  },

  async card(temporary) {
    const { heard } = await whisper(temporary, "renderChatMessageHTML");
    return Boolean(heard?.[1].querySelector(".message-content"));
  },

  async tools() {
    return canvas.ready ? Boolean(ui.controls?.controls.tokens?.tools[`${ID}-mug`]) : null;
  },

  async unlinked() {
    const token = canvas.scene?.tokens.find((each) => !each.actorLink && Boolean(each.actor));
    return token ? Boolean(token.actor?.uuid?.startsWith(`${token.uuid}.`)) : null;
  },

  async socket() {
    return self().socket === true;
  },

  async statuses() {
    return isDefined("unconscious") && isDefined("dead");
  },

  async dice() {
    const { total } = await roll("1d6+1d4", { allowInteractive: false });
    return Number.isInteger(total) && Number(total) >= 2 && Number(total) <= 10;
  },

  async engine() {
    return (await engine().call({ op: "hello" })).version === self().version;
  },

  hamish: playHamish,
};
