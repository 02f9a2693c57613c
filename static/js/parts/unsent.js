// Results that the site does not have yet. They outlive the tab, on plain HTTP too, and app/sending.js sends them.
// A button marked data-keep sends such a result. The mark names the fields that tell one game from another.

import { recallOnPhone, rememberOnPhone } from "./storage.js";

const STORE = "unsent results, version 1";

export const allUnsent = () => recallOnPhone(STORE) ?? [];

export function keyOf(form) {
  const names = form.querySelector("[data-keep]").dataset.keep.split(" ");
  return [location.pathname, ...names.map((name) => form.elements[name]?.value)].join();
}

const tidy = (element) =>
  element.textContent
    .trim()
    .replace(/\s+/g, " ")
    .replace(/ \(optional\)$/, "");
const isSame = (one, other) => one.key === other.key && one.at === other.at;

function inWords(field) {
  if (!field.labels?.length || !field.value) return "";
  if (["checkbox", "radio"].includes(field.type)) return field.checked ? tidy(field.labels[0]) : "";
  return `${tidy(field.labels[0])}: ${field.selectedOptions ? tidy(field.selectedOptions[0]) : field.value}`;
}

/** Takes the place of an earlier result for the same game. Gives nothing if the phone cannot store it. */
export function keep(form, url, fields) {
  const result = {
    key: keyOf(form),
    url: url.href,
    fields: [...fields],
    title: document.title.replace(/^\(\d+\) /, ""),
    typed: [...form.elements].map(inWords).filter(Boolean).join(" · "),
    at: new Date().toISOString(),
    state: "waiting",
  };
  const others = allUnsent().filter(({ key }) => key !== result.key);
  return rememberOnPhone(STORE, [...others, result]) ? result : undefined;
}

/** Says whether the result was still there to change. */
export function change(result, changes) {
  const results = allUnsent();
  const stored = results.find((each) => isSame(each, result));
  if (stored) Object.assign(stored, changes);
  return Boolean(stored) && rememberOnPhone(STORE, results);
}

/** A refused result is finished with once its battle has been answered in another way, such as by accepting. */
export function dropRefused(url) {
  const isAnswered = (result) => result.state === "refused" && new URL(result.url).pathname === url.pathname;
  allUnsent().filter(isAnswered).forEach(drop);
}

export function drop(result) {
  const others = allUnsent().filter((each) => !isSame(each, result));
  rememberOnPhone(STORE, others);
}
