// Saying that a request failed. See "Forms and failures" in docs/architecture.md.

import { isUnreachable, pageOf } from "./post.js";

const banner = document.getElementById("failure");
const offline = document.getElementById("offline");
const RETRY_MS = 2000;
const AGAIN = "What you entered may not have been saved. Send it again unchanged: it will not be done twice.";
let focusedBefore;

/** Stays, with the focus, until the reader closes it or tries something else. */
export function showFailure(text, signInAt = "") {
  if (banner.hidden) focusedBefore = document.activeElement;
  banner.querySelector("p").textContent = text;
  Object.assign(banner.querySelector("a"), { href: signInAt, hidden: !signInAt });
  banner.hidden = false;
  banner.focus({ preventScroll: true });
}

export function clearFailure() {
  if (banner.contains(document.activeElement)) focusedBefore?.focus({ preventScroll: true });
  banner.hidden = true;
}

banner.querySelector("button").addEventListener("click", clearFailure);

/** Our error pages say what to do. Any other answer comes from a proxy, or is no answer at all. */
export function reasonFor(answer) {
  const { status } = answer;
  if (!status) return `The server cannot be reached, or is not answering. Check your connection. ${AGAIN}`;
  const said = [...pageOf(answer).querySelectorAll("[data-failure]")].map((part) => part.textContent);
  if (said.length) return said.join(". ");
  if (status === 413) return "That is more than the site accepts at once. Send fewer or smaller files.";
  return `The server could not do that (error ${status}). ${AGAIN}`;
}

/** Unfolds whatever hides the element. */
export function unfold(element) {
  for (const details of document.querySelectorAll("details")) details.open ||= details.contains(element);
}

/** Brings the first thing that matches one of the selectors into view, and gives it the focus. */
export function focusFirst(...selectors) {
  const found = selectors.map((selector) => document.querySelector(`main :is(${selector}):not([hidden])`));
  const first = found.find(Boolean);
  if (!first) return;
  unfold(first);
  first.tabIndex = -1;
  first.focus({ preventScroll: true });
  first.scrollIntoView({ block: "center" });
}

// The browser cannot point at a wrong field that is folded away.
document.addEventListener("invalid", ({ target }) => unfold(target), true);
addEventListener("load", () => focusFirst("#messages :is(.error, .warning)"));

// A request that nobody tapped for fails quietly, and its success says nothing about another's failure.
const isNews = ({ triggeringEvent }) => triggeringEvent?.type === "news";
const followsTyping = ({ elt }) => elt.matches('[hx-trigger$="retry"]');

for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(name, ({ detail: { requestConfig: request, target, xhr } }) => {
    if (followsTyping(request)) target.setAttribute("data-stale", "");
    if (isNews(request)) offline.hidden = false;
    else if (followsTyping(request) && isUnreachable(xhr)) {
      offline.hidden = false;
      setTimeout(() => target.hasAttribute("data-stale") && htmx.trigger(request.elt, "retry"), RETRY_MS);
    } else showFailure(reasonFor(xhr));
  });
}

document.addEventListener("htmx:beforeRequest", ({ detail: { requestConfig: request } }) => {
  if (!isNews(request) && request.triggeringEvent?.type !== "retry") clearFailure();
});

document.addEventListener("htmx:beforeOnLoad", ({ detail: { target, xhr } }) => {
  if (xhr.status >= 400) return;
  offline.hidden = true;
  target.removeAttribute("data-stale");
});
