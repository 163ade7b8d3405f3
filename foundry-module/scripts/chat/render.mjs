/** Draws our chat messages from their flags, differently for each user. A message's stored content is only a summary. */

import { element } from "../../shared/views/element.mjs";
import { pause } from "../../shared/views/steady.mjs";
import { listenIn } from "../foundry/browser-windows.mjs";
import { connection } from "../foundry/connection.mjs";
import { flag } from "../foundry/flags.mjs";
import { asGm, ID } from "../foundry/module.mjs";
import { tokenOf } from "../foundry/tokens.mjs";
import { isByGm } from "../foundry/users.mjs";
import { word } from "../foundry/words.mjs";
import { faceOf } from "../model/faces.mjs";
import { takeName } from "../model/finds.mjs";
import { requestIn, robberyIn, tieIn } from "../model/requests.mjs";
import { ruleSetWith } from "../model/rule-sets.mjs";
import { weaponName } from "../model/weapons.mjs";
import { drawCard } from "./card.mjs";
import { CHAT, footer, line, pair, sceneLabel } from "./parts.mjs";
import { searchButton } from "./victim-buttons.mjs";
import { drawWelcome } from "./welcome.mjs";

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
export function renderMessage(message, html) {
  const content = ID in message.flags && message.visible && html.querySelector(".message-content");
  const [kind, parts] = (content && draw(message, content.textContent ?? "")) || [];
  if (!content || !parts) return;
  const root = element("div", { class: `mugging mugging-message mugging-${kind}` }, ...parts);
  listenIn(root);
  content.replaceChildren(root);
}

/**
 * Ignore clicks in the chat for a moment after a message is added or deleted. That moves the other messages, and
 * may put one card's Undo where another's was.
 */
export function steadyChat() {
  let isDue = false;
  // Foundry adds a message to the log only after its hook has run, so wait a turn.
  const soon = foundry.utils.debounce(() => {
    isDue = false;
    pause(CHAT);
  }, 0);
  const moved = () => {
    if (!isDue) soon();
    isDue = true;
  };
  Hooks.on("renderChatMessageHTML", moved);
  Hooks.on("deleteChatMessage", moved);
}

/**
 * @param {ChatMessage} message
 * @param {string} text Its summary.
 * @returns {[string, (HTMLElement | false | null)[]] | null} What kind of message it is, and its parts.
 */
function draw(message, text) {
  const request = requestIn(message);
  if (request) return ["request", [...drawRequest(request), ...waiting(message)]];
  const about = (/** @type {string} */ token) =>
    element("p", { "data-mugging-token": token }, text, " ", sceneLabel(token));
  const victim = (tieIn(message) ?? robberyIn(message))?.victim;
  if (victim !== undefined) return ["request", [about(victim), ...waiting(message)]];
  if (!isByGm(message)) return null;
  if (flag(message, "welcome") && game.user.isGM) return ["welcome", drawWelcome()];
  const [card, news] = [flag(message, "card"), flag(message, "news")];
  if (card) return ["card", drawCard(String(message.id), card)];
  const actions = {
    undo_robbery: news?.undo?.length > 0 && asGm((gm) => gm.undoAll(news.undo)),
    alarm: Boolean(news?.alarm) && asGm((gm) => gm.raiseAlarm(String(message.id))),
  };
  const forGms = game.user.isGM && Object.values(actions).some(Boolean) && footer(actions);
  const look = news?.look && footer({ search: searchButton({ thief: news.look.thief, victim: news.token }) });
  return news && ["news", [about(news.token), forGms, look]];
}

/** @param {import("../model/requests.mjs").Request} request */
function drawRequest(request) {
  const thief = tokenOf(request.thief);
  const follows = [request.tie && word("button.tie"), request.take && takeName(request.take)].filter(Boolean);
  const rules = ruleSetWith(request.ruleset);
  return [
    pair(faceOf(thief), faceOf(tokenOf(request.victim)), request),
    thief?.actor?.isOwner ? line(word("ui.with", { weapon: weaponName(request) })) : null,
    rules ? line(`${word("desk.ruleset")}: ${rules.name}`) : null,
    follows.length ? line(`${word("follow.title")}: ${follows.join(" · ")}`) : null,
    request.note ? element("blockquote", {}, request.note) : null,
  ];
}

/** @param {ChatMessage} message A request. */
function waiting(message) {
  const review = game.user.isGM && asGm((gm) => gm.openPrompt(message.id));
  const withdraw = message.author?.isSelf && (() => connection().unlessDropped(message.delete()));
  const banner = element("p", { class: "mugging-banner mugging-verdict" }, word("request.waiting"));
  return [banner, footer({ review, withdraw })];
}
