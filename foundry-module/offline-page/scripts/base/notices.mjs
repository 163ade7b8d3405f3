/** The messages above the form, and the questions that are asked in a dialog. */

import { button, element } from "../../../shared/views/element.mjs";
import { steadily } from "../../../shared/views/steady.mjs";
import { word } from "../state/basics.mjs";
import { byId } from "./dom.mjs";

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * Show a message above the form, in place of the last one on the same topic.
 * @param {string} topic
 * @param {string} text
 * @param {object} [options]
 * @param {boolean} [options.problem]
 * @param {boolean} [options.lasting] The user cannot dismiss it.
 * @param {HTMLElement[]} [options.actions]
 */
export function notify(topic, text, { problem = false, lasting = false, actions = [] } = {}) {
  const closers = lasting ? [] : [button(word("page.dismiss"), () => dismiss(topic), { class: "quiet" })];
  const notice = element(
    "div",
    {
      class: problem ? "notice problem" : "notice",
      "data-topic": topic,
      "data-mugging-subject": `notice ${text}`,
    },
    element("p", problem ? { role: "alert" } : {}, text),
    element("div", { class: "actions" }, ...actions, ...closers),
  );
  shown.set(topic, notice);
  steadily(() => {
    showNotices();
    if (problem || actions.length) notice.scrollIntoView({ block: "nearest" });
  });
}

/** @param {string} topic */
export function dismiss(topic) {
  if (shown.delete(topic)) steadily(showNotices);
}

/** A notice that is already shown is not redrawn, so that it keeps the focus and is not read out again. */
function showNotices() {
  const notices = [...shown.values()];
  for (const node of [...byId("notices").children]) if (!notices.includes(node)) node.remove();
  byId("notices").append(...notices.filter((node) => !node.isConnected));
}

/**
 * Ask in a modal dialog.
 * @param {string} question
 * @param {Record<string, string>} answers Each button's label, by the answer that it gives.
 * @param {...HTMLElement} content
 * @returns {Promise<string>} The answer, or "" if the user backed out.
 */
export function ask(question, answers, ...content) {
  const buttons = Object.entries(answers).map(([value, label]) =>
    button(
      label,
      () => steadily(() => dialog.close(value)),
      value ? { class: "primary" } : { autofocus: "" },
    ),
  );
  /** @type {HTMLDialogElement} */
  const dialog = element(
    "dialog",
    { "aria-label": question, "data-mugging-subject": `question ${question}` },
    element("h2", {}, question),
    ...content,
    element("div", { class: "actions" }, ...buttons),
  );
  steadily(() => {
    document.body.append(dialog);
    dialog.showModal();
  });
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/**
 * @param {string} question
 * @param {string} label Of the button that goes ahead.
 */
export async function confirmed(question, label) {
  return Boolean(await ask(question, { yes: label, "": word("page.cancel") }));
}
