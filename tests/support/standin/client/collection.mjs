import { Strict } from "./strict.mjs";

/** Documents by id. Unlike a Map, it iterates over values. */
export class Collection extends Strict {
  _map = new Map();

  get size() {
    return this._map.size;
  }

  get contents() {
    return [...this._map.values()];
  }

  [Symbol.iterator]() {
    return this._map.values();
  }
}

for (const name of ["get", "has", "keys", "values", "entries"]) {
  Collection.prototype[name] = function (key) {
    return this._map[name](key);
  };
}
for (const name of ["find", "filter", "map", "some", "reduce", "forEach"]) {
  Collection.prototype[name] = function (...args) {
    return this.contents[name](...args);
  };
}
