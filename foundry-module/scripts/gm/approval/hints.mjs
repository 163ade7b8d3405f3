/** Distance, facing and visibility. The GM sees them only as hints, as few tables place and turn tokens with care. */

import { distance } from "../../foundry/distance.mjs";
import { word } from "../../foundry/words.mjs";

/**
 * @param {TokenDocument} thief
 * @param {TokenDocument} victim
 * @returns {string[]}
 */
export function hints(thief, victim) {
  const away = distance(thief, victim);
  if (away.spaces === Infinity) return [away.text];
  const [from, to] = [victim.getCenterPoint(), thief.getCenterPoint()];
  // A rotation of 0 faces south, and y grows southward.
  const turn = (victim.rotation * Math.PI) / 180;
  const ahead = -Math.sin(turn) * (to.x - from.x) + Math.cos(turn) * (to.y - from.y);
  const side = Math.abs(ahead) < 1 ? "beside" : ahead < 0 ? "behind" : "in_front";
  const invisible = thief.actor?.statuses.has(CONFIG.specialStatusEffects.INVISIBLE);
  return [
    word("hint.distance", { distance: away.text }),
    word(`hint.${side}`),
    ...(thief.hidden ? [word("hint.hidden")] : []),
    ...(invisible ? [word("hint.invisible")] : []),
  ];
}
