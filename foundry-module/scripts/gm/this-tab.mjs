/** This page's context. Windows import it, and jobs are given it. */

import { connection } from "../foundry/connection.mjs";
import { createContext } from "./context.mjs";
import { ChosenEngine } from "./tab/engine.mjs";

export const context = createContext({ engine: new ChosenEngine(), connection: connection() });
