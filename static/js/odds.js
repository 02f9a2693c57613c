// Only the answer is swapped as you type, so the form learns from it which input is at fault.

const ASK_AGAIN_MS = 2000;
let askingAgain;

function follow(announce) {
  clearTimeout(askingAgain);
  const form = document.querySelector("[data-busy]")?.closest("form");
  if (form) askingAgain = setTimeout(() => htmx.trigger(form, "retry"), ASK_AGAIN_MS);
  const invalid = document.querySelector("[data-invalid]")?.dataset.invalid;
  for (const input of document.querySelectorAll("#question :is(input, select)")) {
    input.ariaInvalid = input.name === invalid ? "true" : null;
  }
  document.getElementById(`in-${invalid}`)?.closest("details")?.toggleAttribute("open", true);
  const said = [...document.querySelectorAll("[data-said]")].at(-1);
  if (announce && said) document.getElementById("said").textContent = said.textContent;
}

let opened = [];
document.addEventListener("htmx:beforeSwap", () => {
  opened = [...document.querySelectorAll("#question details[open]")].map(({ id }) => id);
});

follow(false);
document.addEventListener("htmx:afterSwap", () => {
  for (const id of opened) document.getElementById(id)?.toggleAttribute("open", true);
  follow(true);
  document.querySelector("#rolled .outcome")?.scrollIntoView({ block: "nearest" });
});

// A loadout's melee box is an action too, since its unit has other weapons and another skill in melee.
// Like a pick, it is sent with every request until one is answered. A second tap takes it back.
let changeOfKind = "";
document.addEventListener("input", ({ target }) => {
  const loadout = target.name.match(/^(\w)\.situation$/)?.[1];
  if (loadout) changeOfKind = changeOfKind === `kind:${loadout}` ? "" : `kind:${loadout}`;
});
document.addEventListener("htmx:afterSwap", () => (changeOfKind = ""));

// htmx would send the last button pressed again with every later keystroke.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const picked = [...document.querySelectorAll("select[name=do]")].find(({ value }) => value);
  detail.parameters.do = detail.triggeringEvent?.submitter?.value || picked?.value || changeOfKind;
});

// A stat is short, so a tap selects it and the next key replaces it.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-stat]")) target.select();
});
