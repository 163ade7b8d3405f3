/** Text on the canvas, as an element within its token's. */

import { only, Strict, strict } from "./strict.mjs";
import { element } from "./utils.mjs";

export class PreciseText extends Strict {
  parent = null;
  destroyed = false;

  static getTextStyle(options) {
    only("getTextStyle", options, "fontSize fill");
    return options;
  }

  constructor(text, { fontSize, fill }) {
    super();
    const css = `font-size:${fontSize}px;color:${fill}`;
    this._element = element("span", { className: "canvas-text", textContent: text, style: css });
    const { style } = this._element;
    const point = (apply) =>
      strict("ObservablePoint", { set: (x, y) => void Object.assign(style, apply(x, y)) });
    this.anchor = point((x, y) => ({ translate: `${-100 * x}% ${-100 * y}%` }));
    this.position = point((x, y) => ({ left: `${x}px`, top: `${y}px` }));
  }

  destroy() {
    this._element.remove();
    [this.parent, this.destroyed] = [null, true];
  }
}
