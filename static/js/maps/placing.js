// Dragging and sizing the grid on a world's picture. The form's fields hold the state, so typing does the same.

import { centre, HALF_WIDTH, lastPlace, ROW_HEIGHT } from "./geometry.js";

const OUTLINES = { pointy: "m0-30 26 15v30l-26 15-26-15v-30z", flat: "m-30 0 15 26h30l15-26-15-26h-30z" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIZES = { "+": 1, "=": 1, "-": -1 };
const A1 = { row: 0, column: 1 };

const byId = (id) => document.getElementById(id);
const field = (name) => byId("grid").elements[name];
const within = (input, value) => Math.min(Math.max(value, input.min), input.max);
const read = (name) => within(field(name), field(name).valueAsNumber || 0);
const isFlat = () => field("shape").value === "flat";

function write(values) {
  for (const [name, value] of Object.entries(values)) field(name).value = +within(field(name), value).toFixed(2);
  // As if typed, so that the page keeps them as a draft.
  for (const name in values) field(name).dispatchEvent(new Event("input", { bubbles: true }));
}

// The picture's place among the hexes' centres, as drawing/placing.py has it.
function pictureBox(aspect) {
  const width = read("across") * (isFlat() ? ROW_HEIGHT : 2 * HALF_WIDTH);
  const height = (width * aspect * 100) / read("stretch");
  const [x, y] = centre(A1, isFlat());
  return [x - (width * read("left")) / 100, y - (height * read("top")) / 100, width, height];
}

function centresOn(box, most) {
  const [left, top, width, height] = box;
  const [flat, found] = [isFlat(), []];
  const [first, last] = [lastPlace([left, top, 0, 0], flat), lastPlace(box, flat)];
  for (let row = Math.max(first.row, 0); row <= last.row && found.length <= most; row++) {
    for (let column = Math.max(first.column, 1); column <= last.column; column++) {
      const [x, y] = centre({ row, column }, flat);
      if (x >= left && x <= left + width && y >= top && y <= top + height) found.push([x, y]);
    }
  }
  return found;
}

let gesture; // while a finger or the mouse is down

function draw() {
  const frame = byId("placing");
  if (!frame) return;
  const picture = frame.querySelector("img");
  const aspect = picture.getAttribute("height") / picture.getAttribute("width");
  const box = pictureBox(aspect);
  const [left, top, width, height] = box;
  const hexes = JSON.parse(byId("places").textContent).map(([row, column]) => centre({ row, column }, isFlat()));
  const taken = new Set(hexes.map(String));
  const covered = centresOn(box, frame.dataset.most);
  const empty = field("cover") ? covered.filter((at) => !taken.has(String(at))) : [];

  frame.style.setProperty("--aspect", aspect);
  const svg = frame.querySelector("svg");
  svg.setAttribute("viewBox", box.join(" "));
  svg.setAttribute("preserveAspectRatio", "none");
  for (const [name, centres] of Object.entries({ hexes, empty })) {
    const d = centres.map((at) => `M${at}${OUTLINES[field("shape").value]}`).join("");
    for (const path of svg.querySelectorAll(`.${name}`)) path.setAttribute("d", d);
  }

  // The handle sits on a hex near the lower right, and stays with that hex while it is dragged.
  const corner = [left + width * 0.85, top + height * 0.85];
  const away = ([x, y]) => Math.hypot(x - corner[0], y - corner[1]);
  const handle = gesture?.handle ?? covered.reduce((a, b) => (away(b) < away(a) ? b : a), covered[0] ?? corner);
  for (const [name, [x, y]] of Object.entries({ first: centre(A1, isFlat()), handle })) {
    const { style } = Object.assign(frame.querySelector(`.${name}`), { at: [x, y] });
    Object.assign(style, { left: `${((x - left) / width) * 100}%`, top: `${((y - top) / height) * 100}%` });
  }
  if (!gesture) say(hexes.length, hexes.length - covered.filter((at) => taken.has(String(at))).length, empty.length);
}

function say(hexes, off, empty) {
  const most = Number(byId("placing").dataset.most);
  const words = [`This world has ${hexes} ${hexes === 1 ? "hex" : "hexes"}.`];
  if (hexes + empty > most) words.push(`The picture has room for over ${most}, which is the most for a map.`);
  else {
    if (off) words.push(`${off} of them ${off === 1 ? "is" : "are"} off the picture.`);
    if (empty) words.push(`The picture has room for ${empty} more.`);
  }
  byId("covered").textContent = words.join(" ");
}

// The middle and spread of the pointers, in pixels from the picture's corner.
function grip(pointers) {
  const { left, top } = byId("placing").getBoundingClientRect();
  const [one, other = one] = pointers.values();
  const spread = Math.hypot(one.x - other.x, one.y - other.y);
  return { x: (one.x + other.x) / 2 - left, y: (one.y + other.y) / 2 - top, spread };
}

// Each move is measured from here, so that rounding the fields never makes the grid creep.
function takeHold() {
  const { width, height } = byId("placing").getBoundingClientRect();
  const first = { x: (read("left") * width) / 100, y: (read("top") * height) / 100 };
  Object.assign(gesture, { from: grip(gesture.pointers), first, across: read("across"), width, height });
}

document.addEventListener("pointerdown", (event) => {
  const frame = event.target.closest("#placing");
  if (!frame || event.button) return;
  frame.setPointerCapture(event.pointerId);
  gesture ??= { pointers: new Map(), handle: frame.querySelector(".handle").at };
  gesture.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  gesture.sizing = gesture.pointers.size === 1 && Boolean(event.target.closest(".handle"));
  takeHold();
});

document.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
  if (!gesture?.pointers.has(pointerId)) return;
  const { pointers, from, first, across, width, height } = gesture;
  const now = grip(pointers.set(pointerId, { x, y }));
  if (gesture.sizing) {
    const reach = (to) => Math.hypot(to.x - first.x, to.y - first.y) || 1;
    return write({ across: (across * reach(from)) / reach(now) });
  }
  const grown = from.spread && now.spread ? now.spread / from.spread : 1;
  write({
    across: across / grown,
    left: ((now.x + (first.x - from.x) * grown) / width) * 100,
    top: ((now.y + (first.y - from.y) * grown) / height) * 100,
  });
});

for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, ({ pointerId }) => {
    if (!gesture?.pointers.delete(pointerId)) return;
    if (gesture.pointers.size) return takeHold();
    gesture = undefined;
    draw();
  });
}

document.addEventListener("keydown", (event) => {
  if (event.target.id !== "placing" || event.ctrlKey || event.metaKey || event.altKey) return;
  const { key } = event;
  if (key in ARROWS) {
    const [right, down] = ARROWS[key].map((way) => way * (event.shiftKey ? 2 : 0.2));
    write({ left: read("left") + right, top: read("top") + down });
  } else if (key in SIZES) write({ across: read("across") / 1.01 ** SIZES[key] });
  else return;
  event.preventDefault();
});

let due;
document.addEventListener("input", () => {
  cancelAnimationFrame(due);
  due = requestAnimationFrame(draw);
});
document.addEventListener("htmx:afterSwap", draw); // a refused form replaces the page
draw();
