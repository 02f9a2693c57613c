// A game's form is drawn again after each choice. "Partners" stays open if it was opened meanwhile.

const extras = () => document.getElementById("extras");
let wasOpen = false;

document.addEventListener("htmx:beforeSwap", () => (wasOpen = extras()?.open));
document.addEventListener("htmx:afterSwap", () => wasOpen && extras()?.setAttribute("open", ""));
