// Shows the results that are waiting on this phone, and sends them when the site can be reached.

import { forgetDraft, forgetDraftAt } from "../parts/drafts.js";
import { reasonFor, showFailure } from "../parts/failures.js";
import { open, show } from "../parts/forms.js";
import { csrfToken, isUnreachable, pageOf, post } from "../parts/post.js";
import { recall, remember } from "../parts/storage.js";
import { allUnsent, change, drop, keyOf } from "../parts/unsent.js";
import { showAge } from "./age.js";

const RETRY_MS = 10_000;
const STILL_WORKING = 409;
const DISCARD = "Delete this result from your phone?";
const REASONS = "main :is(form [role=alert], .errorlist, .empty > p:first-of-type)";

const list = document.getElementById("unsent");
let sending = false;

const pathOf = ({ url }) => new URL(url).pathname;
const find = (key) => allUnsent().find((result) => result.key === key);

/** The form that the result was typed in, if that is on this page and still about the same game. */
function formOf(result) {
  const form = document.querySelector("[data-keep]")?.form;
  return form && keyOf(form) === result.key ? form : undefined;
}

function card(result) {
  const note = document.getElementById(`unsent-${result.state}`).content.firstElementChild.cloneNode(true);
  for (const part of note.querySelectorAll("[data-says]")) part.textContent = result[part.dataset.says];
  for (const time of note.querySelectorAll("time")) showAge(time, result.at);
  note.querySelector("a")?.setAttribute("href", `/login/?${new URLSearchParams({ next: pathOf(result) })}`);
  note.addEventListener("click", ({ target }) => {
    const action = target.closest("button")?.value;
    if (action === "review") review(result);
    if (action === "close") note.remove();
    if (action === "discard" && confirm(DISCARD)) {
      drop(result);
      draw();
    }
  });
  return note;
}

/** A result that has gone is announced once, and then forgotten. */
function draw() {
  const results = allUnsent();
  list.replaceChildren(...list.querySelectorAll(".success"), ...results.map(card));
  results.filter(({ state }) => state === "sent").forEach(drop);
}

/** Each try has the same gesture, so the server acts on one at most. */
async function send(result) {
  const fields = new URLSearchParams(result.fields);
  if (csrfToken()) fields.set("csrfmiddlewaretoken", csrfToken());
  const answer = await post(result.url, fields);
  // Someone who is signed out is forbidden, and not sent to sign in, if the campaign is public or the token has gone.
  const bell = answer.status === 403 && (await fetch("/live/").catch(() => ({ status: 0 })));
  return bell && !bell.ok ? { status: bell.status && 401 } : answer;
}

function whyRefused(answer) {
  const reason = pageOf(answer).querySelector(REASONS);
  return reason ? reason.textContent.trim().replace(/\s+/g, " ") : reasonFor(answer);
}

function settle(result, answer) {
  if (isUnreachable(answer) || answer.status === STILL_WORKING) return;
  const form = formOf(result);
  if (answer.status === 401) {
    if (result.state === "signed-out") return;
    change(result, { state: "signed-out" });
  } else if (answer.status === 204) {
    if (!change(result, { state: "sent" })) return draw();
    if (form) {
      forgetDraft(form);
      return open(new URL(answer.getResponseHeader("Location"), result.url));
    }
    if (pathOf(result) !== location.pathname) forgetDraftAt(pathOf(result));
  } else {
    change(result, { state: "refused", reason: whyRefused(answer) });
    if (form) showForm(result, answer);
  }
  draw();
}

/** The server's refusal is the form as things stand now, with what was typed. */
function showForm(result, answer) {
  if (answer.status === 422) show(pageOf(answer), new URL(result.url), new URLSearchParams(result.fields));
}

async function review(result) {
  if (pathOf(result) !== location.pathname || document.getElementById("saved-pages")) {
    remember("review", result.key);
    return open(new URL(result.url));
  }
  const answer = await send(result);
  if (answer.status === 422) showForm(result, answer);
  else if (answer.status === 204) settle(result, answer);
  else showFailure(reasonFor(answer));
}

async function sendAll() {
  // A form on its way may be one of these results.
  if (sending || document.querySelector("button[aria-busy]")) return;
  sending = true;
  try {
    for (const { key } of allUnsent()) {
      const result = find(key); // which may have been discarded while another was sent
      if (["waiting", "signed-out"].includes(result?.state)) settle(result, await send(result));
    }
  } finally {
    sending = false;
  }
}

export function watchUnsent() {
  draw();
  document.addEventListener("unsent:kept", () => {
    draw();
    list.focus();
  });
  document.addEventListener("unsent:dropped", draw);
  addEventListener("storage", draw); // from another tab
  addEventListener("online", sendAll);
  document.addEventListener("visibilitychange", sendAll);
  setInterval(sendAll, RETRY_MS);
  addEventListener("load", () => {
    const asked = find(recall("review"));
    remember("review", null);
    if (asked && !document.getElementById("saved-pages")) review(asked);
    sendAll();
  });
}
