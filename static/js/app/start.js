// The site as an app. See "The app" in docs/architecture.md.

import { markSavedCopy } from "./age.js";
import { checkOwner } from "./owner.js";
import { keepPagesSaved } from "./saving.js";
import { watchUnsent } from "./sending.js";

const { user, savedAt } = document.body.dataset;
const isOfflinePage = Boolean(document.getElementById("saved-pages"));
// These pages do not know who is signed in now. Some error pages are drawn without the session.
const isUnsure = savedAt || isOfflinePage || (!user && document.querySelector("[data-failure]"));

if (!isUnsure) checkOwner(user);
if (savedAt) markSavedCopy(savedAt);
if (user || isOfflinePage) watchUnsent();

// Browsers offer no service worker on plain HTTP.
if (user && navigator.serviceWorker) {
  addEventListener("load", () => navigator.serviceWorker.register("/service-worker.js").catch(() => {}));
  navigator.serviceWorker.ready.then(() => keepPagesSaved(user));
}
