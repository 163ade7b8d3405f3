/** The small window behind a GM's third token tool: the lists, the guide and the marks. */

import { asGm, template } from "../foundry/module.mjs";
import { Window } from "../foundry/window.mjs";
import { report } from "../foundry/words.mjs";
import { openGuide } from "../player/actions.mjs";

/** @typedef {(this: Menu, event: MouseEvent, target: HTMLElement) => unknown} Action */

/** @type {(open: () => Promise<unknown>) => Action} The menu makes way for the window that it opens. */
const opens = (open) =>
  function () {
    return this.close().then(open).catch(report);
  };

/** @type {(mark: () => Promise<unknown>) => Action} The menu stays, so that each further selection takes one click. */
const marks = (mark) => (event, target) => {
  // While one of our buttons has the focus, Foundry's shortcuts are off. Someone who used the keyboard keeps it.
  if (event.detail) target.blur();
  return mark().catch(report);
};

export class Menu extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "mugging-menu",
    classes: ["mugging", "mugging-menu"],
    window: { title: "MUGGING.ui.title" },
    position: { width: 220, left: 100, top: 60 },
    actions: {
      queue: opens(asGm((gm) => gm.openPrompt())),
      sleepers: opens(asGm((gm) => gm.openSleepers())),
      roster: opens(asGm((gm) => gm.openRoster())),
      guide: opens(openGuide),
      unaware: marks(asGm((gm) => gm.markTokens("unaware"))),
      alert: marks(asGm((gm) => gm.markTokens("alert"))),
      clear: marks(asGm((gm) => gm.clearMarks())),
    },
  };

  static PARTS = { menu: { template: template("menu") } };

  async show() {
    if (this.rendered) this.bringToFront();
    else await this.render({ force: true });
  }
}
