/** How far apart two tokens are. */

import { depthOf, levelOf } from "./levels.mjs";
import { word } from "./words.mjs";

/** @typedef {foundry.grid.BaseGrid} Grid */

/**
 * Measure between the nearest grid spaces that the two tokens fill, including height. Neighbours of any size are
 * therefore one space apart. Diagonals count as the scene's grid counts them. With no grid, the distance is the gap
 * between the tokens' edges plus one space.
 * @param {TokenDocument} from
 * @param {TokenDocument} to
 * @returns {{spaces: number, text: string}} On different scenes or levels, `spaces` is Infinity and `text` says which.
 */
export function distance(from, to) {
  if (from.parent !== to.parent) return { spaces: Infinity, text: word("ui.other_scene") };
  if (levelOf(from) !== levelOf(to)) return { spaces: Infinity, text: word("ui.other_level") };
  const grid = /** @type {Scene} */ (from.parent).grid;
  const measure = grid.isGridless ? withNoGrid : grid.isHexagonal ? onHexes : onSquares;
  // Rounded, so that two hexes never come out as 1.9999 and pass for less than two.
  const spaces = Math.round(measure(from, to, grid) * 1000) / 1000;
  return { spaces, text: `${Math.round(spaces * grid.distance)} ${grid.units}`.trim() };
}

/** @type {(from: TokenDocument, to: TokenDocument, grid: Grid) => number} */
function withNoGrid(from, to, grid) {
  const spaces = [...spacesAcross(from, to, grid), spacesUp(from, to, grid)];
  return 1 + Math.hypot(...spaces.map((each) => Math.max(each - 1, 0)));
}

/** @type {(from: TokenDocument, to: TokenDocument, grid: Grid) => number} */
function onSquares(from, to, grid) {
  const [x, y] = spacesAcross(from, to, grid).map((spaces) => spaces * grid.size);
  return spacesBetween({ x: 0, y: 0 }, { x, y }, spacesUp(from, to, grid), grid);
}

/** @type {(from: TokenDocument, to: TokenDocument, grid: Grid) => number} */
function onHexes(from, to, grid) {
  const [starts, ends] = [from, to].map((token) =>
    token.getOccupiedGridSpaceOffsets().map(({ i, j }) => grid.getCenterPoint({ i, j })),
  );
  const up = spacesUp(from, to, grid);
  return Math.min(...starts.map((a) => Math.min(...ends.map((b) => spacesBetween(a, b, up, grid)))));
}

/**
 * What the ruler would show, in spaces.
 * @param {{x: number, y: number}} start
 * @param {{x: number, y: number}} end
 * @param {number} up How many spaces higher the end is.
 * @param {Grid} grid
 */
function spacesBetween(start, end, up, grid) {
  const path = [
    { x: start.x, y: start.y, elevation: 0 },
    { x: end.x, y: end.y, elevation: up * grid.distance },
  ];
  return grid.measurePath(path, {}).distance / grid.distance;
}

/** @type {(size: number) => number} How many spaces a token fills beyond its first. A token smaller than a space counts as filling one. */
const beyondOne = (size) => Math.max(size - 1, 0);

/** @type {(from: TokenDocument, to: TokenDocument, grid: Grid) => number[]} The distance along x and along y between the tokens' nearest squares. */
function spacesAcross(from, to, grid) {
  const [a, b] = [from.getCenterPoint(), to.getCenterPoint()];
  return [
    Math.abs(a.x - b.x) / grid.size - (beyondOne(from.width) + beyondOne(to.width)) / 2,
    Math.abs(a.y - b.y) / grid.size - (beyondOne(from.height) + beyondOne(to.height)) / 2,
  ].map((spaces) => Math.max(spaces, 0));
}

/** @type {(from: TokenDocument, to: TokenDocument, grid: Grid) => number} The height from the lower token's top space to the higher token's bottom space. */
function spacesUp(from, to, grid) {
  const [lower, upper] = from.elevation < to.elevation ? [from, to] : [to, from];
  return Math.max((upper.elevation - lower.elevation) / grid.distance - beyondOne(depthOf(lower)), 0);
}
