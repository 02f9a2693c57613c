// Keeps the page up to date from the server's stream of news. See "Live pages" in docs/architecture.md.
// A part names the number that it follows in data-live, and the value that it was drawn at in data-seen.
// While the two differ, the part is sent a "news" event.

import { STATIC } from "./version.js";

const RETRY_MS = 2000;
const CATCH_UP_MS = 1000;
const SILENCE_MS = 40_000; // the server repeats the news every 15 seconds
const PEEK_MS = 60_000; // how often a hidden tab looks in, to keep the count in its title

const bell = document.getElementById("notices");
const offline = document.getElementById("offline");
const liveParts = () => [...document.querySelectorAll("[data-live]")];
let news;
let connection; // an AbortController
let timer;

function connectIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(connect, milliseconds);
}

function disconnect() {
  clearTimeout(timer);
  connection?.abort();
  news = undefined;
}

// Browsers allow six connections to a site, so a hidden tab must not keep one.
function rest() {
  disconnect();
  connectIn(PEEK_MS);
}

function retry() {
  if (document.hidden) return rest();
  // A stream that has brought news may simply have expired. Only a failed attempt means trouble.
  const failed = !news;
  if (failed && liveParts().length) offline.hidden = false;
  disconnect();
  connectIn((failed ? RETRY_MS : 0) + (Math.random() * RETRY_MS) / 4);
}

async function connect() {
  disconnect();
  const isLive = liveParts().length > 0;
  if (!isLive && !bell) return;
  connection = new AbortController();
  const { signal } = connection;
  timer = setTimeout(retry, SILENCE_MS);
  try {
    const url = isLive ? `/c/${document.body.dataset.campaign}/live/` : "/live/";
    const response = await fetch(url, { signal, headers: { "HX-Request": "true" } });
    if ([403, 404].includes(response.status)) {
      // The reader was signed out or removed, or the campaign has gone. The page will say which.
      disconnect();
      if (isLive) location.reload();
      return;
    }
    const { address, scripts = STATIC } = await response.json();
    // After an upgrade, these scripts may not suit the new parts. A saved copy might only reload itself.
    if (isLive && scripts !== STATIC && !document.body.dataset.savedAt) location.reload();
    else listen(address, signal);
  } catch {
    if (!signal.aborted) retry();
  }
}

function listen(address, signal) {
  if (!address) return retry();
  const stream = new EventSource(address);
  signal.addEventListener("abort", () => stream.close());
  stream.onerror = retry;
  stream.onmessage = ({ data }) => {
    if (!news && liveParts().length) offline.hidden = true;
    news = JSON.parse(data);
    if (bell) bell.dataset.count = news.notices ?? 0;
    catchUp();
    if (document.hidden) return rest();
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS);
  };
}

// Also runs on a timer, for a part that was busy when the news came or whose request failed.
function catchUp() {
  // A form on its way will bring its own answer, whose messages a refresh could use up.
  if (!news || document.querySelector("button[aria-busy]")) return;
  for (const part of liveParts()) {
    const value = String(news[part.dataset.live]);
    if (part.dataset.seen !== value && !part.matches(".htmx-request")) htmx.trigger(part, "news", { value });
  }
}

// The server lets people's own taps and forms go before these requests.
document.addEventListener("htmx:configRequest", ({ detail: { triggeringEvent, headers } }) => {
  if (triggeringEvent?.type === "news") headers["X-News"] = "yes";
});

document.addEventListener("htmx:afterRequest", ({ detail: { successful, requestConfig: request } }) => {
  if (successful && request.elt.matches("[data-live]")) request.elt.dataset.seen = request.triggeringEvent.detail.value;
});

// A phone that wakes, or changes network, may hold a connection that is dead without knowing it.
const wake = () => (document.hidden ? rest() : connect());
document.addEventListener("visibilitychange", wake);
for (const name of ["online", "offline"]) addEventListener(name, wake);
addEventListener("pageshow", ({ persisted }) => persisted && wake());
addEventListener("pagehide", disconnect);
setInterval(catchUp, CATCH_UP_MS);
wake();
