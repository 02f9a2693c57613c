// Forms are sent in the background, so that a failure leaves the page, and what was typed, as they were.
// A form marked data-own-script is sent by its page's script instead.

import { FORMS, forgetDraft, gestureOf } from "./drafts.js";
import { clearFailure, focusFirst, reasonFor, showFailure } from "./failures.js";
import { holdNextPage, startWaiting, stopWaiting } from "./guard.js";
import { post } from "./post.js";

const SIGNED_OUT = "You have been signed out, so nothing was done. What you typed will be here after you sign in.";

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !form.matches(FORMS)) return;
  event.preventDefault();
  const url = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
  const fields = new FormData(form, submitter);
  fields.set("gesture", gestureOf(form));
  clearFailure();
  startWaiting(submitter);
  const answer = await post(url, form.matches("[enctype]") ? fields : new URLSearchParams(fields));
  if (answer.status === 204) {
    forgetDraft(form);
    return open(new URL(answer.getResponseHeader("Location"), url));
  }
  stopWaiting();
  const page = new DOMParser().parseFromString(answer.responseText, "text/html");
  const signIn = `/login/?${new URLSearchParams({ next: location.pathname + location.search })}`;
  if (answer.status === 401) showFailure(SIGNED_OUT, signIn);
  else if (page.getElementById("main") && !page.querySelector("[data-failure]")) show(page, url);
  else showFailure(reasonFor(answer));
});

function open(url) {
  const onlyScrolls = url.hash && url.href.split("#")[0] === location.href.split("#")[0];
  holdNextPage();
  location.assign(url);
  if (onlyScrolls) location.reload();
}

// The answer is the form with its errors, or the next step, such as a preview.
function show(page, url) {
  const [main, answer] = [document, page].map((each) => each.getElementById("main"));
  for (const sheet of page.querySelectorAll("link[rel=stylesheet]")) {
    if (!document.querySelector(`link[href="${sheet.getAttribute("href")}"]`)) document.head.append(sheet);
  }
  if (url.pathname !== location.pathname || url.search !== location.search) {
    for (const form of answer.querySelectorAll("form:not([action])")) form.action = url.pathname + url.search;
  }
  document.title = page.title;
  main.className = answer.className;
  for (const script of page.querySelectorAll("script[type=module]")) import(script.getAttribute("src"));
  main.replaceChildren(...answer.childNodes);
  htmx.process(main);
  htmx.trigger(main, "htmx:afterSwap");
  const anchor = url.hash ? `[id="${url.hash.slice(1)}"]` : "h1";
  focusFirst(".errorlist", "[role=alert], #messages .note", anchor, ".note.error", "h1");
}
