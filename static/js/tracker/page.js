// The Eragorn tracker: choose models, then say what happened to them.

import { ignoreTapsBriefly } from "../parts/guard.js";
import { isSaved, lastBattle, linked, load, save } from "./saved.js";
import { isAlive, KINDS, MOST_MODELS, modelsOn, named, overLimits, Refused, replay } from "./table.js";

const DOUBLE_TAP_MS = 400;
const HOLD_MS = 1000;
const NOT_SAVED = "This browser will not store the game, so it will be lost if you reload or leave this page.";
const BAD_LINK = "The link’s models could not be read. Open the tracker from the battle’s page again.";
const HINT = "Tap the models that something happens to.";

const part = (id) => document.getElementById(id);
const copyOf = (id) => part(id).content.firstElementChild.cloneNode(true);
const chosen = new Set();
let notice = "";
let lastTap = {};

function fill(element, texts) {
  for (const each of element.querySelectorAll("[data-says]")) each.textContent = texts[each.dataset.says];
  return element;
}

function tile(model) {
  const exhausted = !model.exhaustion && !(model.horse && isAlive(model.horse) && model.horse.exhaustion);
  const state = isAlive(model) ? (exhausted ? "Exhausted" : "") : "Slain";
  const button = fill(copyOf("model"), { name: model.name, state });
  button.value = model.id;
  button.classList.toggle("slain", !isAlive(model));
  for (const stat of button.querySelectorAll("[data-stat]")) {
    const [now, full] = [model[stat.dataset.stat], model.full[stat.dataset.stat]];
    stat.hidden = !full;
    stat.firstElementChild.textContent = now;
    stat.classList.toggle("low", now <= full / 4 || (stat.dataset.stat === "wounds" && now < full));
  }
  return button;
}

function section(unit) {
  const element = fill(copyOf("unit"), unit);
  Object.assign(element.querySelector("button"), { value: unit.key, hidden: leadersOf(unit).length < 2 });
  element.querySelector(".models").append(...unit.models.map(tile));
  return element;
}

/** The models that "Choose all" means: the living, without the horses under them. */
const leadersOf = (unit) => unit.models.filter((model) => isAlive(model) && !model.ridden);
const table = () => replay(load().changes);

function drawChoice() {
  const models = modelsOn(table().units).filter(({ id }) => chosen.has(id));
  for (const button of document.querySelectorAll(".model")) button.ariaPressed = chosen.has(button.value);
  part("controls").hidden = !models.length;
  part("last").hidden = models.length > 0;
  part("refusal").hidden = true;
  part("chosen").textContent = named(models);
  part("shooting").hidden = !models.some(({ full }) => full.arrows);
}

function draw() {
  const { units, told } = table();
  const shown = units.filter(({ models }) => models.length);
  const warnings = [notice, !isSaved() && NOT_SAVED, ...overLimits(units)].filter(Boolean);
  const note = (textContent) => Object.assign(document.createElement("p"), { className: "note warning", textContent });
  part("warnings").replaceChildren(...warnings.map(note));
  part("game-title").textContent = load().title;
  part("units").replaceChildren(...shown.map(section));
  part("no-models").hidden = shown.length > 0;
  part("ending").hidden = !units.length;
  if (!shown.length) part("adding").open = true;
  part("dock").hidden = !told;
  part("last-change").textContent = load().changes.at(-1)?.type === "add" ? `${told} ${HINT}` : told;
  drawChoice();
}

/** The choice is dropped after every change, so the second half of a double tap has nothing to act on. */
function keep(changes) {
  save({ ...load(), changes });
  const [first] = chosen;
  chosen.clear();
  draw();
  ignoreTapsBriefly();
  [...document.querySelectorAll(".model")].find(({ value }) => value === first)?.focus({ preventScroll: true });
}

/** These come into view where the controls were, so a slow double tap could otherwise press one. */
function holdUndoAndEndings() {
  for (const button of document.querySelectorAll("#last button, #ending button")) {
    button.ariaDisabled = "true";
    setTimeout(() => (button.ariaDisabled = null), HOLD_MS);
  }
}

