/** How this browser stands with the app: "insecure", "installed", or not installed, as "iphone" or "menu". */
export function installation() {
  if (!isSecureContext) return "insecure";
  if (matchMedia("(display-mode: standalone)").matches) return "installed";
  // An iPad calls itself a Mac.
  return /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints ? "iphone" : "menu";
}
