/** Starts the offline page. */

import { mountChart } from "./chart.mjs";
import { mountComparison } from "./comparison.mjs";
import { mountDice } from "./dice.mjs";
import { isSite } from "./engine.mjs";
import { mountFallen } from "./fallen.mjs";
import { mountFiles } from "./files.mjs";
import { mountForm } from "./form.mjs";
import { keepOffline, reportStorage, watchForUpdate } from "./keeping.mjs";
import { mountLanguages } from "./languages.mjs";
import { mountLink } from "./link.mjs";
import { mountLog } from "./log.mjs";
import { byId } from "./page.mjs";
import { mountPickers } from "./pickers.mjs";
import { mountProspects } from "./prospects.mjs";
import { Reviewer } from "./reviewer.mjs";
import { mountRoster } from "./roster.mjs";
import { mountRuleEditor } from "./rule-editor.mjs";
import { Store } from "./store.mjs";

const store = new Store();
const reviewer = new Reviewer(store);

mountPickers(store);
mountForm(store, reviewer);
mountProspects(store, reviewer);
const spare = mountDice(store, reviewer);
mountFallen(store, spare);
mountLog(store, spare);
mountComparison(store, reviewer);
mountChart(store, reviewer);
mountRoster(store);
mountFiles(store, mountRuleEditor(store));
mountLink(store, reviewer);
mountLanguages(store);
reportStorage(store);
byId("licenses").append(byId("license-texts")?.content ?? "");
document.body.inert = false;

if (isSite) {
  watchForUpdate();
  // Cache the site only after the engine has started, so that the copying does not delay the first blow.
  reviewer.current().then(() => setTimeout(keepOffline, 500));
}
