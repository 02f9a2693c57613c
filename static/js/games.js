// A game's form is drawn again after each choice. "Partners" stays open if it was opened meanwhile.

import { restoreDrafts } from "./parts/drafts.js";
import { clearFailure } from "./parts/failures.js";

const extras = () => document.getElementById("extras");
let wasOpen = false;

document.addEventListener("htmx:beforeSwap", () => (wasOpen = extras()?.open));
document.addEventListener("htmx:afterSwap", () => wasOpen && extras()?.setAttribute("open", ""));

// With no connection, the form cannot be drawn for another opponent. Their score can still be typed.
function askOnlyForTheScore({ detail: { requestConfig: request } }) {
  const template = document.getElementById("offline-score");
  if (!template || !["player", "opponent"].includes(request.triggeringEvent?.target.name)) return;
  clearFailure();
  const { form } = request.triggeringEvent.target;
  const typed = new FormData(form);
  for (const part of form.querySelectorAll("#sides > .fields ~ *, #sides ~ *")) part.remove();
  document.getElementById("game").append(template.content.cloneNode(true));
  form.elements.shown.value = "";
  for (const name of ["attacker", "defender", "comment"]) form.elements[name].value = typed.get(name) ?? "";
  restoreDrafts();
}

for (const name of ["htmx:sendError", "htmx:timeout"]) document.addEventListener(name, askOnlyForTheScore);
