// What any page may ask for with an attribute: data-print, data-copy and data-confirm.

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-print]")) print();
  const copier = target.closest("[data-copy]");
  if (!copier) return;
  const text = copier.dataset.copy;
  // Browsers offer no clipboard on plain HTTP, which is how many clubs host.
  if (!navigator.clipboard) return void prompt("Copy this:", text);
  await navigator.clipboard.writeText(text);
  const label = [...copier.childNodes];
  copier.replaceChildren("Copied");
  setTimeout(() => copier.replaceChildren(...label), 1500);
});

document.addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// The odds pages belong to no campaign, so they offer the way back to the last page that did.
const campaign = document.querySelector(".campaign-name");
const back = document.getElementById("back-to-campaign");
try {
  if (campaign) sessionStorage.cameFrom = JSON.stringify([campaign.textContent, location.pathname]);
  if (back && sessionStorage.cameFrom) {
    [back.querySelector("span").textContent, back.querySelector("a").href] = JSON.parse(sessionStorage.cameFrom);
    back.hidden = false;
  }
} catch {} // storage is switched off

const FAILURES = {
  "htmx:sendError": "The server cannot be reached. Check your connection and try again.",
  "htmx:responseError": "The server could not do that. Reload the page and try again.",
};

for (const [name, text] of Object.entries(FAILURES)) {
  document.addEventListener(name, () => {
    const note = Object.assign(document.createElement("p"), { textContent: text });
    note.className = "note error failure";
    note.dataset.event = name;
    if (!document.querySelector(".failure")) document.getElementById("messages").append(note);
  });
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  // An idle poll shows that the connection is back, but not that a failed request would now work.
  const mended = detail.xhr.status === 204 ? '.failure[data-event="htmx:sendError"]' : ".failure";
  if (detail.successful) document.querySelector(mended)?.remove();
});
