/** A player's tab: what its buttons call. To mug, or to rob with no window, a test uses the module's API. */

import { flag } from "/modules/mugging/scripts/foundry/flags.mjs";
import { findsInView } from "/modules/mugging/scripts/model/searches.mjs";
import { requestRobbery } from "/modules/mugging/scripts/player/robbery/request.mjs";
import { requestTie } from "/modules/mugging/scripts/player/tie.mjs";

export const buttons = {
  /** On the newest card. */
  async tie() {
    const message = game.messages.contents.findLast((each) => flag(each, "card"));
    const { publicCast, tokens } = flag(message, "card");
    return requestTie(message.id, publicCast.victim, tokens);
  },

  search: (thief, victim) => requestRobbery(thief, victim, null),

  /** Take all of one find. */
  take(thief, victim, name) {
    const { key, count } = findsInView(thief, victim).find((each) => each.name === name);
    return requestRobbery(thief, victim, [{ key, count }]);
  },
};
