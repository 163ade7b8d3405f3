/** Prepares the rows in which the GM sees and corrects facts. */

import { elementId } from "../../../shared/views/ids.mjs";
import { builtInFactName } from "../../../shared/views/wording.mjs";
import { word } from "../../foundry/words.mjs";
import { OWN_VALUE } from "../../model/rule-sets.mjs";

/**
 * @import { FactData } from "../../../shared/protocol"
 * @typedef {{id: string, refused: Map<string, {typed: string, error: string}>}} Form The request or roster
 * panel that shows the rows. `refused` holds what the GM typed and the core refused, by the fact's key.
 */

/** The section of the facts in each group. */
const GROUPS = { thief: "attacker", weapon: "weapon", victim: "victim" };

/** @param {Pick<FactData, "key">} fact Whether it is one of a rule file's own values. */
export const isOwnValue = ({ key }) => key.startsWith(OWN_VALUE);

/** @type {(form: Form, key: string) => string} The id of a fact's input. */
export const factId = (form, key) => elementId("fact", form.id, key);

/**
 * A fact's name that says whose it is, such as "Size (thief)".
 * @param {string} key
 * @param {FactData[]} [facts] The rows, which have the labels of a rule file's own values.
 */
export function factName(key, facts = []) {
  const own = facts.find((each) => each.key === key && each.label);
  if (own?.label) return own.keepable ? word(`roster.${own.section}`, { field: own.label }) : own.label;
  return builtInFactName(key, word);
}

/**
 * @param {Form} form
 * @param {FactData[]} facts
 * @param {string[]} missing The keys of the facts that the GM must fill in.
 */
export function factGroups(form, facts, missing) {
  return Object.entries(GROUPS).flatMap(([group, section]) => {
    const rows = facts
      .filter((fact) => fact.section === section)
      .map((fact) => factView(form, fact, missing.includes(fact.key)));
    return rows.length ? { title: word(`desk.${group}`), rows } : [];
  });
}

/**
 * @param {Form} form
 * @param {FactData} fact
 * @param {boolean} required
 */
export function factView(form, fact, required) {
  const { key, value, source, note, sheet, unreadable, control, choices } = fact;
  /** @param {FactData["value"]} each */
  const label = (each) => {
    if (typeof each === "boolean") return word(each ? "ui.yes" : "ui.no");
    return choices.length ? word(`${control}.${each}`) : String(each);
  };
  const refused = form.refused.get(key);
  const corrected = source === "remembered" || source === "given";
  const unusable = isOwnValue(fact) ? "desk.no_longer_fits" : "desk.unreadable";
  return {
    key,
    id: factId(form, key),
    label: fact.label ?? word(`field.${key}`),
    range: fact.range?.join(" … "),
    value: refused?.typed ?? value ?? "",
    checkbox: control === "checkbox",
    options: choices.map((each) => ({ value: each, label: label(each), selected: each === value })),
    source: source === "missing" && !required ? "derived" : source,
    why: note && word(`why.${note}`),
    corrected,
    isHitDice: key === "victim.hp" && typeof value === "string",
    keepable: fact.keepable && source === "given",
    sheet:
      corrected && sheet !== null && sheet !== value
        ? word("desk.sheet_says", { value: label(sheet) })
        : null,
    error: refused?.error ?? (required && unreadable ? word(unusable, { value: unreadable }) : null),
  };
}
