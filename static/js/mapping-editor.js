// The map editor's controls. A save is sent in the background, so a refusal loses nothing.

import { Draft, hexAt, moveDown, moveRight, placeName, rings } from "./mapping-draft.js";
import { Grid } from "./mapping-grid.js";

const byId = (id) => document.getElementById(id);
const form = byId("editor");
const fields = form.elements;
const frame = byId("frame");
const grid = new Grid(frame.querySelector("svg"));
const draft = new Draft(JSON.parse(byId("worlds").textContent));
const shapeIsFixed = "fixed" in form.dataset;
let cursor;
let painting = false;

const say = (text) => (byId("said").textContent = text);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function showControls() {
  const { world } = draft;
  const hex = hexAt(world, cursor);
  const tabs = byId("world-tabs");
  while (tabs.children.length > draft.worlds.length) tabs.lastChild.remove();
  draft.worlds.forEach((each, index) => {
    const tab = tabs.children[index] ?? tabs.appendChild(make("button", { type: "button" }));
    tab.textContent = each.name || "Unnamed";
    tab.onclick = () => showWorld(index);
    tab.setAttribute("aria-pressed", each === world);
  });
  for (const key of ["name", "code", "kind"]) fields[`world_${key}`].value = world[key];
  for (const key of ["name", "tile", "points"]) fields[`hex_${key}`].value = hex?.[key] ?? "";
  byId("hex-id").textContent = `${world.code}-${placeName(cursor)}`;
  byId("hex-fields").hidden = !hex;
  byId("no-hex").hidden = Boolean(hex);
  const total = draft.worlds.reduce((sum, each) => sum + each.hexes.length, 0);
  byId("count").textContent = `${world.hexes.length} of the map’s ${total} hexes are here.`;
  byId("unsaved").hidden = !draft.unsaved;
  fields.undo.disabled = !draft.past.length;
  fields.redo.disabled = !draft.future.length;
  if (!shapeIsFixed) fields.remove.disabled = draft.worlds.length === 1;
  grid.point(cursor);
}

function show() {
  grid.draw(draft.world, !shapeIsFixed);
  if (!cursor || !grid.has(cursor)) {
    const { row, column } = draft.world.hexes[0] ?? { row: 0, column: 1 };
    cursor = { row, column };
  }
  showControls();
}

function showWorld(index) {
  draft.shown = index;
  cursor = null;
  show();
  grid.fit();
  history.replaceState(null, "", `#${draft.world.code}`);
}

function changed() {
  draft.keep();
  show();
}

function describe() {
  const hex = hexAt(draft.world, cursor);
  const about = hex ? [hex.name, hex.tile, `${hex.points} points`].filter(Boolean) : ["no hex"];
  say([placeName(cursor), ...about].join(", "));
}

function useTool(place) {
  const { world } = draft;
  const tool = fields.tool.value;
  const points = fields.points.valueAsNumber || 500;
  let hex = hexAt(world, (cursor = place));
  if (tool === "erase") {
    world.hexes = world.hexes.filter((other) => other !== hex);
    hex = undefined;
  } else if (tool === "points") {
    if (hex) hex.points = points;
  } else if (tool !== "select") {
    if (!hex) world.hexes.push((hex = { ...place, name: "" }));
    Object.assign(hex, { tile: tool, points });
  }
  grid.drawPlace(place, hex);
  describe();
}

// A mouse or pen paints by dragging. A finger drags to scroll, and paints with a tap.
const placeUnder = ({ clientX, clientY }) =>
  document.elementFromPoint(clientX, clientY)?.closest("[data-place]")?.place;

function paintUnder(event) {
  const place = placeUnder(event);
  if (place && (!painting || placeName(place) !== placeName(cursor))) useTool(place);
  return Boolean(place);
}

