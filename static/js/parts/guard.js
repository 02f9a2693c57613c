// One tap does one thing: no form is sent while another is on its way, or just after its button appeared.

import { recall, remember } from "./storage.js";

const HOLD_MS = 1200; // longer than the gap in a double tap, and about the time it takes to read a question
const DOUBLE_TAP_MS = 500;
const buttons = () => [...document.querySelectorAll('form[method="post"] button:not([type="button"])')];
const heldUntil = new Map();
let busy = false;

// The same words in the same place may answer another question, which the form names in data-question.
const meaningOf = ({ form, name, value }) => [form.getAttribute("action"), form.dataset.question, name, value].join();
const isHeld = (button) => busy || performance.now() < heldUntil.get(meaningOf(button));

function showHeld() {
  for (const button of buttons()) button.ariaDisabled = isHeld(button) ? "true" : null;
}

export function holdNewButtons() {
  const shown = new Set(buttons().map(meaningOf));
  for (const meaning of heldUntil.keys()) if (!shown.has(meaning)) heldUntil.delete(meaning);
  for (const meaning of shown) if (!heldUntil.has(meaning)) heldUntil.set(meaning, performance.now() + HOLD_MS);
  showHeld();
  setTimeout(showHeld, HOLD_MS + 20);
}

export function startWaiting(button) {
  busy = true;
  button?.setAttribute("aria-busy", "true");
  showHeld();
}

export function stopWaiting() {
  busy = false;
  document.querySelector("button[aria-busy]")?.removeAttribute("aria-busy");
  showHeld();
}

/** The second half of a double tap may land on the page that the first half led to. */
export const holdNextPage = () => remember("just sent", true);

/** Links and fields are not held for as long as buttons, since a stray tap on them does no lasting harm. */
export function ignoreTapsBriefly() {
  document.body.style.pointerEvents = "none";
  setTimeout(() => (document.body.style.pointerEvents = ""), DOUBLE_TAP_MS);
}

document.addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter } = event;
    if (!form.matches('[method="post"]')) return;
    const question = submitter?.dataset.confirm ?? form.dataset.confirm;
    if (busy || (submitter && isHeld(submitter)) || (question && !confirm(question))) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

document.addEventListener("htmx:afterSwap", holdNewButtons);
addEventListener("pageshow", ({ persisted }) => persisted && stopWaiting());

if (recall("just sent")) ignoreTapsBriefly();
else for (const button of buttons()) heldUntil.set(meaningOf(button), 0);
remember("just sent", false);
holdNewButtons();
