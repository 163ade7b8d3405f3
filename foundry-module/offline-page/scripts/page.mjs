/** What the bundler put in the page, and the few ways in which every part draws on it. */

/**
 * @typedef {object} Field
 * @property {string} path The scenario's key, such as `victim.hp`.
 * @property {string | number | boolean | null} default
 * @property {string[] | null} choices
 * @property {boolean} digitsOnly
 * @property {boolean} common
 *
 * @typedef {"attacker" | "victim"} Role
 * @typedef {Record<string, any>} Scenario The core's scenario, or a part of one.
 */

/**
 * @param {string} id
 * @returns {any} The element, which the page is known to hold.
 */
export const byId = (id) => document.getElementById(id);

/**
 * @type {{
 *   fields: Field[],
 *   weapons: string[],
 *   waivable: string[],
 *   start: Record<Role, string>,
 *   presets: Record<Role, Record<string, Scenario>>,
 *   examples: {id: string, ruleset: string, attacker: string, victim: string}[],
 *   words: Record<string, string>,
 * }}
 */
export const data = JSON.parse(byId("data").textContent);

/** @type {import("../../shared/views/transcript.mjs").Word} */
export function word(key, values = {}) {
  return (data.words[key] ?? key).replace(/\{(\w+)\}/g, (slot, name) => String(values[name] ?? slot));
}

/**
 * Word `<key>.one`, `<key>.other` or another of the language's plural forms.
 * @param {string} key
 * @param {number} count
 */
export function counted(key, count) {
  const form = `${key}.${new Intl.PluralRules(document.documentElement.lang).select(count)}`;
  return word(form in data.words ? form : `${key}.other`, { count });
}

/** @param {string} text Read out by screen readers, and not shown. */
export function announce(text) {
  byId("announcer").textContent = text;
}

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Fill the element `id`, unless it already shows `source`. Keyboard focus stays on the same control.
 * @param {string} id
 * @param {unknown} source All that the content depends on.
 * @param {() => (Node | string)[]} content
 */
export function draw(id, source, content) {
  const key = JSON.stringify([source]);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  const focused = document.activeElement;
  byId(id).replaceChildren(...content());
  if (focused?.id && !focused.isConnected) byId(focused.id)?.focus({ preventScroll: true });
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** 32 random bits. Unlike `crypto.randomUUID`, this works on a plain-http page. */
export const randomBits = () => crypto.getRandomValues(new Uint32Array(1))[0];

export const newId = () => `${randomBits().toString(36)}-${randomBits().toString(36)}`;
