// Whatever the phone keeps belongs to one person, and goes when they do.

import { recallOnPhone, rememberOnPhone } from "../parts/storage.js";
import { allUnsent } from "../parts/unsent.js";

const LOSES_A_RESULT = "A result on this phone has not been sent, and signing out deletes it. Sign out anyway?";

export const owner = () => recallOnPhone("owner");

async function forgetPages() {
  for (const name of (await window.caches?.keys()) ?? []) if (name.startsWith("pages ")) await caches.delete(name);
}

// The server stops sending when its push service says that the subscription has ended.
async function forgetNotices() {
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const shown of (await worker?.getNotifications?.()) ?? []) shown.close();
  await (await worker?.pushManager?.getSubscription())?.unsubscribe();
}

const leave = () => Promise.allSettled([forgetPages(), forgetNotices()]);

function forgetEverything() {
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {}
  leave();
}

/** Someone whose sign-in has only lapsed keeps their unsent results, unless another person signs in first. */
export function checkOwner(user) {
  if (!user) return void leave();
  if (owner() && owner() !== user) forgetEverything();
  rememberOnPhone("owner", user);
}

// Each tab has drafts of its own. There is no key when another tab has cleared the storage.
addEventListener("storage", ({ key }) => key === null && sessionStorage.clear());
document.addEventListener("submit", ({ target }) => target.matches("[data-signs-out]") && forgetEverything());
// Not when the form is sent, since a wrong password deletes nothing.
document.addEventListener("form:succeeded", ({ target }) => target.matches("[data-deletes-me]") && forgetEverything());
document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-signs-out]");
  if (form) form.dataset.confirm = allUnsent().length ? LOSES_A_RESULT : "";
});
