/** Loads the style sheets that only a GM needs, so that players do not download them. */

import { element } from "../../shared/views/element.mjs";

/**
 * @param {string[]} paths From the module's folder.
 * @returns {Promise<unknown>} Resolves when they have loaded or failed.
 */
export function loadStyles(...paths) {
  // In Foundry's layer for modules, as the manifest's style sheets are.
  const imports = paths.map(
    (path) => `@import "${new URL(`../../${path}`, import.meta.url)}" layer(modules);`,
  );
  const style = element("style", {}, imports.join("\n"));
  return new Promise((done) => {
    for (const event of ["load", "error"]) style.addEventListener(event, done);
    document.head.append(style);
  });
}
