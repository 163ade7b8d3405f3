/**
 * Builds an element's id. After a redraw Foundry looks for the focused field with its id in a selector, unescaped,
 * so an id may hold only letters, digits, `_` and `-`.
 *
 * Any other character in a part becomes its code, as do `_` and `-` themselves, so different parts never give
 * the same id: `elementId("find", ":gp")` is `mugging-find-_3a_gp`.
 * @param {...string} parts
 */
export function elementId(...parts) {
  const encode = (/** @type {string} */ character) => `_${character.charCodeAt(0).toString(16)}_`;
  return ["mugging", ...parts.map((part) => part.replace(/[^A-Za-z0-9]/g, encode))].join("-");
}
