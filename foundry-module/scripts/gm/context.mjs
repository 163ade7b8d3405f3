/** The services that a job uses. With what `work.mjs` starts, they hold all that a tab remembers. */

import { Ledger } from "./ledger/ledger.mjs";
import { ChangeFeed } from "./tab/changes.mjs";
import { Chores } from "./tab/chores.mjs";
import { Players } from "./tab/players.mjs";
import { Tabs } from "./tab/tabs.mjs";
import { Chat } from "./world/chat.mjs";
import { Clock } from "./world/clock.mjs";
import { World } from "./world/world.mjs";

/**
 * @import { Connection } from "../foundry/connection.mjs"
 * @import { ChosenEngine } from "./tab/engine.mjs"
 *
 * @typedef {object} Context
 * @property {Pick<ChosenEngine, "call" | "askAhead" | "callWhenIdle" | "start" | "works" | "active" | "onReady">} engine The core.
 * @property {World} world Every write goes through it.
 * @property {Ledger} ledger
 * @property {Clock} clock
 * @property {Chat} chat
 * @property {Players} players
 * @property {Tabs} tabs
 * @property {Chores} chores
 * @property {ChangeFeed} changes
 */

/**
 * @param {{engine: Context["engine"], connection: Connection}} given
 * @returns {Context} It follows the world from now on.
 */
export function createContext({ engine, connection }) {
  const changes = new ChangeFeed();
  const world = new World(connection);
  const tabs = new Tabs(connection, changes);
  return {
    engine,
    world,
    ledger: new Ledger(world, changes),
    clock: new Clock(),
    chat: new Chat(world),
    players: new Players(changes),
    tabs,
    chores: new Chores(connection, tabs, changes),
    changes,
  };
}
