/** Translations, templates and notifications. */

import { track } from "./activity.mjs";
import { showNotice } from "./notices.mjs";
import { only, problem, strict } from "./strict.mjs";
import { element, escapeHTML, expand, getProperty, mapValues, merge } from "./utils.mjs";
import { send } from "./wire.mjs";

/** Titles and labels are localized whether they are keys or not, so only a key can be missing. */
const KEY = /^[A-Za-z][\w-]*(\.[\w-]+)+$/;

const [translations, fallback] = [{}, {}];
const templates = new Map();

async function fetchText(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded`);
  return response.text();
}

/** Load a language's file if it is the user's, or if it is English, on which the others fall back. */
export async function loadLanguage(lang, url) {
  const target = lang === i18n.lang ? translations : lang === "en" && fallback;
  if (target) merge(target, expand(JSON.parse(await fetchText(url))));
}

const lookUp = (key) =>
  [translations, fallback].map((words) => getProperty(words, key)).find((text) => typeof text === "string");

export const i18n = strict("game.i18n", {
  lang: JSON.parse(localStorage.getItem("core.language")) ?? "en",
  translations,

  has: (key) => lookUp(key) !== undefined,

  localize(key) {
    if (i18n.has(key)) return lookUp(key);
    if (KEY.test(key)) problem(`Missing translation: ${key}`);
    return key;
  },

  format: (key, data = {}) =>
    i18n.localize(key).replace(/{([^}]+)}/g, (_slot, name) => {
      if (data[name] === undefined) problem(`Missing value for {${name}} in the translation ${key}`);
      return data[name];
    }),
});

function selectOptions(choices, { hash }) {
  only("selectOptions", hash, "selected blank localize valueAttr labelAttr");
  const { valueAttr, labelAttr = "label" } = hash;
  const selected = [hash.selected ?? []].flat().map(String);
  const pairs = Object.entries(choices).map(([key, choice]) =>
    typeof choice === "object" ? [choice[valueAttr ?? "value"] ?? key, choice[labelAttr]] : [key, choice],
  );
  if (hash.blank !== undefined) pairs.unshift(["", hash.blank]);
  const options = pairs.map(([value, label]) => {
    const textContent = hash.localize ? i18n.localize(label) : label;
    return element("option", { value, textContent, defaultSelected: selected.includes(String(value)) })
      .outerHTML;
  });
  return new Handlebars.SafeString(options.join(""));
}

const HELPERS = {
  localize: (key, { hash }) =>
    Object.keys(hash).length ? i18n.format(`${key}`, hash) : i18n.localize(`${key}`),
  checked: (value) => (value ? "checked" : ""),
  disabled: (value) => (value ? "disabled" : ""),
  concat: (...values) => new Handlebars.SafeString(values.slice(0, -1).join("")),
  and: (...values) => values.slice(0, -1).every(Boolean),
  or: (...values) => values.slice(0, -1).some(Boolean),
  ifThen: (test, yes, no) => (test ? yes : no),
  selectOptions,
  // Not Foundry's, but some packages register it, and it then wins over a bare `{{max}}`.
  max: (...values) => Math.max(...values.slice(0, -1)),
};

export function installHelpers() {
  Handlebars.registerHelper(HELPERS);
}

async function getTemplate(path, id = path) {
  if (!templates.has(path)) {
    const source = await track(`the template ${path}`, fetchText(path));
    templates.set(path, Handlebars.compile(source, { preventIndent: true }));
  }
  Handlebars.registerPartial(id, templates.get(path));
  return templates.get(path);
}

export function loadTemplates(paths) {
  const entries = Array.isArray(paths) ? paths.map((path) => [path, path]) : Object.entries(paths);
  return Promise.all(entries.map(([id, path]) => getTemplate(path, id)));
}

export async function renderTemplate(path, data = {}) {
  const template = await getTemplate(path);
  return template(data, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
}

function notify(type, message, options = {}, refusal = false) {
  only("ui.notifications", options, "localize format escape clean permanent console");
  const { format, localize, escape: escaping = true, clean = true } = options;
  let html = message instanceof Error ? message.message : String(message);
  if (format) html = i18n.format(html, escaping ? mapValues(format, escapeHTML) : format);
  else if (localize) html = i18n.localize(html);
  const cleaning = clean && !(format ? escaping : localize);
  const { remove, ...shown } = showNotice(type, html, { cleaning, permanent: options.permanent });
  send({ kind: "notification", type, ...shown, refusal });
  return strict("Notification", { remove });
}

/** The red notice for a write that the server rejects. It shows even if the caller catches the error. */
export function showRefusal(error) {
  notify("error", error, {}, true);
}

export const notifications = strict("ui.notifications", {
  info: (...args) => notify("info", ...args),
  warn: (...args) => notify("warning", ...args),
  error: (...args) => notify("error", ...args),
});
