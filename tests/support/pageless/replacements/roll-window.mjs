/** A roll window that is never drawn. A test sees what it asks for, and makes its choice. */

/** The open ones, oldest first. */
export const rollWindows = new Set();

export class RollWindow {
  constructor(ask, choose) {
    Object.assign(this, { ask, choose });
  }

  get rendered() {
    return rollWindows.has(this);
  }

  async render() {
    rollWindows.add(this);
  }

  async close() {
    rollWindows.delete(this);
    this.choose("pass");
  }
}
