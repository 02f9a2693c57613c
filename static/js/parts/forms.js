// Forms are sent in the background, so that a failure leaves the page, and what was typed, as they were.
// A form marked data-own-script is sent by its page's script instead.

import { FORMS, forgetDraft, forgetGesture, gestureOf, restoreDrafts } from "./drafts.js";
import { clearFailure, focusFirst, reasonFor, showFailure } from "./failures.js";
import { holdNextPage, ignoreTapsBriefly, startWaiting, stopWaiting } from "./guard.js";
import { isUnreachable, pageOf, post } from "./post.js";
import { recall, remember } from "./storage.js";
import { drop, dropRefused, keep } from "./unsent.js";
import { STATIC } from "./version.js";

const SIGNED_OUT = "You have been signed out, so nothing was done. What you typed will be here after you sign in.";
const REPEAT = "That form had reached the site already, so it was done only once.";

if (recall("was a repeat")) {
  const note = Object.assign(document.createElement("p"), { className: "note", textContent: REPEAT });
  document.getElementById("messages").append(note);
  remember("was a repeat", false);
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !form.matches(FORMS)) return;
  event.preventDefault();
  const url = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
  const fields = new FormData(form, submitter);
  fields.set("gesture", gestureOf(form));
  clearFailure();
  startWaiting(submitter);
  const isResult = submitter?.matches("[data-keep]");
  if (isResult) fields.set("lasting", "yes"); // so that the server still knows a repeat after weeks
  const kept = isResult && keep(form, url, fields); // first, in case the app is closed
  const answer = await post(url, form.matches("[enctype]") ? fields : new URLSearchParams(fields));
  if (kept && isUnreachable(answer)) {
    stopWaiting();
    return document.dispatchEvent(new Event("unsent:kept"));
  }
  if (kept) {
    drop(kept);
    document.dispatchEvent(new Event("unsent:dropped"));
  }
  if (answer.status === 204) {
    forgetDraft(form);
    form.dispatchEvent(new Event("form:succeeded", { bubbles: true }));
    if (!kept) dropRefused(url);
    remember("was a repeat", Boolean(answer.getResponseHeader("X-Repeat")));
    return open(new URL(answer.getResponseHeader("Location"), url));
  }
  stopWaiting();
  if (answer.status && answer.status < 500) forgetGesture();
  const page = pageOf(answer);
  if (page.querySelector("[data-done]")) forgetDraft(form); // it succeeded, with an answer that cannot be a redirect
  const signIn = `/login/?${new URLSearchParams({ next: location.pathname + location.search })}`;
  if (answer.status === 401) showFailure(SIGNED_OUT, signIn);
  else if (page.getElementById("main") && !page.querySelector("[data-failure]")) show(page, url, fields);
  else showFailure(reasonFor(answer));
});

export function open(url) {
  const onlyScrolls = url.hash && url.href.split("#")[0] === location.href.split("#")[0];
  holdNextPage();
  location.assign(url);
  if (onlyScrolls) location.reload();
}

// The answer is the form with its errors, or the next step, such as a preview.
export function show(page, url, sent) {
  // The site has been upgraded, and these scripts may not suit its pages. The draft has what was typed.
  if (!page.querySelector(`script[src^="${STATIC}"]`)) return location.reload();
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
  restoreDrafts(sent);
  ignoreTapsBriefly();
  const anchor = url.hash ? `[id="${url.hash.slice(1)}"]` : "h1";
  focusFirst(".errorlist", "[role=alert], #messages .note", anchor, ".note.error", "h1");
}
