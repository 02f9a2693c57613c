// Turning push notices on in this browser.

import { showFailure } from "../parts/failures.js";
import { startWaiting, stopWaiting } from "../parts/guard.js";
import { installation } from "./installation.js";

const GIVE_UP_MS = 30_000;
const FAILED =
  "The browser could not reach its push service. Check your connection, and that the browser’s settings allow " +
  "push messages. Then try again.";

const card = () => document.getElementById("push");
const bytesOf = (key) => Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

async function state() {
  if (["insecure", "iphone"].includes(installation())) return installation();
  if (!(navigator.serviceWorker && window.PushManager && window.Notification)) return "unable";
  if (Notification.permission === "denied") return "blocked";
  const subscription = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
  return subscription?.endpoint === card().dataset.endpoint ? "on" : "off";
}

async function draw() {
  const now = await state().catch(() => "unable");
  for (const part of document.querySelectorAll("[data-push]")) part.hidden = part.dataset.push !== now;
}

async function subscribe() {
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier subscription may have lapsed, or be for the keys that the site had before a restore.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytesOf(card().dataset.key) });
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest('[data-push="off"] button');
  if (!button) return;
  event.preventDefault();
  if (button.ariaDisabled) return;
  if ((await Notification.requestPermission()) !== "granted") return draw();
  startWaiting(button);
  const tooSlow = new Promise((resolve) => setTimeout(resolve, GIVE_UP_MS));
  const subscription = await Promise.race([subscribe().catch(() => undefined), tooSlow]);
  stopWaiting();
  if (!subscription) return showFailure(FAILED);
  const { endpoint, keys } = subscription.toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) button.form.elements[name].value = value;
  button.form.requestSubmit(button);
});

document.addEventListener("htmx:afterSwap", draw);
draw();
