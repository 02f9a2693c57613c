// Saves the pages that are needed at the table, for the service worker to show when there is no connection.

import { recallOnPhone, rememberOnPhone } from "../parts/storage.js";
import { STATIC } from "../parts/version.js";
import { owner } from "./owner.js";

const FIRST_MS = 1000; // the page that is being read comes first
const AFTER_NEWS_MS = 30_000; // on a busy night, every phone would otherwise fetch its pages after every move
const OLD_MS = 15 * 60_000; // a running score, or who is coming, changes with no entry
const GIVE_UP_MS = 30_000;

const openPages = () => caches.open(`pages ${STATIC}`);
const get = (url, headers) => fetch(url, { headers, cache: "no-store", signal: AbortSignal.timeout(GIVE_UP_MS) });
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
let timer;

/** Each saved page's path, title and time of saving. */
export async function savedPages() {
  const cache = await openPages();
  const pages = [];
  for (const request of await cache.keys()) {
    const copy = await cache.match(request);
    if (!copy?.headers.has("X-Entry")) continue;
    const { title, body } = parsed(await copy.text());
    pages.push({ path: new URL(request.url).pathname, title, savedAt: body.dataset.savedAt });
  }
  return pages;
}

async function save(cache, { path, entry }, user) {
  const old = (await cache.match(path))?.headers;
  if (old?.get("X-Entry") === String(entry) && Date.now() - old.get("X-Saved-At") < OLD_MS) return;
  const answer = await get(path, { "X-Saved-Copy": "yes" });
  const html = await answer.text();
  const page = parsed(html);
  if (!answer.ok || page.body.dataset.user !== user || owner() !== user) return;
  const headers = new Headers(answer.headers);
  for (const name of ["Vary", "Content-Encoding", "Content-Length"]) headers.delete(name);
  headers.set("X-Entry", entry);
  headers.set("X-Saved-At", Date.now());
  await cache.put(path, new Response(html, { headers }));
  for (const picture of page.querySelectorAll("svg image[href]")) {
    const address = picture.getAttribute("href");
    if (!(await cache.match(address, { ignoreVary: true }))) await cache.add(address);
  }
}

async function saveAll(user) {
  const answer = await get(`/app/pages.json?${new URLSearchParams({ map: recallOnPhone("last map") ?? "" })}`);
  const wanted = await answer.json();
  if (String(wanted.user) !== user || owner() !== user) return;
  const cache = await openPages();
  for (const request of await cache.keys()) {
    const { pathname } = new URL(request.url);
    if (pathname.endsWith("/") && !wanted.pages.some(({ path }) => path === pathname)) await cache.delete(request);
  }
  for (const page of wanted.pages) await save(cache, page, user);
}

export function keepPagesSaved(user) {
  function saveIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = undefined;
      saveAll(user).catch(() => {}); // The old copies stay, and the next page tries again.
    }, milliseconds);
  }

  if (document.getElementById("play")) rememberOnPhone("last map", document.body.dataset.campaign);
  saveIn(FIRST_MS);
  addEventListener("online", () => saveIn(FIRST_MS));
  document.addEventListener("htmx:afterSettle", () => timer ?? saveIn(AFTER_NEWS_MS));
  document.addEventListener("visibilitychange", () => (timer || !document.hidden) && saveIn(0));
}
