/** Draws our chat messages for whoever is looking. What a message stores as content is only a summary. */

import { element } from "../../shared/views/element.mjs";
import { pause } from "../../shared/views/steady.mjs";
import { flag, isByGm, tokenOf } from "../documents.mjs";
import { faceOf } from "../faces.mjs";
import { asGm } from "../module.mjs";
import { requestIn, weaponName } from "../requests.mjs";
import { word } from "../words.mjs";
import { drawCard } from "./card.mjs";
import { CHAT, footer, line, pair } from "./parts.mjs";

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
export function renderMessage(message, html) {
  const request = requestIn(message);
  const card = flag(message, "card");
  if (!(request || card) || !message.visible) return;
  const parts = request ? drawRequest(message, request) : isByGm(message) && drawCard(message, card);
  if (!parts) return;
  const kind = request ? "request" : "card";
  html
    .querySelector(".message-content")
    ?.replaceChildren(element("div", { class: `mugging mugging-message mugging-${kind}` }, ...parts));
}

/** Each message that comes or goes moves the others, and may put one card's Undo where another's was. */
export function steadyChat() {
  // Foundry adds a message to the log after its hook.
  const moved = foundry.utils.debounce(() => pause(CHAT), 0);
  Hooks.on("renderChatMessageHTML", () => void moved());
  Hooks.on("deleteChatMessage", () => void moved());
}

/**
 * @param {ChatMessage} message
 * @param {import("../requests.mjs").Request} request
 */
function drawRequest(message, request) {
  const thief = tokenOf(request.thief);
  const review = game.user.isGM && asGm((gm) => gm.openPrompt(message.id));
  const withdraw = message.author?.isSelf && (() => message.delete());
  return [
    pair(faceOf(thief), faceOf(tokenOf(request.victim))),
    ...(thief?.actor?.isOwner ? [line(word("ui.with", { weapon: weaponName(request) }))] : []),
    ...(request.note ? [element("blockquote", {}, request.note)] : []),
    line(word("request.waiting"), "verdict"),
    footer({ review, withdraw }),
  ];
}
