/** Whatever is not modelled throws, and is reported first so that catching it hides nothing. */

import { send } from "./wire.mjs";

/** Names that the language and libraries try on any object. */
const PROBES = new Set(["then", "toJSON", "toHTML"]);

export function problem(text) {
  send({ kind: "problem", text });
}

export function unmodelled(what) {
  const error = new Error(`${what} is not modelled by the stand-in`);
  problem(error.stack);
  throw error;
}

function guard(target, nameOf) {
  return new Proxy(target, {
    get(object, key, receiver) {
      if (typeof key === "symbol" || key in object || PROBES.has(key))
        return Reflect.get(object, key, receiver);
      return unmodelled(`${nameOf(receiver)}.${key}`);
    },
  });
}

export function strict(name, object) {
  return guard(object, () => name);
}

/** A strict base class. Its guard ends the prototype chain, so subclasses can have private fields. */
export class Strict {}
Object.setPrototypeOf(
  Strict.prototype,
  guard({}, (instance) => instance.constructor.name),
);
Object.setPrototypeOf(
  Strict,
  guard(Function.prototype, (type) => type.name),
);

/** Refuse any option but those named, which are separated by spaces. */
export function only(what, options, names) {
  const known = names.split(" ");
  for (const key of Object.keys(options ?? {}))
    if (!known.includes(key)) unmodelled(`${what} option "${key}"`);
}
