// Hexes in the units of the drawn map. Flat-topped hexes are pointy ones with x and y swapped.

export const HALF_WIDTH = 26;
export const ROW_HEIGHT = 45;

export const swapped = ([x, y], flat) => (flat ? [y, x] : [x, y]);

export const centre = ({ row, column }, flat) =>
  swapped([HALF_WIDTH * (2 * column + (row % 2)), ROW_HEIGHT * row], flat);

// The last row and column whose centres can lie in a picture's box.
export function lastPlace([left, top, width, height], flat) {
  const [along, down] = swapped([left + width, top + height], flat);
  return { row: Math.floor(down / ROW_HEIGHT), column: Math.floor(along / (2 * HALF_WIDTH)) };
}