frame.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  frame.focus({ preventScroll: true }); // what was being typed is kept before the cursor moves
  if (event.pointerType !== "touch") painting = paintUnder(event);
});
frame.addEventListener("pointermove", (event) => painting && paintUnder(event));
addEventListener("pointerup", (event) => {
  if (painting || (event.pointerType === "touch" && paintUnder(event))) changed();
  painting = false;
});

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// The nearest place that way, since a world's rows may be ragged or have gaps.
function step(down, across) {
  const distance = ({ row, column }) =>
    Math.abs(row - cursor.row) * 1e4 + Math.abs(column - cursor.column);
  const ahead = ({ row, column }) =>
    down ? (row - cursor.row) * down > 0 : row === cursor.row && (column - cursor.column) * across > 0;
  const places = [...grid.cells.values()].map((cell) => cell.place).filter(ahead);
  cursor = places.sort((a, b) => distance(a) - distance(b))[0] ?? cursor;
  showControls();
  grid.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  describe();
}

frame.addEventListener("keydown", (event) => {
  if (event.key in STEPS) {
    step(...STEPS[event.key]);
  } else if (event.key === "Enter" || event.key === " ") {
    useTool(cursor);
    changed();
    if (fields.tool.value === "select") fields.hex_name.focus();
  } else return;
  event.preventDefault();
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault(); // Enter ends the typing; it does not save the whole map
  frame.focus({ preventScroll: true });
});

addEventListener("keydown", (event) => {
  const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  const typing = event.target.matches("input:not([type=radio])");
  if (!action || typing || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  ACTIONS[action]();
});

form.addEventListener("change", ({ target }) => {
  if (target.dataset.points) fields.points.value = target.dataset.points;
  const [subject, key] = target.name.split("_");
  const edited = { world: draft.world, hex: hexAt(draft.world, cursor) }[subject];
  if (!edited) return;
  edited[key] = key === "code" ? target.value.trim().toUpperCase() : target.value.trim();
  changed();
});

function addWorld() {
  let number = draft.worlds.length + 1;
  const taken = (world) => world.code === `W${number}` || world.name === `World ${number}`;
  while (draft.worlds.some(taken)) number++;
  const hexes = rings(Number(fields.size.value));
  draft.worlds.push({ name: `World ${number}`, code: `W${number}`, kind: "planet", hexes });
  showWorld(draft.worlds.length - 1);
  changed();
  fields.world_name.select();
  fields.world_name.focus();
}

function removeWorld() {
  const [{ name }] = draft.worlds.splice(draft.shown, 1);
  draft.keep();
  showWorld(Math.max(draft.shown - 1, 0));
  say(`${name} was removed. Undo brings it back.`);
}

function travel(way) {
  const before = draft.world.code;
  draft[way]();
  if (draft.world.code === before) show();
  else showWorld(draft.shown);
  say(way === "undo" ? "Undone." : "Redone.");
}

const ACTIONS = {
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  add: addWorld,
  remove: removeWorld,
  down: () => changed(moveDown(draft.world)),
  right: () => changed(moveRight(draft.world)),
  larger: () => grid.scale(grid.zoom * 1.25),
  smaller: () => grid.scale(grid.zoom / 1.25),
};
form.addEventListener("click", ({ target }) => ACTIONS[target.closest("button")?.name]?.());

async function send() {
  const body = new FormData();
  for (const name of ["csrfmiddlewaretoken", "seen"]) body.set(name, fields[name].value);
  body.set("worlds", JSON.stringify(draft.worlds));
  // Signing in again, in another tab, changes the token.
  const token = document.cookie.match(/\bcsrftoken=(\w+)/)?.[1];
  if (token) body.set("csrfmiddlewaretoken", token);
  try {
    return await (await fetch(location.pathname, { method: "POST", body })).json();
  } catch {
    const problem = "The server could not be reached, or you are signed out. Sign in in another tab if need be, then save again.";
    return { problems: [problem] };
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  fields.save.disabled = true;
  const { problems, seen } = await send();
  if (!problems) {
    draft.saved = JSON.stringify(draft.worlds);
    history.replaceState(null, "", `#${draft.world.code}`);
    history.scrollRestoration = "manual";
    return location.reload();
  }
  fields.save.disabled = false;
  fields.seen.value = seen ?? fields.seen.value;
  const box = byId("problems");
  box.querySelector("ul").replaceChildren(...problems.map((text) => make("li", { textContent: text })));
  box.hidden = false;
  box.focus();
});

addEventListener("beforeunload", (event) => draft.unsaved && event.preventDefault());
showWorld(Math.max(draft.worlds.findIndex((world) => `#${world.code}` === location.hash), 0));
