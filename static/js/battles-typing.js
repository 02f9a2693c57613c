// Sending one form reloads the page, so what is typed in the others is carried over.

const KEY = `typed ${location.pathname}`;
const FIELDS = "input:not([type=hidden], [type=file]), select, textarea";

const keyOf = (field) => field.id || `${field.name} ${field.value}`;
const stateOf = (field) => (["checkbox", "radio"].includes(field.type) ? "checked" : "value");

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const others = [...document.querySelectorAll("form[data-typed]")].filter((form) => form !== event.target);
  const fields = others.flatMap((form) => [...form.querySelectorAll(FIELDS)]);
  try {
    sessionStorage[KEY] = JSON.stringify(fields.map((field) => [keyOf(field), field[stateOf(field)]]));
  } catch {} // storage is switched off
});

// By then htmx is listening, and answers the events as it would the typing.
document.addEventListener("DOMContentLoaded", () => {
  let typed = new Map();
  try {
    typed = new Map(JSON.parse(sessionStorage[KEY] ?? "[]"));
    sessionStorage.removeItem(KEY);
  } catch {}
  for (const field of document.querySelectorAll(FIELDS)) {
    const state = typed.get(keyOf(field));
    if (state === undefined || state === field[stateOf(field)]) continue;
    field[stateOf(field)] = state;
    for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
    for (const details of document.querySelectorAll("details")) details.open ||= details.contains(field);
  }
});
