/** The card that greets a GM in a world that is new to Mugging. */

import { element } from "../../shared/views/element.mjs";
import { asGm } from "../foundry/module.mjs";
import { report, word } from "../foundry/words.mjs";
import { ruleSetWith } from "../model/rule-sets.mjs";
import { openGuide } from "../player/actions.mjs";
import { fillRulesetMenu, settingChanges } from "../settings.mjs";
import { footer, line } from "./parts.mjs";

export function drawWelcome() {
  const [menu, about] = [element("select"), line("")];
  const show = () => {
    fillRulesetMenu(menu);
    about.textContent = ruleSetWith(menu.value)?.description ?? "";
  };
  show();
  settingChanges.addEventListener("change", show);
  menu.addEventListener("change", () => {
    const chosen = menu.value;
    asGm((gm) => gm.chooseRuleset(chosen))()
      .catch(report)
      .finally(show);
  });
  return [
    element("p", {}, word("welcome.text")),
    element("label", { class: "mugging-field" }, element("span", {}, word("welcome.ruleset")), menu),
    about,
    footer({ check: asGm((gm) => gm.checkSetUp()), guide: openGuide }),
  ];
}
