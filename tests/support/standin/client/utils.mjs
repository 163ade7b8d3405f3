/** `foundry.utils`, and the object helpers that the rest of the library shares. */

import { track } from "./activity.mjs";
import { clearRealTimeout, realTimeout } from "./timers.mjs";

const ID_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
export const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export const isPlain = (value) => Boolean(value) && Object.getPrototypeOf(value) === Object.prototype;

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlain(value)) return value;
  const copy = { ...value };
  for (const key in copy) if (typeof copy[key] === "object") copy[key] = deepClone(copy[key]);
  return copy;
}

export function objectsEqual(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  const keys = Object.keys(a);
  if (Array.isArray(a) !== Array.isArray(b) || keys.length !== Object.keys(b).length) return false;
  return keys.every((key) => key in b && objectsEqual(a[key], b[key]));
}

export function getProperty(object, path) {
  const step = (node, key) => (node && typeof node === "object" && key in node ? node[key] : undefined);
  return String(path).split(".").reduce(step, object);
}

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  let node = object;
  for (const key of keys) {
    node[key] ??= {};
    node = node[key];
  }
  node[last] = value;
}

/** Apply changes in place: objects merge, all else is replaced, and `-=key` deletes. */
export function merge(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) delete target[key.slice(2)];
    else if (isPlain(value)) target[key] = merge(isPlain(target[key]) ? target[key] : {}, value);
    else target[key] = deepClone(value);
  }
  return target;
}

/** Turn dotted keys into nested objects, at every depth. */
export function expand(value) {
  if (Array.isArray(value)) return value.map(expand);
  if (!isPlain(value)) return value;
  const result = {};
  for (const [path, inner] of Object.entries(value)) {
    const keys = path.split(".");
    const last = keys.pop();
    let node = result;
    for (const key of keys) {
      node[key] ??= {};
      node = node[key];
    }
    node[last] = isPlain(node[last]) && isPlain(inner) ? { ...node[last], ...expand(inner) } : expand(inner);
  }
  return result;
}

/** The part of the changes that would alter the source. */
export function difference(source, changes) {
  const result = {};
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) {
      if (key.slice(2) in source) result[key] = value;
    } else if (isPlain(value) && isPlain(source[key])) {
      const inner = difference(source[key], value);
      if (Object.keys(inner).length) result[key] = inner;
    } else if (!objectsEqual(source[key], value)) result[key] = value;
  }
  return result;
}

export function randomID(length = 16) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => ID_LETTERS[byte % ID_LETTERS.length]).join("");
}

export function escapeHTML(value) {
  return String(value).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

/** Strip scripts and handlers. Other markup stays, so text that was not escaped still shows as markup. */
export function cleanHTML(html) {
  const template = element("template", { innerHTML: html });
  for (const node of template.content.querySelectorAll("*")) {
    if (node.matches("script, style")) node.remove();
    for (const name of node.getAttributeNames()) if (name.startsWith("on")) node.removeAttribute(name);
  }
  return template.innerHTML;
}

export function debounce(callback, delay) {
  let timer;
  let waiting;
  return function (...args) {
    clearRealTimeout(timer);
    waiting?.resolve();
    waiting = Promise.withResolvers();
    track("a debounced call", waiting.promise);
    timer = realTimeout(() => {
      waiting.resolve();
      callback.apply(this, args);
    }, delay);
  };
}

/** Make an element. Dashed properties are attributes. */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) node.setAttribute(key, value);
    else node[key] = value;
  }
  node.append(...children.filter(Boolean));
  return node;
}

export const icon = (className) => className && element("i", { className, "aria-hidden": "true" });
