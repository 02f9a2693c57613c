// The map page. The server knows the rules: every tap asks it what the panel should now say.

import { NARROW } from "../parts/camera.js";
import { startWaiting, stopWaiting } from "../parts/guard.js";
import { paint, ringUntil } from "./paint.js";
import { announce, byId, fillList, inTurn, isAsking, marks } from "./panel.js";
import { followSheet, lowerSheet } from "./sheet.js";
import { recall, remember } from "../parts/storage.js";
import { followTour, updateTour } from "./tour.js";
import { cameraOf, hexIn } from "../parts/viewport.js";
import { followWorlds, labelWorlds } from "./worlds.js";

const play = document.getElementById("play");
const frame = play.querySelector(".viewport");
const sheetBody = play.querySelector(".sheet-body");
const camera = cameraOf(frame);
const PICK = `pick ${document.body.dataset.user} ${play.dataset.url}`;

function ask(verb, url, values, afterwards, event) {
  return inTurn(async () => {
    const before = snapshot();
    const shown = { waiting: before.waiting, picked: marks().picked.join(" ") };
    const { seen, drawn } = byId("seen").dataset;
    const all = { ...shown, hex: marks().inspected[0] ?? "", seen, drawn, ...values };
    play.addEventListener("htmx:beforeSwap", () => Object.assign(before, snapshot()), { once: true });
    await htmx.ajax(verb, url, { source: play, swap: "none", values: all, event });
    if (event) keepRefusal(before);
    refresh(before);
    remember(PICK, { waiting: byId("panel").dataset.waiting, picked: marks().picked.join(" ") });
    afterwards?.();
  });
}

const look = (values, afterwards) => ask("GET", play.dataset.url, values, afterwards);

function snapshot() {
  return {
    waiting: byId("panel").dataset.waiting,
    open: [...sheetBody.querySelectorAll("#panel details[open]")].map((details) => details.id),
    listed: byId("listed")?.value,
    focus: document.activeElement,
    refusal: byId("refusal"),
  };
}

// News of another player's move leaves the reason for a refusal on show, unless the hex has become legal.
function keepRefusal({ refusal, waiting }) {
  const { lit, inspected } = marks();
  const stillHolds = waiting === byId("panel").dataset.waiting && !lit.includes(inspected[0]);
  if (refusal && stillHolds && !byId("refusal")) byId("question").after(refusal);
}

// The pick outlasts a reload or a visit to another page, unless the address asks for another decision.
function restorePick() {
  const pick = recall(PICK);
  const asksForAnother = /waiting=|seat=/.test(location.search) && pick?.waiting !== byId("panel").dataset.waiting;
  if (pick?.picked && !asksForAnother) look(pick, () => reveal(marks().inspected[0] ?? marks().picked.at(-1)));
}

function refresh(before) {
  const waiting = byId("panel").dataset.waiting;
  paint(camera, marks());
  labelWorlds();
  updateTour();
  sheetBody.querySelectorAll(".act").forEach((link) => (link.hidden = link.dataset.waiting === waiting));
  if (waiting === before.waiting) {
    before.open.forEach((id) => byId(id)?.setAttribute("open", ""));
    fillList();
    const option = [...(byId("listed")?.options ?? [])].find((o) => o.value === before.listed);
    if (option) option.selected = true;
  } else {
    sheetBody.scrollTop = 0;
    bringChoicesIntoView();
  }
  if (before.focus && !before.focus.isConnected) {
    const same = byId(before.focus.id);
    (same && !same.disabled ? same : byId("question")).focus({ preventScroll: true });
  }
  announce([byId("refusal"), byId("details")?.querySelector("h3"), byId("question")]);
}

// A phone shows one world at a time. Show one that has something to pick, unless this one has.
function bringChoicesIntoView() {
  if (!camera.fitted || camera.fitted === "all") return;
  const { lit } = marks();
  const here = camera.worlds.get(camera.fitted)?.element.querySelector(".lit");
  if (lit.length && !here) reveal(lit[0]);
}

// The world on which the player has most hexes, or else the first.
function homeWorld() {
  const worlds = [...frame.querySelectorAll("[data-world]")];
  const held = worlds.map((world) => world.querySelectorAll(`[data-owner="${play.dataset.seat}"]`).length);
  return worlds[held.indexOf(Math.max(...held))];
}

function reveal(id) {
  if (id) camera.reveal(hexIn(frame, id));
}

function showPanel() {
  const pastTour = byId("move") && !byId("tour").hidden;
  sheetBody.scrollTop = pastTour ? byId("panel").offsetTop : 0;
  if (!byId("move")) byId("details")?.scrollIntoView({ block: "nearest" });
}

// A message stays at the top of the panel until the player does the next thing.
for (const name of ["map:pick", "submit"]) play.addEventListener(name, () => byId("messages").replaceChildren());

play.addEventListener("map:pick", ({ detail: { hex } }) => ringUntil(look({ tap: hex }, showPanel), camera, hex));
play.addEventListener("news", (event) => isAsking() || ask("GET", play.dataset.url, {}, null, event));

play.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-ask]");
  if (!link) return;
  event.preventDefault();
  const values = Object.fromEntries(new URL(link.href).searchParams);
  if (values.waiting) Object.assign(values, { picked: "", hex: "" });
  look(values, () => (reveal(values.hex), showPanel()));
});

play.addEventListener("submit", (event) => {
  if (!event.target.hasAttribute("data-own-script")) return;
  event.preventDefault();
  const {
    target: form,
    submitter: { name, value },
  } = event;
  const showPick = () => reveal(marks().picked.at(-1));
  if (name === "tap") look({ tap: value });
  else if (name === "pick-listed") look({ tap: byId("listed").value }, showPick);
  else if (name === "suggest") look({ suggest: "", hex: "" }, () => (showPick(), showPanel()));
  else {
    // Exactly what was on show is sent, even if a tap before this one is still being answered.
    startWaiting(event.submitter);
    const values = { ...Object.fromEntries(new FormData(form, event.submitter)), hex: "" };
    ask("POST", form.action, values, () => {
      lowerSheet(play);
      (byId("refusal") ?? document.querySelector("#messages .warning"))?.focus();
    }).then(stopWaiting);
  }
});

followSheet(play);
followWorlds(".lit", "to pick from");
if (frame.clientWidth < NARROW) {
  const home = homeWorld();
  camera.fit(home?.dataset.world);
  reveal(home?.querySelector(`[data-owner="${play.dataset.seat}"]`)?.dataset.hex); // a huge world
}
followTour();
refresh({});
reveal(marks().inspected[0] ?? (byId("move") ? undefined : marks().staked?.[0]));
if (byId("details")) showPanel(); // the address names a hex
restorePick();
