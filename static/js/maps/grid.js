// Draws one world on a grid of empty places, in the same units as the map page.

import { placeName } from "./draft.js";
import { centre, HALF_WIDTH, lastPlace, ROW_HEIGHT, swapped } from "./geometry.js";

const OUTLINE = "M0-29 25-14.5v29L0 29-25 14.5v-29z";
const FLAT_OUTLINE = "M-29 0-14.5 25h29L29 0 14.5-25h-29z";
const MOST_PLACES = 4000;

function element(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

const position = (place, flat) => `translate(${centre(place, flat).join(" ")})`;
const outline = (flat) => (flat ? FLAT_OUTLINE : OUTLINE);

function around(one, other) {
  const [left, top] = [0, 1].map((n) => Math.min(one[n], other[n]));
  const [right, bottom] = [0, 1].map((n) => Math.max(one[n] + one[n + 2], other[n] + other[n + 2]));
  return [left, top, right - left, bottom - top];
}

// A few hexes far apart must not fill the page with millions of empty places.
function* room(hexes, left, right, bottom) {
  const sparse = (bottom + 1) * (right - left + 1) > MOST_PLACES;
  const areas = sparse
    ? hexes.map(({ row, column }) => [row - 1, row + 1, column - 1, column + 1])
    : [[0, bottom, left, right]];
  for (const [top, last, first, end] of areas) {
    for (let row = Math.max(top, 0); row <= last; row++) {
      for (let column = Math.max(first, left); column <= end; column++) yield { row, column };
    }
  }
}

function cellOf(place, hex, flat) {
  const name = placeName(place);
  const { look, fill, stroke } = hex ? document.getElementById(`tile-${hex.tile}`).dataset : { look: "room" };
  const cell = element(
    "g",
    { transform: position(place, flat), class: look, "data-place": name },
    element("path", hex ? { d: outline(flat), fill, stroke } : { d: outline(flat) }),
  );
  if (hex && hex.tile !== "plain") {
    cell.append(element("use", { href: `#tile-${hex.tile}`, x: -10, y: -19, width: 20, height: 20 }));
  } else {
    cell.append(element("text", { y: hex ? -4 : 4, class: "place" }, name));
  }
  if (hex && look !== "impassable") cell.append(element("text", { y: 14 }, hex.points));
  if (hex?.name) cell.append(element("title", {}, hex.name), element("circle", { cy: 21, r: 2 }));
  return cell;
}

export class Grid {
  cells = new Map();
  cursor = element("path", { class: "cursor" });
  picture = element("image", { preserveAspectRatio: "none" });
  flat = false;
  zoom = 1;

  constructor(svg) {
    this.svg = svg;
    svg.append(this.picture, this.cursor);
  }

  draw({ hexes, flat = false, picture }, withRoom) {
    this.flat = flat;
    this.cursor.setAttribute("d", outline(flat));
    this.#lay(picture);
    const columns = hexes.map((hex) => hex.column);
    const margin = withRoom ? (picture ? 1 : 2) : 0;
    const last = picture && withRoom ? lastPlace(picture.box, flat) : { row: 0, column: 0 };
    const left = Math.min(1, ...columns);
    const right = Math.max(Math.max(5, ...columns) + margin, last.column);
    const bottom = Math.max(Math.max(3, ...hexes.map((hex) => hex.row)) + margin, last.row);
    const drawn = new Set(hexes.map(placeName));
    for (const hex of hexes) this.drawPlace(hex, hex);
    for (const place of withRoom ? room(hexes, left, right, bottom) : []) {
      if (!drawn.has(placeName(place))) this.drawPlace(place);
      drawn.add(placeName(place));
    }
    for (const [name, cell] of this.cells) {
      if (drawn.has(name)) continue;
      cell.remove();
      this.cells.delete(name);
    }
    const size = [HALF_WIDTH * (2 * (right - left) + 3) + 8, ROW_HEIGHT * bottom + 68];
    const places = [...swapped([HALF_WIDTH * (2 * left - 1) - 4, -34], flat), ...swapped(size, flat)];
    const box = picture ? around(places, picture.box) : places;
    this.width = box[2];
    this.#set("viewBox", box.join(" "));
    this.scale(this.zoom);
  }

  #lay(picture) {
    this.svg.classList.toggle("pictured", Boolean(picture));
    if (!picture) return;
    const [x, y, width, height] = picture.box;
    const attributes = { href: picture.address, x, y, width, height };
    for (const [name, value] of Object.entries(attributes)) this.#set(name, value, this.picture);
  }

  // What is unchanged is left alone: laying out 5,000 hexes again takes a second.
  drawPlace(place, hex) {
    const name = placeName(place);
    const look = [this.flat, hex?.tile, hex?.points, hex?.name].join();
    if (this.cells.get(name)?.look === look) return;
    const cell = Object.assign(cellOf(place, hex, this.flat), {
      look,
      place: { row: place.row, column: place.column },
    });
    this.cells.get(name)?.remove();
    this.cells.set(name, cell);
    this.cursor.before(cell);
  }

  #set(attribute, value, node = this.svg) {
    if (node.getAttribute(attribute) !== String(value)) node.setAttribute(attribute, value);
  }

  has(place) {
    return this.cells.has(placeName(place));
  }

  // The nearest place that way, since a world's rows may be ragged or have gaps.
  next(from, ...way) {
    const [down, across] = swapped(way, this.flat);
    const distance = ({ row, column }) => Math.abs(row - from.row) * 1e4 + Math.abs(column - from.column);
    const ahead = ({ row, column }) =>
      down ? (row - from.row) * down > 0 : row === from.row && (column - from.column) * across > 0;
    const places = [...this.cells.values()].map((cell) => cell.place).filter(ahead);
    return places.sort((a, b) => distance(a) - distance(b))[0] ?? from;
  }

  point(place) {
    this.cursor.setAttribute("transform", position(place, this.flat));
  }

  scale(zoom) {
    this.zoom = Math.min(Math.max(zoom, 0.3), 2.5);
    this.#set("width", Math.floor(this.width * this.zoom));
  }

  // As large as fits, but never too small for a finger: the frame scrolls instead.
  fit() {
    const { clientWidth, clientHeight } = this.svg.parentElement;
    const { height } = this.svg.viewBox.baseVal;
    this.scale(Math.min(Math.max(Math.min(clientWidth / this.width, clientHeight / height), 0.7), 1.4));
  }
}
