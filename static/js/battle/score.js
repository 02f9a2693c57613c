// The running score. A tap shows at once, is kept until the server has it, and fills in the report.

import { post } from "../parts/post.js";
import { recall, remember } from "../parts/storage.js";

const PAUSE_MS = 250; // so that several taps go as one
const RETRY_MS = 2000;
const KEY = `score ${document.body.dataset.user} ${location.pathname}`;
const UNSHARED = "This score is only on this phone for now. It will be shared when the connection is back.";
const REFUSED = "The score could not be shared. Reload the page to see why.";

const unsent = recall(KEY) ?? {}; // by side
let shared = { changes: -1 }; // the latest that the server is known to have
let timer;
let sending = false;

const inputs = () => [...document.querySelectorAll("#score input[data-side]")];

function warn(text) {
  const note = document.getElementById("unshared");
  if (note) Object.assign(note, { textContent: text, hidden: !text });
}

function draw() {
  const lead = document.getElementById("lead")?.dataset;
  if (!lead) return;
  // An answer that set out before our own change arrived would put the old number back.
  if (Number(lead.changes) >= shared.changes) shared = { ...lead, changes: Number(lead.changes) };
  const numbers = { ...shared, ...unsent };
  const begun = inputs().some(({ dataset }) => numbers[dataset.side]);
  const report = document.querySelector("form[data-follows-score]");
  for (const input of inputs()) {
    const number = numbers[input.dataset.side] || "0";
    if (!input.matches("[data-editing]:focus")) input.value = number;
    if (report) report.elements[input.dataset.side].value = begun ? number : "";
  }
}

function sendIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(send, milliseconds);
}

async function send() {
  const form = document.getElementById("score");
  const sent = { ...unsent };
  if (sending || !form?.elements.csrfmiddlewaretoken || !Object.keys(sent).length) return;
  const fields = new URLSearchParams({ csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
  for (const side in sent) fields.set(`score-${side}`, sent[side]);
  sending = true;
  const { status, responseText } = await post(form.action, fields);
  sending = false;
  if (!status || status >= 500) {
    warn(UNSHARED);
    return sendIn(RETRY_MS);
  }
  if (status !== 200 && status !== 422) return warn(REFUSED);
  const { changes, refusal = "" } = JSON.parse(responseText);
  if (changes >= shared.changes) shared = { ...shared, ...sent, changes };
  for (const side in sent) if (unsent[side] === sent[side]) delete unsent[side];
  remember(KEY, unsent);
  warn(refusal);
  draw();
  sendIn(0);
}

function change(input, number) {
  unsent[input.dataset.side] = String(number);
  remember(KEY, unsent);
  draw();
  sendIn(PAUSE_MS);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#score [data-add]");
  if (!button) return;
  const input = button.closest(".counter").querySelector("input");
  delete input.dataset.editing;
  const number = Math.trunc(Number(input.value)) + Number(button.dataset.add);
  change(input, Math.min(Math.max(number, 0), Number(input.max)));
});

document.addEventListener("input", ({ target }) => {
  // What is typed into the report itself is never written over.
  if (["attacker", "defender", "grade"].includes(target.name)) target.form.removeAttribute("data-follows-score");
  if (!target.matches("#score input")) return;
  target.dataset.editing = "";
  if (target.value && target.checkValidity()) change(target, target.valueAsNumber);
});

document.addEventListener("focusout", ({ target }) => {
  if (!target.matches?.("#score [data-editing]")) return;
  if (!target.checkValidity()) warn(`A side’s score is a whole number from 0 to ${target.max}.`);
  delete target.dataset.editing;
  draw();
});

document.addEventListener("submit", (event) => event.target.id === "score" && event.preventDefault());
for (const name of ["htmx:afterSwap", "htmx:afterSettle", "DOMContentLoaded"]) document.addEventListener(name, draw);
send();
