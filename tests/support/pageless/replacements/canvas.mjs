/** No scene is drawn, as when Foundry's canvas is switched off. */

import { strict, unmodelled } from "../../standin/client/strict.mjs";

export const canvas = strict("canvas", { ready: false, scene: null, tokens: undefined });
export const sceneControls = undefined;
export const tokenObject = () => null;
export const draw = () => unmodelled("Viewing a scene with no page");
export const hovered = () => undefined;
export function follow() {}
