/** Loads files when they are first needed, so that players do not download them all at the start. */

import { element } from "../../shared/views/element.mjs";

/** @param {string} path Relative to the module's folder. */
const address = (path) => new URL(`../../${path}`, import.meta.url);

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/**
 * @param {string[]} paths Relative to the module's folder.
 * @returns {Promise<unknown>} Resolves when they have loaded or failed.
 */
export function loadStyles(...paths) {
  for (const path of paths) if (!styles.has(path)) styles.set(path, loadStyle(path));
  return Promise.all(paths.map((path) => styles.get(path)));
}

/** @param {string} path */
function loadStyle(path) {
  // Put it in Foundry's CSS layer for modules, where the manifest's style sheets are.
  const style = element("style", {}, `@import "${address(path)}" layer(modules);`);
  return new Promise((done) => {
    for (const event of ["load", "error"]) style.addEventListener(event, done);
    document.head.append(style);
  });
}

/** @param {string} path Relative to the module's folder. */
export async function loadJson(path) {
  // "no-cache" checks with the server, so that an upgrade never mixes old files with new.
  const response = await fetch(address(path), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  return response.json();
}
