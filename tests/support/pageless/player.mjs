/** A player's tab: what its buttons call. To mug, or to rob with no window, a test uses the module's API. */

import { flag } from "/modules/mugging/scripts/foundry/flags.mjs";
import { nameOf } from "/modules/mugging/scripts/model/faces.mjs";
import { findsInView } from "/modules/mugging/scripts/model/searches.mjs";
import { requestRobbery } from "/modules/mugging/scripts/player/robbery/request.mjs";
import { listenForAsks } from "/modules/mugging/scripts/player/rolling.mjs";
import { thiefForCard } from "/modules/mugging/scripts/player/thief.mjs";
import { requestTie } from "/modules/mugging/scripts/player/tie.mjs";
import { rollWindows } from "./replacements/roll-window.mjs";

listenForAsks();

export const views = { finds: findsInView, rolls: () => [...rollWindows].map(({ ask }) => ask.need.dice) };

export const buttons = {
  /** In the oldest roll window. */
  roll: async () => [...rollWindows][0].choose("roll"),
  pass: async () => [...rollWindows][0].choose("pass"),

  /** On the newest card, unless a thief and a victim are given. */
  async tie(thief, victim) {
    if (victim) return requestTie(thief, { mugging: "", victim: victim.uuid, name: victim.name });
    const message = game.messages.contents.findLast((each) => flag(each, "card"));
    const { publicCast, tokens } = flag(message, "card");
    return requestTie(thiefForCard(tokens), {
      mugging: message.id,
      victim: tokens.victim,
      name: nameOf(publicCast.victim),
    });
  },

  search: (thief, victim) => requestRobbery(thief, victim, null),

  /** Take all of each of these finds. */
  take(thief, victim, ...names) {
    const wanted = names.map((name) => {
      const { key, count } = findsInView(thief, victim).find((each) => (each.coin ?? each.name) === name);
      return { key, count };
    });
    return requestRobbery(thief, victim, wanted);
  },
};
