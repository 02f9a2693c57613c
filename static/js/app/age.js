// Saying how old a saved page or an unsent result is.

const UNITS = { day: 86_400_000, hour: 3_600_000, minute: 60_000 };
const REDRAW_MS = 30_000;

function ago(time) {
  const age = Date.now() - new Date(time);
  const unit = Object.keys(UNITS).find((each) => age >= UNITS[each]);
  return unit ? new Intl.RelativeTimeFormat("en-GB").format(-Math.floor(age / UNITS[unit]), unit) : "a moment ago";
}

/** Fills in a <time data-age>, which then keeps up with the clock. */
export function showAge(element, time) {
  Object.assign(element, { dateTime: time, textContent: ago(time) });
}

export function markSavedCopy(savedAt) {
  const note = document.getElementById("saved-copy");
  showAge(note.querySelector("time"), savedAt);
  note.querySelector("button").addEventListener("click", () => location.reload());
}

setInterval(() => {
  for (const element of document.querySelectorAll("time[data-age]")) showAge(element, element.dateTime);
}, REDRAW_MS);
