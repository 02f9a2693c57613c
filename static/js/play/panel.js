// What the panel beside the map does, on the map page and on the order sheet alike.

export const byId = (id) => document.getElementById(id);
export const marks = () => JSON.parse(byId("panel").dataset.marks);

let queue = Promise.resolve();
let asking = 0;

export const isAsking = () => asking > 0;

/** One request at a time, each starting from the answer to the last, so no tap is ever lost. */
export function inTurn(request) {
  asking += 1;
  queue = queue
    .then(request)
    .catch(() => {}) // failures.js tells the player
    .finally(() => (asking -= 1));
  return queue;
}

/** Has a screen reader say the text of these elements, unless that is what it said last. */
export function announce(parts) {
  const words = parts.map((part) => part?.textContent ?? "").join(" ");
  if (byId("announcer").textContent !== words) byId("announcer").textContent = words;
}

/** See play/hex_list.html. */
export function fillList() {
  const options = byId("from-list")?.open && byId("listed").querySelector("template");
  if (options) byId("listed").replaceChildren(options.content);
}

document.addEventListener("toggle", fillList, true);

document.addEventListener("keydown", ({ target, key, ctrlKey, metaKey, altKey }) => {
  if (!target.matches(".viewport") || key.toLowerCase() !== "p" || ctrlKey || metaKey || altKey) return;
  (document.querySelector("#panel #send:enabled") ?? byId("question")).focus();
});
