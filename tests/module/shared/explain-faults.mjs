/** Reads `{languages, faults}` as JSON, and prints each fault as Foundry and the page word it, in each language. */

import { json } from "node:stream/consumers";
import { explainFault, explainInFile, sentenceOf } from "../../../foundry-module/shared/views/faults.mjs";
import { fill } from "../../../foundry-module/shared/views/wording.mjs";

const { languages, faults } = await json(process.stdin);

const explained = Object.entries(languages).map(([code, messages]) => {
  const words = {
    word: (key, values = {}) => fill(messages[key] ?? key, values),
    has: (key) => key in messages,
  };
  const explain = (fault) => {
    if (fault.key) return sentenceOf(fault.key, fault.values, words.word);
    return (fault.in_file ? explainInFile : explainFault)(fault, words);
  };
  return [code, faults.map(explain)];
});
console.log(JSON.stringify(Object.fromEntries(explained)));
