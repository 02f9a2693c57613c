// Which part of a map is in view. It outlives the <svg>, so an update keeps its place.

const CLOSEST = 3; // pixels to a map unit
const READABLE = 0.45; // further out, a hex is too small to read or tap
const NAMES_FROM = 1.4; // closer in, hexes show their names
const CROWD = 1000; // hexes in view. More than this, too small to read, lose their icons and points
const HEX_REACH = 40; // in map units from its centre, with all that is drawn on it
export const NARROW = 600;

export const numbers = (text) => text.match(/-?[\d.]+/g).map(Number);

const isDrawn = (node) => node.matches?.("svg.map, [data-hex]");

// The left, top, width and height of a world's hexes.
function boxAround(hexes, flat) {
  const [xs, ys] = [0, 1].map((axis) => hexes.map(({ centre }) => centre[axis]));
  const [across, down] = flat ? [30, 26] : [26, 30];
  const [left, top] = [Math.min(...xs) - across, Math.min(...ys) - down];
  return [left, top, Math.max(...xs) + across - left, Math.max(...ys) + down - top];
}

export class Camera {
  constructor(frame) {
    this.frame = frame;
    this.fitted = "all"; // or a world's code, or null once moved by hand
    new ResizeObserver(() => this.apply()).observe(frame);
    new MutationObserver((changes) => {
      if (changes.some(({ addedNodes }) => [...addedNodes].some(isDrawn))) this.survey();
    }).observe(frame, { childList: true, subtree: true });
    this.survey();
  }

  // Notes where each hex and world is. A new map stays hidden until the script that is running has aimed the camera,
  // so that the browser lays it out once, and only the part in view.
  survey() {
    const svg = this.frame.querySelector("svg.map");
    if (!svg) return;
    if (svg !== this.svg) {
      [this.svg, this.whole] = [svg, numbers(svg.getAttribute("viewBox"))];
      queueMicrotask(() => {
        // WebKit does not restyle what an animation has hidden, so there the class alone would leave the map blank.
        for (const waiting of svg.getAnimations()) waiting.cancel();
        svg.classList.add("aimed");
      });
    }
    [this.hexes, this.worlds] = [new Map(), new Map()];
    for (const world of svg.querySelectorAll(":scope > [data-world]:not(:empty)")) {
      const hexes = [...world.children].map((element) => ({
        element,
        centre: numbers(element.getAttribute("transform")),
        isIn: element.matches(".in-view"),
      }));
      for (const hex of hexes) this.hexes.set(hex.element.getAttribute("data-hex"), hex);
      this.worlds.set(world.dataset.world, { element: world, hexes, box: boxAround(hexes, "flat" in world.dataset) });
    }
    this.apply();
  }

  boxOf(code) {
    if (!this.worlds.has(code)) return this.whole;
    // A small screen spends its room on the hexes; a large one shows the globe and its name too.
    const [x, y, width, height] = this.worlds.get(code).box;
    const margin = this.frame.clientWidth < NARROW ? 4 : 80;
    // A lone picture has its name right under it, which the frame would cut in half.
    if (this.worlds.size === 1 && this.svg.querySelector(":scope > [data-picture]")) {
      return [x - margin, this.whole[1], width + 2 * margin, this.whole[3]];
    }
    return [x - margin, y - margin, width + 2 * margin, height + 2 * margin];
  }

  scaleToFit([, , width, height]) {
    const { clientWidth, clientHeight } = this.frame;
    return Math.min((clientWidth - 8) / width, (clientHeight - 8) / height, CLOSEST / 1.5);
  }

  fit(code = "all") {
    this.fitted = code;
    this.apply();
  }

  pan(right, down) {
    this.fitted = null;
    this.x -= right / this.scale;
    this.y -= down / this.scale;
    this.apply();
  }

  // Keeps the point under the pointer still, or else the middle.
  zoom(factor, pointer) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    const right = pointer ? pointer.x - left - width / 2 : 0;
    const down = pointer ? pointer.y - top - height / 2 : 0;
    const furthest = this.scaleToFit(this.boxOf("all")) * 0.8;
    const before = this.scale;
    this.scale = Math.max(furthest, Math.min(CLOSEST, before * factor));
    this.pan(right * (1 - this.scale / before), down * (1 - this.scale / before));
  }

  reveal(hex) {
    const [x, y] = numbers(hex.getAttribute("transform"));
    const inView =
      Math.abs(x - this.x) + 20 < this.frame.clientWidth / 2 / this.scale &&
      Math.abs(y - this.y) + 20 < this.frame.clientHeight / 2 / this.scale;
    if (inView && this.scale >= READABLE) return;
    if (this.fitted) this.fit(hex.parentNode.dataset.world);
    if (this.fitted && this.scale >= READABLE) return;
    this.scale = Math.max(this.scale, READABLE);
    this.pan((this.x - x) * this.scale, (this.y - y) * this.scale);
  }

  apply() {
    if (!this.svg || this.frame.clientWidth < 20 || this.frame.clientHeight < 20) return;
    const box = this.boxOf(this.fitted ?? "all");
    const [left, top, width, height] = box;
    if (this.fitted) {
      [this.x, this.y, this.scale] = [left + width / 2, top + height / 2, this.scaleToFit(box)];
    }
    this.x = Math.max(left, Math.min(left + width, this.x));
    this.y = Math.max(top, Math.min(top + height, this.y));
    const [across, down] = [this.frame.clientWidth / this.scale, this.frame.clientHeight / this.scale];
    const view = `${this.x - across / 2} ${this.y - down / 2} ${across} ${down}`;
    // Setting it, even to the same value, has every label laid out again.
    if (view !== this.svg.getAttribute("viewBox")) this.svg.setAttribute("viewBox", view);
    const inView = this.showHexesWithin(across / 2 + HEX_REACH, down / 2 + HEX_REACH);
    this.svg.classList.toggle("close", this.scale >= NAMES_FROM);
    this.svg.classList.toggle("distant", this.scale < READABLE && inView > CROWD);
    this.frame.dispatchEvent(new CustomEvent("map:view", { bubbles: true }));
  }

  // Gives how many there are.
  showHexesWithin(across, down) {
    let count = 0;
    for (const { element, hexes } of this.worlds.values()) {
      const before = count;
      for (const hex of hexes) {
        const isIn = Math.abs(hex.centre[0] - this.x) <= across && Math.abs(hex.centre[1] - this.y) <= down;
        if (isIn !== hex.isIn) hex.element.classList.toggle("in-view", (hex.isIn = isIn));
        if (isIn) count += 1;
      }
      element.classList.toggle("in-view", count > before);
    }
    return count;
  }
}
