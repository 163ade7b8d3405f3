// Writes the protocol's types from its schema. `Operations` gives the request and the reply of each `op`.

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

/** Leave out what would make a needless type, and let a schema that says nothing stand for any value. */
function simplified(key, value) {
  const isField = value?.type || value?.anyOf || value?.$ref;
  if ((key === "title" || key === "default") && !isField) return undefined;
  return value?.constructor === Object && !Object.keys(value).length ? { tsType: "unknown" } : value;
}

// A model that is both sent and received has two schemas. The one that is received takes the plain name.
const text = readFileSync("docs/protocol.schema.json", "utf8").replaceAll("-Output", "");
const { $defs } = JSON.parse(text, simplified);

const having = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const ops = Object.keys($defs).flatMap((name) => name.match(/(.+)\.request$/)?.[1] ?? []);
const pair = (op) =>
  having({ request: { $ref: `#/$defs/${op}.request` }, reply: $defs[`${op}.reply`].allOf[1] });
const schema = { ...having(Object.fromEntries(ops.map((op) => [op, pair(op)]))), $defs };

const options = { additionalProperties: false, unreachableDefinitions: true, ignoreMinAndMaxItems: true };
writeFileSync("foundry-module/shared/protocol.d.ts", await compile(schema, "Operations", options));
