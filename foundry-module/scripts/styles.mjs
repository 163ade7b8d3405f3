/** Loads style sheets when they are first needed, so that players do not download them all at the start. */

import { element } from "../shared/views/element.mjs";

/** @type {Map<string, Promise<unknown>>} */
const loaded = new Map();

/**
 * @param {string[]} paths From the module's folder.
 * @returns {Promise<unknown>} Resolves when they have loaded or failed.
 */
export function loadStyles(...paths) {
  for (const path of paths) if (!loaded.has(path)) loaded.set(path, load(path));
  return Promise.all(paths.map((path) => loaded.get(path)));
}

/** @param {string} path */
function load(path) {
  // In Foundry's layer for modules, as the manifest's style sheets are.
  const style = element("style", {}, `@import "${new URL(`../${path}`, import.meta.url)}" layer(modules);`);
  return new Promise((done) => {
    for (const event of ["load", "error"]) style.addEventListener(event, done);
    document.head.append(style);
  });
}
