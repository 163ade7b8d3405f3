/** The engine could not be reached or loaded. Its message in the catalogue is `engine.<code>`. */
export class EngineError extends Error {
  /**
   * @param {string} code
   * @param {Record<string, string | number>} [values] The values for the message's placeholders.
   */
  constructor(code, values = {}) {
    super(`engine.${code} ${JSON.stringify(values)}`);
    this.name = "EngineError";
    this.code = code;
    this.values = values;
  }
}

/** The core refused a request. The message comes from the core, in English. */
export class Refusal extends Error {
  /** @param {import("../protocol").Fault} error */
  constructor({ code, message, field, values, choices = [] }) {
    super(message);
    this.name = "Refusal";
    this.code = code;
    this.field = field;
    this.choices = choices;
    this.values = values;
  }
}
