/** A notification is only recorded. The module's are escaped text, with no markup. */

import { ENTITIES } from "../../standin/client/utils.mjs";

const CHARACTERS = new Map(Object.entries(ENTITIES).map(([character, entity]) => [entity, character]));

export function showNotice(_type, html) {
  return { text: html.replace(/&#?\w+;/g, (entity) => CHARACTERS.get(entity)), html, remove() {} };
}
