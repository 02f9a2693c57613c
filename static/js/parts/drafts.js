// What is typed into a form stays in this tab until the form has been sent, through reloads and other pages.

import { unfold } from "./failures.js";
import { recall, remember } from "./storage.js";

export const FORMS = 'form[method="post"]:not([data-own-script])';
const FIELDS = `${FORMS}:not(:has([type=password])) :is(input:not([type=hidden], [type=file]), select, textarea)`;
const keyAt = (path) => `draft ${document.body.dataset.user} ${path}`;
const KEY = keyAt(location.pathname);

const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
const stateOf = (field) => (isTicked(field) ? "checked" : "value");
const questionOf = (field) => field.closest("[data-question]")?.dataset.question;
const keyOf = (field) =>
  [field.form.getAttribute("action"), questionOf(field), field.id, field.name, isTicked(field) && field.value].join();
const fresh = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const draft = () => recall(KEY) ?? { typed: {} };

// A list may have the same small form on every row, and those cannot be told apart.
function fieldsByKey() {
  const fields = new Map();
  for (const field of document.querySelectorAll(FIELDS)) fields.set(keyOf(field), !fields.has(keyOf(field)) && field);
  return [...fields].filter(([, field]) => field);
}

let gesture = fresh();

/** Lets the server know a form that is sent again, even from a reloaded page, after its answer was lost. */
export function gestureOf(form) {
  if (form.matches("[data-typed]")) remember(KEY, { ...draft(), gesture });
  return gesture;
}

/** The server has answered, so after a reload the same form is a new gesture. */
export const forgetGesture = () => remember(KEY, { typed: draft().typed });

/** Keeps only what is typed in the page's other forms. */
export function forgetDraft(form) {
  const { typed } = draft();
  const isAnother = (other) => other !== form && other.matches("[data-typed]");
  const kept = fieldsByKey().filter(([key, field]) => isAnother(field.form) && key in typed);
  remember(KEY, { typed: Object.fromEntries(kept.map(([key]) => [key, typed[key]])) });
}

export const forgetDraftAt = (path) => remember(keyAt(path), null);

function keep({ target }) {
  if (!target.matches(FIELDS)) return;
  target.form.setAttribute("data-typed", "");
  const kept = draft();
  for (const [key, field] of fieldsByKey()) {
    if (field.form === target.form && field.name === target.name) kept.typed[key] = field[stateOf(field)];
  }
  remember(KEY, kept);
}

/** The fields that were just `sent` stay as the server drew them. */
export function restoreDrafts(sent = new FormData()) {
  const { typed, gesture: unanswered } = draft();
  const differs = ([key, field]) => key in typed && typed[key] !== field[stateOf(field)] && !sent.has(field.name);
  const changed = fieldsByKey().filter(differs);
  for (const [key, field] of changed) field[stateOf(field)] = typed[key];
  for (const [, field] of changed) {
    for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
    unfold(field);
  }
  new Set(changed.map(([, field]) => field.form)).forEach(offerToDiscard);
  if (changed.length && unanswered) gesture = unanswered;
}

function offerToDiscard(form) {
  const note = document.getElementById("draft-note").content.firstElementChild.cloneNode(true);
  note.querySelector("button").addEventListener("click", () => {
    forgetDraft(form);
    form.reset();
    location.reload();
  });
  form.prepend(note);
}

document.addEventListener("input", keep);
document.addEventListener("change", keep);
addEventListener("pageshow", ({ persisted }) => persisted && !draft().gesture && (gesture = fresh()));

// By then htmx is listening, and answers the events as it would the typing.
document.addEventListener("DOMContentLoaded", () => restoreDrafts());
