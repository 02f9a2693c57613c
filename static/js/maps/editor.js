// The map editor's controls: they change the draft, and show it.

import { Draft, hexAt, moveDown, moveRight, placeName } from "./draft.js";
import { Grid } from "./grid.js";
import { saveOnSubmit } from "./save.js";

const byId = (id) => document.getElementById(id);
const form = byId("editor");
const fields = form.elements;
const frame = byId("frame");
const grid = new Grid(frame.querySelector("svg"));
const [worlds, looks] = ["worlds", "looks"].map((id) => JSON.parse(byId(id).textContent));
const draft = new Draft(worlds.map((world) => ({ ...world, ...looks[world.code] })));
const shapeIsFixed = "fixed" in form.dataset;
let cursor;
let painting = false;

const brushOf = (tile) => [...fields.tool].find((tool) => tool.value === tile);
const say = (text) => (byId("said").textContent = text);

function showTabs() {
  const tabs = byId("world-tabs");
  while (tabs.children.length > draft.worlds.length) tabs.lastChild.remove();
  draft.worlds.forEach((world, index) => {
    const tab = tabs.children[index] ?? tabs.appendChild(byId("tab").content.firstElementChild.cloneNode(true));
    Object.assign(tab.firstElementChild, { value: index, checked: index === draft.shown });
    tab.lastElementChild.textContent = world.name || "Unnamed";
  });
}

function showControls() {
  const { world } = draft;
  const hex = hexAt(world, cursor);
  for (const key of ["name", "code", "kind"]) fields[`world_${key}`].value = world[key];
  for (const key of ["name", "tile", "points"]) fields[`hex_${key}`].value = hex?.[key] ?? "";
  byId("hex-id").textContent = `${world.code}-${placeName(cursor)}`;
  byId("hex-fields").hidden = !hex;
  byId("no-hex").hidden = Boolean(hex);
  const total = draft.worlds.reduce((sum, each) => sum + each.hexes.length, 0);
  byId("count").textContent = `${world.hexes.length} of the map’s ${total} hexes are here.`;
  Object.assign(byId("picture-page"), { href: world.page, hidden: !world.page });
  byId("no-picture-yet").hidden = Boolean(world.page);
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
  showTabs();
  showControls();
}

function showWorld(index) {
  draft.shown = index;
  cursor = null;
  show();
  grid.fit();
  const tab = byId("world-tabs").children[index];
  tab.parentElement.scrollTop = tab.offsetTop - (tab.parentElement.clientHeight - tab.clientHeight) / 2;
  history.replaceState(null, "", `#${draft.world.code}`);
}

function changed() {
  draft.keep();
  show();
}

function describe() {
  const hex = hexAt(draft.world, cursor);
  const about = hex
    ? [hex.name, brushOf(hex.tile).parentElement.title, `${hex.points} points`].filter(Boolean)
    : ["no hex"];
  say([placeName(cursor), ...about].join(", "));
}

function useTool(place) {
  cursor = place;
  draft.paint(place, fields.tool.value, fields.points.valueAsNumber || 500);
  grid.drawPlace(place, hexAt(draft.world, place));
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

function step(down, across) {
  cursor = grid.next(cursor, down, across);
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
    if (fields.tool.value === ":select") fields.hex_name.focus();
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
  if (target.name === "shown") return showWorld(Number(target.value));
  if (target.dataset.points) fields.points.value = target.dataset.points;
  const [subject, key] = target.name.split("_");
  const edited = { world: draft.world, hex: hexAt(draft.world, cursor) }[subject];
  if (!edited) return;
  edited[key] = key === "code" ? target.value.trim().toUpperCase() : target.value.trim();
  changed();
});

function addWorld() {
  draft.addWorld(Number(fields.size.value), form.dataset.kind, Number(brushOf("plain").dataset.points));
  draft.keep();
  showWorld(draft.worlds.length - 1);
  fields.world_name.select();
  fields.world_name.focus();
}

function startAfresh() {
  draft.worlds = [];
  addWorld();
  say("Every other world was removed. Undo brings them back.");
}

function makeRoom(move) {
  move(draft.world);
  changed();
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
  afresh: startAfresh,
  remove: removeWorld,
  down: () => makeRoom(moveDown),
  right: () => makeRoom(moveRight),
  larger: () => grid.scale(grid.zoom * 1.25),
  smaller: () => grid.scale(grid.zoom / 1.25),
};
form.addEventListener("click", ({ target }) => ACTIONS[target.closest("button")?.name]?.());

saveOnSubmit(form, draft);
showWorld(
  Math.max(
    draft.worlds.findIndex((world) => `#${world.code}` === location.hash),
    0,
  ),
);
