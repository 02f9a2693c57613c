// Shows the count of notices in the header and in the tab's title.

const bell = document.getElementById("notices");
const badge = bell.querySelector(".badge");

function show() {
  const count = Number(bell.dataset.count);
  badge.textContent = count;
  badge.hidden = !count;
  bell.setAttribute("aria-label", `Notices: ${count} waiting on you`);
  const title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
  if (title !== document.title) document.title = title;
}

// htmx replaces the title along with the map.
new MutationObserver(show).observe(document.querySelector("title"), { childList: true });
new MutationObserver(show).observe(bell, { attributeFilter: ["data-count"] }); // set by live.js
show();
