/** The chat log. Content is shown as stored, uncleaned, so that unescaped text cannot go unnoticed. */

import { Hooks } from "./hooks.mjs";
import { element } from "./utils.mjs";
import { world } from "./wire.mjs";

/** How many of the latest messages a page draws when it loads. */
const BATCH = 100;

const log = document.querySelector(".chat-log");
const cards = new Map();

function card(message, hooked) {
  const names = message.whisper.map((id) => game.users.get(id)?.name).join(", ");
  const header = element(
    "header",
    { className: "message-header flexrow" },
    element("h4", { className: "message-sender", textContent: message.alias }),
    element("span", { className: "message-metadata", textContent: "now" }),
    names && element("span", { className: "whisper-to", textContent: `To: ${names}` }),
    message.flavor && element("span", { className: "flavor-text", innerHTML: message.flavor }),
  );
  const html = element(
    "li",
    { className: `chat-message message flexcol${names ? " whisper" : ""}`, "data-message-id": message.id },
    header,
    element("div", { className: "message-content", innerHTML: message.content }),
  );
  if (hooked) Hooks.callAll("renderChatMessageHTML", message, html, {});
  return html;
}

function erase(message) {
  cards.get(message.id)?.remove();
  cards.delete(message.id);
}

function show(message) {
  if (!message.visible) return erase(message);
  const old = cards.get(message.id);
  const html = card(message, !old || world.profile.switches.chat_hook_repeats);
  cards.set(message.id, html);
  if (old) old.replaceWith(html);
  else log.append(html);
}

export function follow(action, message) {
  if (action !== "update") erase(message);
  if (action !== "delete") show(message);
}

export function drawChat() {
  game.messages.contents.slice(-BATCH).forEach(show);
}
