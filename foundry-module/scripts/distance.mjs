/** How far apart two tokens are. */

/**
 * Measure between the nearest squares that they fill, so that neighbours of any size are one square apart.
 * Diagonals count as the scene's grid counts them.
 * @param {TokenDocument} from
 * @param {TokenDocument} to On the same scene.
 * @returns {{spaces: number, text: string}}
 */
export function distance(from, to) {
  const grid = /** @type {Scene} */ (from.parent).grid;
  /** @type {(token: TokenDocument, point: {x: number, y: number}) => {x: number, y: number}} */
  const nearest = (token, point) => {
    const centre = token.getCenterPoint();
    /** @type {(axis: "x" | "y", spaces: number) => number} */
    const along = (axis, spaces) => {
      const reach = (Math.max(spaces - 1, 0) * grid.size) / 2;
      return Math.min(Math.max(point[axis], centre[axis] - reach), centre[axis] + reach);
    };
    return { x: along("x", token.width), y: along("y", token.height) };
  };
  const a = nearest(from, to.getCenterPoint());
  const b = nearest(to, a);
  const length = grid.measurePath([a, b], {}).distance;
  return { spaces: length / grid.distance, text: `${Math.round(length)} ${grid.units}`.trim() };
}
