// Pan, zoom, pinch and keys for parts/viewport.html. A tap or Enter on a hex sends "map:pick".

import { Camera, numbers } from "./camera.js";

const TAP_SLOP = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const cameras = new WeakMap();

export function cameraOf(frame) {
  if (!cameras.has(frame)) {
    const camera = new Camera(frame);
    cameras.set(frame, camera);
    followPointers(frame, camera);
    followKeys(frame, camera);
  }
  return cameras.get(frame);
}

export const hexIn = (frame, id) => frame.querySelector(`[data-hex="${CSS.escape(id)}"]`);

function pick(frame, id) {
  frame.dispatchEvent(new CustomEvent("map:pick", { bubbles: true, detail: { hex: id } }));
}

function followPointers(frame, camera) {
  const pointers = new Map();
  let start, pressed, dragged;

  frame.addEventListener("pointerdown", (event) => {
    if (event.button || event.target.closest("button")) return;
    // Capturing keeps a drag alive when an update replaces the hex under the finger.
    frame.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, (start = { x: event.clientX, y: event.clientY }));
    pressed = event.target.closest("[data-hex]")?.dataset.hex;
    dragged = pointers.size > 1;
  });

  frame.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    const last = pointers.get(pointerId);
    if (!last) return;
    dragged ||= Math.hypot(x - start.x, y - start.y) > TAP_SLOP;
    if (!dragged) return;
    pointers.set(pointerId, { x, y });
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return camera.pan(x - last.x, y - last.y);
    const spread = (from) => Math.hypot(from.x - other.x, from.y - other.y) || 1;
    camera.pan((x - last.x) / 2, (y - last.y) / 2);
    camera.zoom(spread({ x, y }) / spread(last), { x: (x + other.x) / 2, y: (y + other.y) / 2 });
  });

  frame.addEventListener("pointerup", ({ pointerId }) => {
    if (pointers.delete(pointerId) && !dragged && pressed) pick(frame, pressed);
  });
  frame.addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId));

  frame.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      camera.zoom(Math.exp(-pixels / 500), event);
    },
    { passive: false },
  );

  frame.addEventListener("click", ({ target }) => {
    const zoom = target.closest("[data-zoom]")?.dataset.zoom;
    if (zoom === "fit") camera.fit();
    else if (zoom) camera.zoom(zoom === "in" ? 1.5 : 1 / 1.5);
  });
}

function followKeys(frame, camera) {
  let at = "";
  const place = (hex) => numbers(hex.getAttribute("transform"));

  function moveTo(hex) {
    if (!hex) return;
    at = hex.dataset.hex;
    frame.querySelector(".cursor")?.classList.remove("cursor");
    hex.classList.add("cursor");
    camera.reveal(hex);
    const state = ["picked", "lit"].find((name) => hex.classList.contains(name));
    const about = hex.querySelector("title").textContent;
    frame.querySelector("[aria-live]").textContent = state ? `${about}, ${state}` : about;
  }

  // The nearest hex that way. Where hexes zigzag, steps lean to each side in turn to stay in line.
  function towards(from, [right, down]) {
    const [x, y] = place(from);
    const lean = Math.round((down ? y : x) / 45) % 2 ? 1 : -1;
    let best,
      least = Infinity;
    for (const hex of frame.querySelectorAll("[data-hex]")) {
      const [toX, toY] = place(hex);
      const ahead = (toX - x) * right + (toY - y) * down;
      const aside = Math.abs((toX - x + lean) * down + (toY - y + lean) * right);
      if (ahead > 0 && ahead + 2 * aside < least) [best, least] = [hex, ahead + 2 * aside];
    }
    return best;
  }

  frame.addEventListener("map:pick", ({ detail }) => (at = detail.hex));
  frame.addEventListener("map:view", () => camera.hexes.get(at)?.element.classList.add("cursor"));
  frame.addEventListener("keydown", (event) => {
    if (event.target !== frame || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const here = hexIn(frame, at);
    const first = (within) => within.querySelector(".lit") ?? within.querySelector("[data-hex]");
    if (key in ARROWS) moveTo(here ? towards(here, ARROWS[key]) : first(frame));
    else if (key === "Enter" || key === " ") here ? pick(frame, at) : moveTo(first(frame));
    else if (key === "PageDown" || key === "PageUp") {
      const worlds = [...frame.querySelectorAll("[data-world]")];
      const next = worlds.indexOf(here?.parentNode) + (key === "PageDown" ? 1 : -1);
      moveTo(first(worlds.at(next % worlds.length)));
    } else if (key === "n" || key === "N") {
      const stops = [...frame.querySelectorAll("[data-hex]")].filter((hex) => hex === here || hex.matches(".lit"));
      moveTo(stops[(stops.indexOf(here) + 1) % stops.length]);
    } else if (key === "+" || key === "=") camera.zoom(1.5);
    else if (key === "-") camera.zoom(1 / 1.5);
    else if (key === "0") camera.fit();
    else return;
    event.preventDefault();
  });
}

const startAll = () => document.querySelectorAll("[data-viewport]").forEach(cameraOf);
startAll();
document.addEventListener("htmx:afterSwap", startAll);
