/** Says how a file or a link differs from what the page has, and asks which to keep. */

import { same } from "../../../shared/tools.mjs";
import { element } from "../../../shared/views/element.mjs";
import { grid, gridRow } from "../../../shared/views/grid.mjs";
import { engine } from "../base/engine.mjs";
import { ask } from "../base/notices.mjs";
import { choiceLabel } from "../form/field.mjs";
import { statusOf } from "../play/down-list.mjs";
import { data, word } from "../state/basics.mjs";
import { isWeaponField } from "../state/weapons.mjs";

/** @import { Choice, Choices } from "../state/merge.mjs" */
/** @import { Character } from "../state/state.mjs" */
/** @import { Values } from "../state/values.mjs" */

/**
 * @typedef {{path: string, label: string, ours: string, theirs: string}} Difference
 *
 * @typedef {object} Question
 * @property {string} key The answer's key in `Choices`.
 * @property {string} title
 * @property {Difference[]} differences
 * @property {Choice[]} choices
 * @property {Choice} suggested
 */

/**
 * @param {Values} ours
 * @param {Values} theirs
 * @param {{id: string, name: string}[]} [ownRules] Any rule sets that they name, other than the built-in ones.
 * @returns {Promise<Difference[]>} The fields whose meanings differ, however they were typed.
 */
export async function valueDifferences(ours, theirs, ownRules = []) {
  if (same(ours, theirs)) return [];
  const { fields: paths } = await engine.call({ op: "differences", ours, theirs });
  return data.fields
    .filter(({ path }) => paths.includes(path))
    .map((field) => {
      const { path } = field;
      const name = word(`field.${path}`);
      const label = isWeaponField(path) ? word("page.differs.weapon", { field: name }) : name;
      const shown = (/** @type {Values} */ values) =>
        ownRules.find(({ id }) => id === values[path])?.name ?? worded(field, values[path]);
      return { path, label, ours: shown(ours), theirs: shown(theirs) };
    });
}

/**
 * @param {Character["down"]} one
 * @param {Character["down"]} other
 * @returns {Difference[]}
 */
export function downDifferences(one, other) {
  const [ours, theirs] = [one, other].map((down) => (down ? statusOf(down) : word("page.differs.not_down")));
  return ours === theirs ? [] : [{ path: "down", label: word("page.fallen"), ours, theirs }];
}

/**
 * @param {import("../state/basics.mjs").Field} field
 * @param {string | boolean | undefined} typed
 */
function worded({ path, choices, default: standard }, typed) {
  const value = typed === undefined || typed === "" ? standard : typed;
  if (value === null || value === "") return word("page.differs.blank");
  if (typeof value === "boolean") return word(`page.differs.${value}`);
  return choices ? choiceLabel(path, `${value}`) : `${value}`;
}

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
 * @param {Choices} answers Updated as the user picks.
 */
function section({ key, title, differences, choices, suggested }, source, answers) {
  const titles = ["what", "ours", source].map((head) => word(`page.differs.${head}`));
  const rows = differences.map(({ label, ours, theirs }) => gridRow(label, [ours, theirs]));
  const radios = choices.map((choice) => {
    const radio = element("input", { type: "radio", name: `choice ${key}` });
    radio.checked = choice === suggested;
    // The first of these takes the focus, so that a long list opens at its top.
    radio.autofocus = radio.checked;
    radio.addEventListener("change", () => answers.set(key, choice));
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