function make(change) {
  const changes = [...load().changes, change];
  notice = "";
  try {
    replay(changes);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const textContent = `${error.message} Nothing was changed.`;
    if (change.ids) return void Object.assign(part("refusal"), { textContent, hidden: false });
    notice = textContent;
    draw();
    return void part("warnings").scrollIntoView();
  }
  keep(changes);
  holdUndoAndEndings();
  return true;
}

function choose(ids, button) {
  const all = ids.every((id) => chosen.has(id));
  for (const id of ids) all ? chosen.delete(id) : chosen.add(id);
  const wasClosed = part("controls").hidden;
  drawChoice();
  // The controls may have opened under the finger.
  if (wasClosed && button.getBoundingClientRect().bottom > part("dock").getBoundingClientRect().top) {
    ignoreTapsBriefly();
    button.scrollIntoView({ block: "nearest" });
  }
}

const ACTIONS = {
  choose: (button) => choose([button.value], button),
  all(button) {
    const unit = table().units.find(({ key }) => key === button.value);
    choose(
      leadersOf(unit).map(({ id }) => id),
      button,
    );
  },
  cancel() {
    chosen.clear();
    drawChoice();
    ignoreTapsBriefly();
  },
  undo: () => keep(load().changes.slice(0, -1)),
  refill: () => make({ type: "refill" }),
  clear: () => make({ type: "clear" }),
};

part("tracker").addEventListener("click", ({ target, timeStamp }) => {
  const button = target.closest("[data-do]");
  if (!button || button.ariaDisabled) return;
  const type = button.dataset.do;
  const tap = `${type} ${button.value}`;
  if (tap === lastTap.tap && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS) return;
  lastTap = { tap, timeStamp };
  if (type in ACTIONS) ACTIONS[type](button);
  else make({ type, ids: [...chosen], amount: Number(button.value) });
});

part("spend-more").addEventListener("submit", (event) => {
  event.preventDefault();
  if (make({ type: "spend", ids: [...chosen], amount: part("more").valueAsNumber })) event.target.reset();
});

function offerOptions() {
  const { kind, count, options } = part("add").elements;
  const { most, options: offered } = KINDS[kind.value];
  count.max = most ?? MOST_MODELS;
  count.value = Math.min(count.value, count.max) || 1;
  for (const box of options) box.parentElement.hidden = box.disabled = !offered.includes(box.value);
}

part("add-kind").addEventListener("change", offerOptions);
part("add").addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = new FormData(event.target);
  const [kind, count, options] = [typed.get("kind"), Number(typed.get("count")), typed.getAll("options")];
  const key = `added ${load().changes.length}`;
  if (!make({ type: "add", units: [{ key, kind, name: KINDS[kind].unit, side: "", count, options }] })) return;
  event.target.reset();
  offerOptions();
});

/** Adds the linked units that the game lacks, such as those of a roster that came in later. */
function followLink() {
  if (!location.hash.startsWith("#%7B")) return;
  try {
    const { title, units } = linked();
    save({ ...load(), title });
    const known = new Set(table().units.map(({ key }) => key));
    const fresh = units.filter(({ key }) => !known.has(key));
    if (fresh.length) make({ type: "add", units: fresh });
  } catch {
    notice = BAD_LINK;
  }
  history.replaceState(null, "", location.pathname + location.search);
}

function offerLastBattle() {
  const last = lastBattle();
  part("last-battle").hidden = !last;
  if (last) Object.assign(part("last-battle").querySelector("a"), { href: last.search, textContent: last.title });
}

part("tracker").hidden = false;
offerLastBattle();
offerOptions();
followLink();
draw();
addEventListener("storage", draw); // from another tab
addEventListener("pageshow", ({ persisted }) => persisted && draw());
// The worker keeps this page for a reload with no connection, and other pages start it only for someone signed in.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
