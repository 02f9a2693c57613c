// Draws one world on a grid of empty places, in the same units as the map page.

import { placeName } from "./mapping-draft.js";

const HALF_WIDTH = 26;
const ROW_HEIGHT = 45;
const OUTLINE = "M0-29 25-14.5v29L0 29-25 14.5v-29z";
const MOST_PLACES = 4000;

function element(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

const position = ({ row, column }) =>
  `translate(${HALF_WIDTH * (2 * column + (row % 2))} ${ROW_HEIGHT * row})`;

export class Grid {
  cells = new Map();
  cursor = element("path", { d: OUTLINE, class: "cursor" });
  zoom = 1;

  constructor(svg) {
    this.svg = svg;
  }

  draw(world, withRoom) {
    const rows = world.hexes.map((hex) => hex.row);
    const columns = world.hexes.map((hex) => hex.column);
    const room = withRoom ? 2 : 0;
    const left = Math.min(1, ...columns);
    const right = Math.max(5, ...columns) + room;
    const bottom = Math.max(3, ...rows) + room;
    this.cells.clear();
    this.svg.replaceChildren(this.cursor);
    for (const hex of world.hexes) this.drawPlace(hex, hex);
    // A few hexes far apart must not fill the page with millions of empty places.
    const sparse = (bottom + 1) * (right - left + 1) > MOST_PLACES;
    const areas = sparse
      ? world.hexes.map(({ row, column }) => [row - 1, row + 1, column - 1, column + 1])
      : [[0, bottom, left, right]];
    for (const [top, last, first, end] of withRoom ? areas : []) {
      for (let row = Math.max(top, 0); row <= last; row++) {
        for (let column = Math.max(first, left); column <= end; column++) {
          if (!this.has({ row, column })) this.drawPlace({ row, column });
        }
      }
    }
    this.width = HALF_WIDTH * (2 * (right - left) + 3) + 8;
    const box = [HALF_WIDTH * (2 * left - 1) - 4, -34, this.width, ROW_HEIGHT * bottom + 68];
    this.svg.setAttribute("viewBox", box.join(" "));
    this.scale(this.zoom);
  }

  drawPlace(place, hex) {
    const name = placeName(place);
    const cell = element(
      "g",
      { transform: position(place), class: hex ? `hex ${hex.tile}` : "room", "data-place": name },
      element("path", { d: OUTLINE }),
    );
    cell.place = { row: place.row, column: place.column };
    if (hex && hex.tile !== "plain") {
      cell.append(element("use", { href: `#tile-${hex.tile}`, x: -10, y: -19, width: 20, height: 20 }));
    } else {
      cell.append(element("text", { y: hex ? -4 : 4, class: "place" }, name));
    }
    if (hex) cell.append(element("text", { y: 14 }, hex.points));
    if (hex?.name) cell.append(element("title", {}, hex.name), element("circle", { cy: 21, r: 2 }));
    this.cells.get(name)?.remove();
    this.cells.set(name, cell);
    this.cursor.before(cell);
  }

  has(place) {
    return place.row >= 0 && this.cells.has(placeName(place));
  }

  point(place) {
    this.cursor.setAttribute("transform", position(place));
  }

  scale(zoom) {
    this.zoom = Math.min(Math.max(zoom, 0.3), 2.5);
    this.svg.setAttribute("width", Math.floor(this.width * this.zoom));
  }

  // As large as fits, but never too small for a finger: the frame scrolls instead.
  fit() {
    const { clientWidth, clientHeight } = this.svg.parentElement;
    const { height } = this.svg.viewBox.baseVal;
    this.scale(Math.min(Math.max(Math.min(clientWidth / this.width, clientHeight / height), 0.7), 1.4));
  }
}
