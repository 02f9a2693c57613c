// Which part of a map is in view. It outlives the <svg>, so an update keeps its place.

const CLOSEST = 3; // pixels to a map unit
const READABLE = 0.45; // further out, a hex is too small to read or tap
const NAMES_FROM = 1.4; // closer in, hexes show their names
export const NARROW = 600;

export const numbers = (text) => text.match(/-?[\d.]+/g).map(Number);

export class Camera {
  constructor(frame) {
    this.frame = frame;
    this.fitted = "all"; // or a world's code, or null once moved by hand
    new ResizeObserver(() => this.apply()).observe(frame);
    new MutationObserver(() => this.apply()).observe(frame, { childList: true, subtree: true });
    this.apply();
  }

  get svg() {
    return this.frame.querySelector("svg.map");
  }

  boxOf(code) {
    this.svg.dataset.whole ??= this.svg.getAttribute("viewBox");
    const world = this.svg.querySelector(`[data-world="${CSS.escape(code)}"]`);
    if (!world) return numbers(this.svg.dataset.whole);
    // A small screen spends its room on the hexes; a large one shows the globe and its name too.
    const { x, y, width, height } = world.getBBox();
    const margin = this.frame.clientWidth < NARROW ? 4 : 80;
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
    this.svg.setAttribute("viewBox", `${this.x - across / 2} ${this.y - down / 2} ${across} ${down}`);
    this.svg.classList.toggle("close", this.scale >= NAMES_FROM);
    this.frame.dispatchEvent(new CustomEvent("map:view", { bubbles: true }));
  }
}
