/** Shows how a file or a link differs from what the page has, and asks which to keep. */

import { element } from "../../../shared/views/element.mjs";
import { grid, gridRow } from "../../../shared/views/grid.mjs";
import { ask } from "../base/notices.mjs";
import { word } from "../state/basics.mjs";

/** @import { Question } from "../state/arrival.mjs" */
/** @import { Choices } from "../state/merge.mjs" */

/**
 * @param {Question[]} questions Those with no differences are not asked.
 * @param {"file" | "link"} source
 * @returns {Promise<Choices | null>} Null if the user backed out.
 */
export async function askWhichToKeep(questions, source) {
  const open = questions.filter(({ differences }) => differences.length);
  /** @type {Choices} */
  const choices = new Map(open.map(({ key, suggested }) => [key, suggested]));
  if (open.length === 0) return choices;
  const answer = await ask(
    word("page.differs.title"),
    {
      chosen: word("page.differs.continue"),
      ...(open.length > 1 && { all: word("page.differs.replace_all") }),
      "": word("page.cancel"),
    },
    ...open.map((question) => section(question, source, choices)),
  );
  if (answer === "all") for (const { key } of open) choices.set(key, "replace");
  return answer ? choices : null;
}

/**
 * @param {Question} question
 * @param {"file" | "link"} source
 * @param {Choices} chosen Updated as the user chooses.
 */
function section({ key, title, differences, choices, suggested }, source, chosen) {
  const titles = ["what", "ours", source].map((head) => word(`page.differs.${head}`));
  const rows = differences.map(({ label, ours, theirs }) => gridRow(label, [ours, theirs]));
  const radios = choices.map((choice) => {
    const radio = element("input", { type: "radio", name: `choice ${key}` });
    radio.checked = choice === suggested;
    // The first checked button takes the focus, so that a long list opens at its top.
    radio.autofocus = radio.checked;
    radio.addEventListener("change", () => chosen.set(key, choice));
    return element("label", { class: "check" }, radio, word(`page.differs.${choice}`));
  });
  return element(
    "fieldset",
    { class: "difference" },
    element("legend", {}, title),
    grid(null, titles, rows),
    element("div", { class: "actions" }, ...radios),
  );
}
