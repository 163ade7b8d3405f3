/**
 * A scene's grid: none, squares, or hexes in rows with the odd rows shifted. On a grid, a diagonal step counts
 * as one, whether it goes across or up.
 */

import { only, strict, unmodelled } from "./strict.mjs";

const [GRIDLESS, SQUARE, HEX_ODD_ROWS] = [0, 1, 2];

/** In units of the grid's size: a hex from point to point, and from one row of hexes to the next. */
const HEX_HEIGHT = 2 / Math.sqrt(3);
const HEX_ROW = HEX_HEIGHT * 0.75;

/** The length of a move by x, y and z, all in units of the grid's size. */
const LENGTHS = {
  [GRIDLESS]: Math.hypot,
  [SQUARE]: (...steps) => Math.max(...steps.map(Math.abs)),
  [HEX_ODD_ROWS]: (x, y, z) => {
    const rows = y / HEX_ROW;
    return Math.max(...[rows, x - rows / 2, x + rows / 2, z].map(Math.abs));
  },
};

export function gridOf(source) {
  const { type, size, distance } = source;
  const length = LENGTHS[type] ?? unmodelled(`Grid type ${type}`);
  return strict("Scene.grid", {
    ...source,
    isGridless: type === GRIDLESS,
    isHexagonal: type === HEX_ODD_ROWS,

    getCenterPoint({ i, j }) {
      if (type !== HEX_ODD_ROWS) unmodelled("getCenterPoint() of a grid that has no hexes");
      return { x: (j + (i % 2 ? 1 : 0.5)) * size, y: (i * HEX_ROW + HEX_HEIGHT / 2) * size };
    },

    measurePath([from, to, ...more], options) {
      only("measurePath", options, "");
      if (more.length) unmodelled("A path of several segments");
      if ("elevation" in from !== "elevation" in to) unmodelled("A path that mixes 2D and 3D points");
      const up = ((to.elevation ?? 0) - (from.elevation ?? 0)) / distance;
      const spaces = length((to.x - from.x) / size, (to.y - from.y) / size, up);
      return strict("measurePath()", { distance: spaces * distance });
    },
  });
}

/** A token's width and height in pixels. */
export function sizeOf({ width, height, parent: { grid } }) {
  const rows = grid.isHexagonal ? (height - 1) * HEX_ROW + HEX_HEIGHT : height;
  return { width: width * grid.size, height: rows * grid.size };
}

/** The hexes that a token fills: the one under its centre, and whole rings around that. */
export function hexesOf(token) {
  const { grid } = token.parent;
  if (!grid.isHexagonal) unmodelled("getOccupiedGridSpaceOffsets() on a grid that has no hexes");
  if (token.width !== token.height || token.width % 2 !== 1) unmodelled("A hex token of this size");
  const rings = (token.width - 1) / 2;
  const { x, y } = token.getCenterPoint();
  const row = Math.round((y / grid.size - HEX_HEIGHT / 2) / HEX_ROW);
  const column = Math.round(x / grid.size - (row % 2 ? 1 : 0.5));
  const centre = grid.getCenterPoint({ i: row, j: column });
  const around = (middle) => Array.from({ length: token.width }, (_, n) => middle - rings + n);
  return around(row)
    .flatMap((i) => around(column).map((j) => ({ i, j })))
    .filter(
      (hex) => grid.measurePath([centre, grid.getCenterPoint(hex)]).distance < (rings + 0.5) * grid.distance,
    );
}
