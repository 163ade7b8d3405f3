/** Importing this adds the messages that the manifest's short language files leave out. */

import { loadJson } from "./downloads.mjs";
import { self } from "./module.mjs";
import { report } from "./words.mjs";

const short = [...self().languages].filter(({ path }) => path.includes("lang/first/"));
const codes = [...new Set([game.i18n.lang, "en"])].filter((code) => short.some(({ lang }) => lang === code));
const { translations } = game.i18n;

for (const words of await Promise.all(codes.map((code) => loadJson(`lang/${code}.json`).catch(report)))) {
  // What Foundry has already stays, so another module's translation wins.
  for (const [key, text] of Object.entries(words ?? {}))
    if (!foundry.utils.getProperty(translations, key)) foundry.utils.setProperty(translations, key, text);
}
