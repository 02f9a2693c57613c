// The order sheet's page. The form holds the draft, and every tap asks the server for the next one.

import { NARROW } from "../parts/camera.js";
import { recall, remember } from "../parts/storage.js";
import { cameraOf, hexIn } from "../parts/viewport.js";
import { arrow, paint, ringUntil, svgElement } from "../play/paint.js";
import { announce, byId, fillList, inTurn, isAsking, marks } from "../play/panel.js";
import { followSheet } from "../play/sheet.js";
import { followWorlds, labelWorlds } from "../play/worlds.js";

// A refused hand-in replaces the whole page, so no element is kept.
const frame = () => document.querySelector(".viewport");
const camera = () => cameraOf(frame());
const fields = () => Object.fromEntries(new FormData(byId("panel")));
const { user, campaign } = document.body.dataset;
const KEY = `sheet ${user} ${campaign} ${fields().seat} ${fields().appraisal}`;

function ask(values, afterwards, event) {
  return inTurn(async () => {
    const [focus, listOpen] = [document.activeElement, byId("from-list")?.open];
    const { seen, drawn } = byId("seen").dataset;
    const all = { ...fields(), seen, drawn, ...values };
    const url = byId("panel").getAttribute("action");
    await htmx.ajax("POST", url, { source: byId("play"), swap: "none", values: all, event });
    if (listOpen) byId("from-list")?.setAttribute("open", "");
    if (!focus.isConnected) (byId(focus.id) ?? byId("question")).focus({ preventScroll: true });
    refresh();
    if (!event) keepDraft();
    afterwards?.();
  });
}

// Changes that are not handed in outlast a reload, or a visit to another page.
function keepDraft() {
  const { csrfmiddlewaretoken, listed, ...draft } = fields();
  remember(KEY, byId("panel").hasAttribute("data-edited") ? draft : null);
}

function rank(id, number) {
  const [x, y] = centre(id);
  const parts = [svgElement("circle", { r: 10 }), svgElement("text", { y: 5 }, number)];
  return svgElement("g", { class: "rank", transform: `translate(${x - 15} ${y - 16})` }, ...parts);
}

const centre = (id) => camera().hexes.get(id).centre;

function refresh() {
  const { lit, picked, ranks, moves } = marks();
  paint(camera(), { lit, picked: [...picked, ...moves.map(([, target]) => target)], line: [], inspected: [] });
  const arrows = moves.filter(([from, to]) => from !== to).flatMap((move) => arrow(move.map(centre)));
  const badges = Object.entries(ranks).map(([id, number]) => rank(id, number));
  camera()
    .svg.querySelector(".rings")
    .append(...arrows, ...badges);
  labelWorlds();
  fillList();
  announce([byId("refusal"), byId("question"), ...document.querySelectorAll(".wishes li > span")]);
}

// A phone shows one world at a time. Show one that this part of the sheet is about.
function showWishes() {
  if (frame().clientWidth >= NARROW) return;
  const { picked, moves, lit } = marks();
  const id = picked[0] ?? moves[0]?.[1] ?? lit[0];
  const hex = id ? hexIn(frame(), id) : frame().querySelector("[data-hex]");
  camera().fit(hex.closest("[data-world]").dataset.world);
  camera().reveal(hex);
}

const showRefusal = () => byId("refusal")?.scrollIntoView({ block: "nearest" });

document.addEventListener("map:pick", ({ detail: { hex } }) =>
  ringUntil(ask({ tap: hex }, showRefusal), camera(), hex),
);
document.addEventListener("news", (event) => isAsking() || ask({}, null, event));

document.addEventListener("submit", (event) => {
  if (event.target.id !== "panel") return;
  event.preventDefault();
  const { name, value } = event.submitter;
  const listed = byId("listed")?.value;
  if (name === "pick-listed") ask({ tap: listed }, () => camera().reveal(hexIn(frame(), listed)));
  else ask({ [name]: value }, ["show", "suggest", "discard"].includes(name) ? showWishes : null);
});

function start() {
  followSheet(byId("play"));
  refresh();
  showWishes();
}

document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "main" && (start(), keepDraft()));
followWorlds(".picked", "on your sheet");
start();
const kept = recall(KEY);
if (kept) ask(kept, showWishes);
