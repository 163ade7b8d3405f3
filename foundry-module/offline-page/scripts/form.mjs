/** The fields of the thief, the weapon, the victim and the rules. */

import { element } from "../../shared/views/element.mjs";
import { explain } from "./engine.mjs";
import { FieldView } from "./field.mjs";
import { button } from "./notices.mjs";
import { byId, data, draw, word } from "./page.mjs";
import { ROLES, seated, setValue, valuesOf } from "./table.mjs";
import { ownerOf } from "./values.mjs";

/** @import { Reviewer } from "./reviewer.mjs" */
/** @import { Store } from "./store.mjs" */

/** @param {string} path */
const partOf = (path) => (path.startsWith("weapon.") ? "weapon" : ownerOf(path));

/** @param {string[]} paths */
export function fieldNames(paths) {
  const parts = [...new Set(paths.map(partOf))].map((part) => {
    const names = paths.filter((path) => partOf(path) === part).map((path) => word(`field.${path}`));
    return word("table.fields", { part: word(`table.${part}`), fields: names.join(", ") });
  });
  return parts.join(" ");
}

/**
 * @param {Store} store
 * @param {Reviewer} reviewer
 */
export function mountForm(store, reviewer) {
  const views = new Map(
    data.fields.map((field) => {
      const { path, common } = field;
      const view = new FieldView(field, (value) => store.update((table) => setValue(table, path, value)));
      byId(common ? `${partOf(path)}-common` : `${ownerOf(path)}-more`).append(view.node);
      return [path, view];
    }),
  );

  store.watch(() => {
    const { table } = store;
    const values = valuesOf(table);
    const marks = { ...seated(table, "attacker").marks, ...seated(table, "victim").marks };
    for (const [path, view] of views) view.showValue(values[path], marks[path]);
    for (const owner of [...ROLES, "rules"]) countFolded(owner, values);
    // The dice typed so far belong to the scenario as it stands.
    for (const fieldset of document.querySelectorAll("fieldset")) fieldset.disabled = Boolean(table.pending);
    draw("unchecked", marks, () => unchecked(store, Object.keys(marks)));
  });

  reviewer.watch(({ faults, implied }) => {
    for (const [path, view] of views) {
      const fault = faults.find(({ field }) => field === path);
      view.showReview(fault ? explain(fault) : "", implied?.[path]);
    }
  });
}

/**
 * A folded field still counts, so say how many are not at their defaults.
 * @param {string} owner
 * @param {import("./values.mjs").Values} values
 */
function countFolded(owner, values) {
  const { length: count } = data.fields.filter(
    ({ path, common, default: standard }) =>
      !common && ownerOf(path) === owner && !["", `${standard}`].includes(`${values[path] ?? ""}`),
  );
  byId(`${owner}-fold`).querySelector(".count").textContent = count
    ? word("table.more.count", { count })
    : "";
}

/**
 * @param {Store} store
 * @param {string[]} paths
 */
function unchecked(store, paths) {
  if (paths.length === 0) return [];
  const accept = button(word("table.unchecked.accept"), () =>
    store.update(
      (table) => {
        for (const role of ROLES) seated(table, role).marks = {};
      },
      () => byId("roll-all").focus(),
    ),
  );
  const text = word("table.unchecked", { fields: fieldNames(paths) });
  return [element("div", { class: "notice" }, element("p", {}, text), accept)];
}
