/** Starts the offline page. */

import { byId } from "./base/dom.mjs";
import { isSite } from "./base/engine.mjs";
import { mountLanguageMenu } from "./base/language-menu.mjs";
import { keepOffline, watchForUpdate } from "./base/offline-copy.mjs";
import { Reviewer } from "./base/reviewer.mjs";
import { reportStorage } from "./base/storage-problems.mjs";
import { Store } from "./base/store.mjs";
import { mountFiles } from "./files/files.mjs";
import { mountSharing } from "./files/share.mjs";
import { mountForm } from "./form/form.mjs";
import { mountPickers } from "./form/pickers.mjs";
import { mountRuleEditor } from "./form/rule-editor.mjs";
import { mountChart } from "./odds/chart.mjs";
import { mountComparison } from "./odds/comparison.mjs";
import { mountRoster } from "./odds/roster.mjs";
import { mountDice } from "./play/dice.mjs";
import { mountDownList } from "./play/down-list.mjs";
import { mountLog } from "./play/log.mjs";
import { mountNextBlow } from "./play/next-blow.mjs";

const store = new Store();
const reviewer = new Reviewer(store);

mountPickers(store);
mountForm(store, reviewer);
mountNextBlow(store, reviewer);
const spare = mountDice(store, reviewer);
mountDownList(store, spare);
mountLog(store, spare);
mountComparison(store, reviewer);
mountChart(store, reviewer);
mountRoster(store);
mountFiles(store, mountRuleEditor(store));
mountSharing(store, reviewer);
mountLanguageMenu(store);
reportStorage(store);
byId("licenses").append(byId("license-texts")?.content ?? "");
document.body.inert = false;

if (isSite) {
  watchForUpdate();
  // Cache the site only after the engine has started, so that the copying does not delay the first blow.
  reviewer.current().then(() => setTimeout(keepOffline, 500));
}
