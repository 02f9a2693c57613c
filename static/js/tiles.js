// The form for a kind of tile: its icons show in the chosen colour.

const icons = () => document.getElementById("icons");

function tint() {
  icons()?.style.setProperty("--tile", document.getElementById("id_colour").value);
}

function show() {
  tint();
  const chosen = icons()?.querySelector(":checked")?.parentElement;
  if (chosen) icons().scrollTop = chosen.offsetTop - icons().clientHeight / 2;
}

document.addEventListener("input", tint);
document.addEventListener("htmx:afterSwap", ({ target }) => target.matches("main") && show());
show();
