// The buttons under the map that go to each world, and the list that opens when they do not all fit.

import { cameraOf } from "../parts/viewport.js";
import { byId } from "./panel.js";
import { lowerSheet } from "./sheet.js";

const frame = () => byId("play").querySelector(".viewport");
const worldTabs = () => [...byId("worlds").querySelectorAll("[data-show]:not(#show-all)")];
const pressedTab = () => byId("worlds").querySelector('[aria-pressed="true"]');
const countOn = (code, selector) => cameraOf(frame()).worlds.get(code)?.element.querySelectorAll(selector).length;

// So that the hexes of a world that is out of sight are not overlooked, each button counts those that matter now.
let counted;

export function labelWorlds() {
  for (const tab of byId("worlds").children) {
    const { show } = tab.dataset;
    tab.querySelector(".badge")?.replaceChildren(countOn(show, counted.selector) || "");
    tab.setAttribute("aria-pressed", cameraOf(frame()).fitted === show);
  }
  offerList();
  pressedTab()?.scrollIntoView({ block: "nearest" });
  markCutEdges();
}

function offerList() {
  const [tabs, opener] = [byId("worlds"), byId("list-worlds")];
  opener.textContent = `${worldTabs().length} worlds`;
  opener.hidden = worldTabs().length < 2 || tabs.scrollWidth <= tabs.clientWidth + opener.offsetWidth;
}

function markCutEdges() {
  const { scrollLeft, scrollWidth, clientWidth, classList } = byId("worlds");
  classList.toggle("more-before", scrollLeft > 8);
  classList.toggle("more-after", scrollLeft + clientWidth < scrollWidth - 8);
}

function rowFor(tab) {
  const { show } = tab.dataset;
  const row = byId("world-row").content.cloneNode(true);
  const held = countOn(show, `[data-owner="${byId("play").dataset.seat}"]`);
  const count = countOn(show, counted.selector);
  const button = row.querySelector("button");
  button.dataset.show = show;
  button.setAttribute("aria-current", tab === pressedTab());
  button.autofocus = tab === pressedTab();
  row.querySelector(".world-name").textContent = tab.querySelector(".world-name").textContent;
  row.querySelector(".held").textContent = held ? `You hold ${held} ${held === 1 ? "hex" : "hexes"}` : "";
  row.querySelector(".badge").textContent = count ? `${count} ${counted.words}` : "";
  return row;
}

/** Listens on the document, because an update or a refused form replaces the buttons. */
export function followWorlds(selector, words) {
  counted = { selector, words };
  const capture = (name, id, listener) =>
    document.addEventListener(name, (event) => event.target.id === id && listener(event), true);
  capture("scroll", "worlds", markCutEdges);
  capture("beforetoggle", "world-list", ({ target, newState }) => {
    if (newState === "open") target.querySelector("ul").replaceChildren(...worldTabs().map(rowFor));
  });
  document.addEventListener("click", ({ target }) => {
    const world = target.closest("[data-show]");
    if (!world) return;
    lowerSheet(byId("play"));
    cameraOf(frame()).fit(world.dataset.show);
  });
  document.addEventListener("map:view", () => {
    if ((pressedTab()?.dataset.show ?? null) !== cameraOf(frame()).fitted) labelWorlds();
  });
  addEventListener("resize", labelWorlds);
  document.fonts.ready.then(labelWorlds); // the buttons' widths change with the font
}
