/** Every write to the chat. A message's id is chosen beforehand, so posting it twice posts it once. */

import { amended, flagged } from "../../foundry/flags.mjs";
import { isByGm } from "../../foundry/users.mjs";
import { paragraph, word } from "../../foundry/words.mjs";
import { isRequest } from "../../model/requests.mjs";

/** @import { World } from "./world.mjs" */

export class Chat {
  /** @type {Set<string>} The ids of the messages that hold requests, so that the log is searched only once. */
  #requestIds = new Set();
  #world;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
    const track = (/** @type {ChatMessage} */ message) => {
      if (isRequest(message)) this.#requestIds.add(String(message.id));
    };
    game.messages.forEach(track);
    Hooks.on("createChatMessage", track);
    Hooks.on("deleteChatMessage", ({ id }) => void this.#requestIds.delete(String(id)));
  }

  /** @returns {ChatMessage.Stored[]} The messages that hold requests, oldest first. */
  requests() {
    return [...this.#requestIds].flatMap((id) => game.messages.get(id) ?? []);
  }

  /**
   * @param {string} _id A player's message that has taken this id is deleted.
   * @param {string} text
   * @param {object} data Its recipients and flags.
   */
  async post(_id, text, data) {
    const existing = game.messages.get(_id);
    if (existing && isByGm(existing)) return;
    if (existing) await this.delete(existing);
    const message = { _id, speaker: { alias: word("ui.title") }, content: paragraph(text), ...data };
    await this.#world.once(
      word("ui.chat"),
      () => ChatMessage.implementation.create(message, { keepId: true }),
      () => game.messages.has(_id),
    );
  }

  /**
   * Post one line about a token.
   * @param {string} id
   * @param {string} text
   * @param {{token: string, whisper: string[], more?: object}} details The token's UUID; who is told, or empty
   * for everyone; and anything else to store.
   */
  postLine(id, text, { token, whisper, more }) {
    return this.post(id, text, { whisper, ...flagged("news", { token, ...more }) });
  }

  /**
   * @param {string} id
   * @param {string} text What the message now says.
   * @param {{key: string, changes: object, isDone: () => boolean}} flag The change to one of our flags on it.
   */
  edit(id, text, { key, changes, isDone }) {
    const data = { content: paragraph(text), ...amended(key, changes) };
    return this.#world.once(word("ui.chat"), async () => game.messages.get(id)?.update(data), isDone);
  }

  /** @param {ChatMessage.Stored} message */
  delete(message) {
    return this.#world.once(
      word("ui.chat"),
      () => message.delete(),
      () => !game.messages.has(message.id),
    );
  }
}
