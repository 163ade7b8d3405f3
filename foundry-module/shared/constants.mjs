// Written by scripts/generate from the Python source.

/** @type {number} */
export const PROTOCOL = 1;
/** @type {number} */
export const FACTS_VERSION = 1;
/** @type {number} */
export const ARMOR_CLASS_VERSION = 1;
/** @type {string[]} */
export const OF_THE_WORLD = ["ac_direction", "unarmored_ac"];
/** @type {string[]} */
export const TRANSIENT = ["aware", "down", "head_reachable", "helpless", "hp", "in_combat", "temporary_damage", "unconscious"];
/** @type {number} */
export const MAX_OTHERS = 8;
/** @type {number} */
export const MAX_APPROVALS = 20;
/** @type {number} */
export const MAX_THIEVES = 4;
/** @type {number} */
export const MAX_VICTIMS = 50;
/** @type {number} */
export const ROUNDS_IN_A_TURN = 10;
/** @type {string[]} */
export const UNWAIVABLE = ["thief_down", "already_down"];
/** @type {string[]} */
export const RESULTS = ["knocked_out", "standing", "miss", "dying", "dead"];
/** @type {string} */
export const BRIDGE_ADDRESS = "ws://127.0.0.1:8734/ws";
/** @type {Record<number, string>} */
export const CLOSE_CODES = {"1008": "wrong_token", "1009": "bridge_too_large", "1013": "bridge_busy"};
