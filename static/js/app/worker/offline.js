// The service worker's answers to requests. It only reads the pages, which saving.js writes.
// SITE comes from /service-worker.js, and SITE.static changes with each upgrade.

const FILES = `files ${SITE.static}`;
const PAGES = `pages ${SITE.static}`;
const PATIENCE_MS = 6000; // with poor reception, a request hangs instead of failing
const PROXY_ANSWERS = [502, 504];
const SERVER_IS_AWAY = [...PROXY_ANSWERS, 503]; // our own 503 page says what is wrong

async function saveFiles() {
  const [cache, page] = await Promise.all([caches.open(FILES), fetch(SITE.offlinePage)]);
  if (!page.ok) throw new Error(`The offline page answered ${page.status}.`);
  const linked = (await page.clone().text()).match(/(?<=")\/static\/[^"]+/g); // includes the libraries' files
  await cache.addAll([...new Set([...SITE.files, ...linked])]);
  await cache.put(SITE.offlinePage, page);
  // The tracker's game is on the phone, so one copy of its page serves whoever is signed in.
  await cache.add(new Request(SITE.tracker, { credentials: "omit", headers: { "X-Saved-Copy": "yes" } }));
}

async function dropOtherVersions() {
  const old = (await caches.keys()).filter((name) => name !== FILES && name !== PAGES);
  await Promise.all(old.map((name) => caches.delete(name)));
}

// A browser's storage can fail, and the site must then work as it does with no worker.
const saved = (url, cacheName) => caches.match(url, { cacheName, ignoreVary: true }).catch(() => undefined);

const tooSlow = () => new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));

// Some pages are slow by nature, and are waited for. The app opens on the home page, so that one must not hang.
async function unsavedPage(fresh, pathname) {
  const list = await saved(SITE.offlinePage, FILES);
  const givesUp = list && pathname === "/" && (await caches.has(PAGES));
  const answer = await (givesUp ? Promise.race([fresh, tooSlow()]) : fresh);
  return answer && !PROXY_ANSWERS.includes(answer.status) ? answer : (list ?? answer ?? Response.error());
}

async function page(request) {
  const fresh = fetch(request).catch(() => undefined);
  const { pathname } = new URL(request.url);
  const copy = await saved(pathname, pathname === SITE.tracker ? FILES : PAGES);
  if (!copy) return unsavedPage(fresh, pathname);
  const answer = await Promise.race([fresh, tooSlow()]);
  return answer && !SERVER_IS_AWAY.includes(answer.status) ? answer : copy;
}

const file = async (request, cacheName) => (await saved(request.url, cacheName)) ?? fetch(request);

addEventListener("install", (event) => event.waitUntil(saveFiles().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(dropOtherVersions().then(() => clients.claim())));

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (pathname.startsWith(SITE.static)) event.respondWith(file(request, FILES));
  else if (request.mode === "navigate" && pathname.endsWith("/")) event.respondWith(page(request));
  else if (request.destination === "image") event.respondWith(file(request, PAGES));
});
