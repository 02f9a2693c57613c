// Shows the one way of installing the app that suits this browser.

import { installation } from "./installation.js";

const button = document.getElementById("install");

function show(state) {
  for (const part of document.querySelectorAll("[data-install]")) part.hidden = part.dataset.install !== state;
}

show(installation());
addEventListener("appinstalled", () => show("installed"));
addEventListener("beforeinstallprompt", (offer) => {
  offer.preventDefault();
  show("offered");
  button.onclick = () => offer.prompt().then(({ outcome }) => show(outcome === "accepted" ? "installed" : "menu"));
});
