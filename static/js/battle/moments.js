// A battle's page shows one of its three parts at a time. Without scripts, they follow one another.

import { unfold } from "../parts/failures.js";

const stageNow = () => document.querySelector("#status [data-stage]")?.dataset.stage;
const ownPick = () => document.querySelector("[data-own-pick]");
let stage = stageNow();
let owedAPick = Boolean(ownPick());

function open(moment) {
  for (const each of document.querySelectorAll(".moment")) each.toggleAttribute("data-open", each === moment);
  for (const tab of document.querySelectorAll(".moments a")) tab.ariaCurrent = tab.hash === `#${moment.id}` || null;
}

/** Any address within the page opens the part that holds it. */
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  const moment = target?.closest(".moment");
  if (!moment) return;
  open(moment);
  unfold(target);
  if (target === moment || target.id === "result") scrollTo(0, 0);
  else target.scrollIntoView();
  return target;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('main a[href^="#"]:not([data-opens])');
  const target = link && reveal(link.hash);
  if (!target) return;
  event.preventDefault();
  history.replaceState(null, "", link.hash);
  if (link.closest(".moments")) return;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
});

// A result that arrives is what matters now, and a winner goes straight on to pick their hex.
document.addEventListener("htmx:afterSettle", () => {
  if (stageNow() === stage) return;
  stage = stageNow();
  const typing = document.querySelector("form[data-typed]");
  if (ownPick() && !owedAPick && !typing) return location.assign(ownPick().href);
  owedAPick = Boolean(ownPick());
  if (!stage || document.activeElement.closest("form[data-typed]")) return;
  history.replaceState(null, "", "#after");
  reveal("#after");
});

addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);
// The browser jumps to the address once more when the page has loaded.
addEventListener("load", () => document.querySelector("#messages .note") || reveal(location.hash));
