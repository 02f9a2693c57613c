// The page for no connection, which lists the pages that the phone has saved.

import { showAge } from "./age.js";
import { savedPages } from "./saving.js";

const list = document.getElementById("saved-pages");

document.getElementById("try-again").addEventListener("click", () => location.reload());
addEventListener("online", () => location.reload());

const pages = window.caches ? await savedPages() : [];
for (const { path, title, savedAt } of pages.sort((one, other) => one.path.localeCompare(other.path))) {
  const item = document.getElementById("saved-page").content.cloneNode(true);
  const isMap = /^\/c\/[^/]+\/$/.test(path); // whose title may say "Your move"
  Object.assign(item.querySelector("a"), { href: path, textContent: isMap ? title.replace(/^.*? ·/, "Map ·") : title });
  showAge(item.querySelector("time"), savedAt);
  list.querySelector("ul").append(item);
}
list.hidden = !pages.length;
document.getElementById("nothing-saved").hidden = pages.length > 0;
