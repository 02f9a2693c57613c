// The map being edited, with undo and redo. It knows nothing of the page.

import { HALF_WIDTH, ROW_HEIGHT, swapped } from "./geometry.js";

const UNDO_STEPS = 100;

export function placeName({ row, column }) {
  let letters = "";
  for (let n = row; n >= 0; n = Math.floor(n / 26) - 1) {
    letters = String.fromCharCode(65 + (n % 26)) + letters;
  }
  return letters + column;
}

export const hexAt = (world, { row, column }) => world.hexes.find((hex) => hex.row === row && hex.column === column);

// Plain hexes in rings round a centre: 7, 19, 37 or 61 of them.
function rings(count, points) {
  const hexes = [];
  for (let row = 0; row <= 2 * count; row++) {
    const fromMiddle = Math.abs(row - count);
    const first = 1 + (fromMiddle + (count % 2) - (row % 2)) / 2;
    for (let n = 0; n <= 2 * count - fromMiddle; n++) {
      hexes.push({ row, column: first + n, tile: "plain", points, name: "" });
    }
  }
  return hexes;
}

// Rows alternate sideways, so a new first row keeps the shape only if every other row steps along.
function addRow(world) {
  for (const hex of world.hexes) hex.column += hex.row++ % 2;
  movePicture(world, [HALF_WIDTH, ROW_HEIGHT]);
}

function addColumn(world) {
  for (const hex of world.hexes) hex.column++;
  movePicture(world, [2 * HALF_WIDTH, 0]);
}

function movePicture({ picture, flat }, step) {
  if (picture) for (const [axis, far] of swapped(step, flat).entries()) picture.box[axis] += far;
}

export const moveDown = (world) => (world.flat ? addColumn : addRow)(world);
export const moveRight = (world) => (world.flat ? addRow : addColumn)(world);

export class Draft {
  past = [];
  future = [];

  constructor(worlds) {
    this.worlds = worlds;
    this.shown = 0;
    this.saved = this.kept = JSON.stringify(worlds);
  }

  get world() {
    return this.worlds[this.shown];
  }

  get unsaved() {
    return JSON.stringify(this.worlds) !== this.saved;
  }

  addWorld(size, kind, points) {
    let number = this.worlds.length + 1;
    const taken = (world) => world.code === `W${number}` || world.name === `World ${number}`;
    while (this.worlds.some(taken)) number++;
    this.worlds.push({ name: `World ${number}`, code: `W${number}`, kind, hexes: rings(size, points) });
  }

  // The tool is a tile's slug, or ":select", ":points" or ":erase", which no slug can be.
  paint(place, tool, points) {
    const { world } = this;
    const hex = hexAt(world, place);
    if (tool === ":erase") {
      world.hexes = world.hexes.filter((other) => other !== hex);
    } else if (tool === ":points") {
      if (hex) hex.points = points;
    } else if (tool !== ":select") {
      if (hex) Object.assign(hex, { tile: tool, points });
      else world.hexes.push({ ...place, tile: tool, points, name: "" });
    }
  }

  // Make everything changed since the last call one step of undo.
  keep() {
    const now = JSON.stringify(this.worlds);
    if (now === this.kept) return;
    this.past = [...this.past.slice(1 - UNDO_STEPS), { worlds: this.kept, shown: this.shown }];
    this.future = [];
    this.kept = now;
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push({ worlds: this.kept, shown: step.shown });
    this.kept = step.worlds;
    this.worlds = JSON.parse(step.worlds);
    this.shown = Math.min(step.shown, this.worlds.length - 1);
  }
}
