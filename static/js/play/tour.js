// The tour of the map page. It sits in the panel and blocks nothing, so a player can act at any step.

import { lowerSheet } from "./sheet.js";
import { recallOnPhone, rememberOnPhone } from "../parts/storage.js";

const [play, tour, offer] = ["play", "tour", "tour-offer"].map((id) => document.getElementById(id));
const steps = [...tour.querySelectorAll("[data-about]")];
const button = (name) => tour.querySelector(`[data-tour="${name}"]`);
const hasToAct = () => Boolean(play.querySelector("#panel .eyebrow.accent")); // the panel heads each task so
const { user, campaign } = document.body.dataset;
const [OPENED, ENDED] = ["opened", "ended"].map((what) => `tour ${what} ${user} ${campaign}`);

let at = null; // the step on show
let unasked = false; // it opened by itself, and the player has pressed nothing in it

function show(step) {
  at = step;
  tour.hidden = at === null;
  if (offer) offer.hidden = at !== null || Boolean(recallOnPhone(ENDED));
  steps.forEach((each, index) => (each.hidden = index !== at));
  document.body.dataset.touring = steps[at]?.dataset.about ?? "";
  document.getElementById("tour-count").textContent = `${at + 1} of ${steps.length}`;
  button("back").hidden = at === 0;
  button("next").textContent = at === steps.length - 1 ? "Done" : "Next";
  markOwnHexes();
}

function markOwnHexes() {
  for (const hex of play.querySelectorAll(`[data-owner="${play.dataset.seat}"]`)) hex.classList.toggle("own", at === 0);
}

function goTo(step) {
  unasked = false;
  show(step);
  lowerSheet(play);
  steps[at].focus({ preventScroll: true });
  tour.scrollIntoView({ block: "nearest" });
}

function end() {
  rememberOnPhone(ENDED, true);
  show(null);
  if (offer) offer.hidden = true; // even if the browser keeps nothing
  play.querySelector(".sheet-body").scrollTop = 0;
  document.getElementById("question")?.focus({ preventScroll: true });
}

const ACTIONS = {
  start: () => goTo(0),
  back: () => goTo(at - 1),
  next: () => (at === steps.length - 1 ? end() : goTo(at + 1)),
  end,
};

/** After each update of the page. A tour that nobody asked for gives way to the player's move. */
export function updateTour() {
  if (at === null) return;
  show(unasked && hasToAct() ? null : at);
}

export function followTour() {
  play.addEventListener("click", (event) => {
    const action = event.target.closest("[data-tour]")?.dataset.tour;
    if (!action) return;
    event.preventDefault();
    event.target.closest("[popover]")?.hidePopover();
    ACTIONS[action]();
  });
  tour.addEventListener("keydown", ({ key }) => key === "Escape" && end());
  // It opens by itself only once. A link to one hex or decision was followed for that, not for a tour.
  const isFree = !hasToAct() && !/hex=|waiting=/.test(location.search);
  const isNew = offer?.hasAttribute("data-newcomer") && !recallOnPhone(OPENED) && !recallOnPhone(ENDED);
  unasked = isNew && isFree && rememberOnPhone(OPENED, true);
  show(unasked ? 0 : null);
}
