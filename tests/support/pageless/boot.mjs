/** Starts a tab in Foundry's order. In place of the `ready` hook, it starts only what needs no window. */

import { handlers, loadDocuments } from "../standin/client/game.mjs";
import { Hooks } from "../standin/client/hooks.mjs";
import { loadLanguage } from "../standin/client/text.mjs";
import { listen, world } from "../standin/client/wire.mjs";

const inModule = (path) => `/modules/mugging/${path}`;

/** Unfolding the keys is the slowest part of a start, so only the first tab does it. */
async function loadEnglish() {
  const { translations } = game.i18n;
  if (host.cache.english) return Object.assign(translations, JSON.parse(host.cache.english));
  await loadLanguage("en", inModule(world.manifest.languages.find(({ lang }) => lang === "en").path));
  host.cache.english = JSON.stringify(translations);
}

// The module registers helpers as it is imported, but no template is drawn here.
globalThis.Handlebars = { registerHelper() {} };

for (const path of world.manifest.esmodules) await import(inModule(path));
Hooks.callAll("init");
await loadEnglish();
loadDocuments();
game.ready = true;

const { report } = await import(inModule("scripts/foundry/words.mjs"));
const { buttons, views } = await import(game.user.isGM ? "./gm.mjs" : "./player.mjs");

/** For `tab.py`, and for the scripts of tests, which cannot use `import`. */
globalThis.standin = {
  press: (name, ...values) => void buttons[name](...values).catch(report),
  view: (name, ...about) => views[name](...about),
  load: (path) => import(inModule(path)),
};
listen(handlers);
host.post("ready");
