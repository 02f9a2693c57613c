// Loaded by every page. A page may ask for more with an attribute: data-print and data-copy.

import "./app/start.js";
import "./parts/failures.js";
import "./parts/forms.js";
import "./parts/live.js";
import { recall, remember } from "./parts/storage.js";

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-print]")) print();
  const copier = target.closest("[data-copy]");
  if (!copier || "copied" in copier.dataset) return;
  const text = copier.dataset.copy;
  // Browsers offer no clipboard on plain HTTP, which is how many clubs host.
  if (!navigator.clipboard) return void prompt("Copy this:", text);
  const label = [...copier.childNodes];
  copier.dataset.copied = "";
  await navigator.clipboard.writeText(text).then(
    () => copier.replaceChildren("Copied"),
    () => prompt("Copy this:", text),
  );
  setTimeout(() => {
    copier.replaceChildren(...label);
    delete copier.dataset.copied;
  }, 1500);
});

// The odds pages belong to no campaign, so they offer the way back to the last page that did.
const campaign = document.querySelector(".campaign-name");
const back = document.getElementById("back-to-campaign");
if (campaign) {
  const note = () => remember("cameFrom", [campaign.textContent, location.pathname + location.hash]);
  note();
  document.addEventListener("click", note); // by now, another part of a battle's page may be open
}
if (back && recall("cameFrom")) {
  [back.querySelector("span").textContent, back.querySelector("a").href] = recall("cameFrom");
  back.hidden = false;
}
