// Saving the map editor's draft. It is sent in the background, so a refusal loses nothing.

import { clearFailure, reasonFor, showFailure } from "../parts/failures.js";
import { holdNewButtons, holdNextPage, startWaiting, stopWaiting } from "../parts/guard.js";
import { csrfToken, post } from "../parts/post.js";

const SIGNED_OUT = "You have been signed out. Sign in in another tab, then save again.";

async function send(fields, worlds) {
  const token = csrfToken() ?? fields.csrfmiddlewaretoken.value;
  const body = { csrfmiddlewaretoken: token, seen: fields.seen.value, worlds: JSON.stringify(worlds) };
  const answer = await post(location.pathname, new URLSearchParams(body));
  if (answer.getResponseHeader("Content-Type") === "application/json") return JSON.parse(answer.responseText);
  return { failure: answer.status === 401 ? SIGNED_OUT : reasonFor(answer) };
}

function showProblems(problems) {
  const box = document.getElementById("problems");
  const items = problems.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  box.querySelector("ul").replaceChildren(...items);
  box.hidden = false;
  box.focus();
}

export function saveOnSubmit(form, draft) {
  const fields = form.elements;
  const warn = (event) => draft.unsaved && event.preventDefault();
  addEventListener("beforeunload", warn);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    form.inert = true; // what was painted during the save would go with the reload
    startWaiting(event.submitter);
    clearFailure();
    const { failure, problems, seen } = await send(fields, draft.worlds);
    if (failure || problems) {
      stopWaiting();
      form.inert = false;
      if (failure) return showFailure(failure);
      fields.seen.value = seen ?? fields.seen.value;
      if (seen) {
        form.dataset.question = seen; // the next save agrees to a warning, which a double tap must not do
        holdNewButtons();
      }
      return showProblems(problems);
    }
    removeEventListener("beforeunload", warn);
    history.replaceState(null, "", `#${draft.world.code}`);
    history.scrollRestoration = "manual";
    holdNextPage();
    location.reload();
  });
}
