// Keeps the count of notices current, in the header and in the tab's title.

const bell = document.getElementById("notices");
const badge = bell.querySelector(".badge");
const EVERY = 30_000; // for news from campaigns other than the one on show

function show() {
  const count = Number(bell.dataset.count);
  badge.textContent = count;
  badge.hidden = !count;
  bell.setAttribute("aria-label", `Notices: ${count} waiting on you`);
  const title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  if (title !== document.title) document.title = title;
}

async function refresh() {
  try {
    const response = await fetch(`${bell.href}count/`);
    bell.dataset.count = (await response.json()).count;
    show();
  } catch {
    // Offline: the last count stays.
  }
}

// htmx replaces the title along with the map.
new MutationObserver(show).observe(document.querySelector("title"), { childList: true });
document.addEventListener("map:news", refresh);
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const polled = detail.requestConfig.elt.matches('[hx-trigger^="every"]');
  if (detail.shouldSwap && (polled || detail.requestConfig.verb === "post")) refresh();
});
document.addEventListener("visibilitychange", () => document.hidden || refresh());
setInterval(refresh, EVERY);
show();
