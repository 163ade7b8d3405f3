/** Prepares what the prompt shows of a search. */

import { tokenOf } from "../../foundry/tokens.mjs";
import { word } from "../../foundry/words.mjs";
import { findsText, nested, takeName } from "../../model/finds.mjs";
import { purseDice, purseOf } from "../jobs/robbery/inventory.mjs";

const MOST_NAMED = 4;
const LINK = /@\w+\[([^\]]*)\](?:\{([^}]*)\})?/g;

/** @param {import("./pending-search.mjs").PendingSearch} pending Gives what the thief asks to take, in words. */
export function askedFor({ take, prompt }) {
  if (!Array.isArray(take)) return takeName(take);
  const finds = new Map(prompt?.finds.map((find) => [find.key, find]));
  const wanted = take.flatMap(({ key, count }) => {
    const find = finds.get(key);
    return find ? { ...find, count } : [];
  });
  return wanted.length ? word("take.these", { goods: findsText(wanted, MOST_NAMED) }) : word("tool.search");
}

/** @param {import("./pending-search.mjs").PendingSearch} pending */
export function searchView(pending) {
  const { prompt } = pending;
  const treasure = withoutLinks(prompt?.treasure ?? "");
  /** @type {Set<string>} */
  const struckOff = new Set();
  const rows = nested(prompt?.finds ?? []).map((find) => {
    const { key, count, coin, dice, around, hidden, true_name } = find;
    const locked = hidden || around.some((container) => struckOff.has(container));
    const allowed = pending.allowed(find);
    const found = !locked && allowed !== 0;
    if (!found) struckOff.add(key);
    const amount = [...(count > (coin ? 0 : 1) ? [count] : []), ...dice].join(" + ");
    const remark = true_name
      ? word("search.really", { name: true_name })
      : find.doubtful && word("search.doubtful");
    const howMany = found && count > 1 && !dice.length ? (allowed ?? count) : null;
    return { ...find, depth: around.length, locked, found, amount, remark, howMany };
  });
  return {
    isRead: prompt !== null,
    rows,
    purse: purseView(pending),
    treasure: treasure && word("search.treasure", { treasure }),
    noCoins: prompt?.moves_coins === false,
  };
}

/** @param {import("./pending-blow.mjs").PendingBlow} pending Gives what it asks for after a knockout, if anything. */
export function followUpView({ id, request: { tie, take }, granted, search }) {
  const parts = [
    tie && { name: "tie", label: word("button.tie"), isGranted: granted.tie },
    take && { name: "take", label: takeName(take), isGranted: granted.take },
  ].filter(Boolean);
  if (!parts.length) return null;
  const foldId = search?.hasPrecedent && !search.refused.size && `mugging-finds-${id}`;
  return { parts, foldId, failure: search?.failure, search: search && searchView(search) };
}

/** @param {import("./pending-search.mjs").PendingSearch} pending */
function purseView({ victim, prompt, refused }) {
  const actor = tokenOf(victim)?.actor;
  const [dice, mistake] = [actor ? purseDice(actor) : "", refused.get("purse")];
  // Show the field also if the core refused the search, as the stored dice may be the cause.
  if (!actor || !(prompt ? prompt.can_have_purse : dice)) return null;
  const hint = word(purseOf(actor)?.rolled ? "search.purse_rolled" : "search.purse_hint");
  return { dice: mistake?.typed ?? dice, error: mistake?.error, hint };
}

/** @param {string} text Each link, such as one to a treasure table, is replaced by its name. */
function withoutLinks(text) {
  const nameOf = (/** @type {string} */ uuid) => {
    try {
      return /** @type {{name?: string} | null} */ (fromUuidSync(uuid))?.name;
    } catch {
      return undefined; // Foundry throws for a document that is embedded in a compendium's document.
    }
  };
  return text.replace(LINK, (_link, uuid, label) => label ?? nameOf(uuid) ?? word("search.table"));
}
