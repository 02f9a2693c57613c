// Shows on the map what the panel says is lit, picked and inspected, and the attack's line.

const RING = "m0-27.6 24 13.8v27.6l-24 13.8-24-13.8v-27.6Z";
const FLAT_RING = "m-27.6 0 13.8 24h27.6l13.8-24-13.8-24h-27.6Z";

export function svgElement(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

const path = (className, d) => svgElement("path", { class: className, d });

// The head stops short of the last centre, so as not to hide that hex's tile.
export function arrow(points) {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const length = Math.hypot(x - fromX, y - fromY);
  const [dx, dy] = [(x - fromX) / length, (y - fromY) / length];
  const at = (back, aside = 0) => [x - dx * back - dy * aside, y - dy * back + dx * aside];
  const shaft = `M${points.slice(0, -1).join(" ")} ${at(16)}`;
  const head = `M${at(26, 8)} ${at(16)} ${at(26, -8)}`;
  return [path("shadow", shaft + head), path(length > 60 ? "arrow flight" : "arrow", shaft), path("arrow", head)];
}

const ring = ({ element, centre }) => `M${centre}${"flat" in element.parentNode.dataset ? FLAT_RING : RING}`;

/** Rings a tapped hex at once, until the server's answer has come or failed. */
export function ringUntil(answered, { svg, hexes }, id) {
  const tapped = path("tapped-ring", ring(hexes.get(id)));
  svg.querySelector(".rings").append(tapped);
  answered.then(() => tapped.remove());
}

export function paint({ svg, hexes }, shown) {
  const centres = (ids) => ids.map((id) => hexes.get(id).centre);
  const classes = { lit: shown.lit, picked: shown.picked, "on-line": shown.line, inspected: shown.inspected };
  for (const [name, ids] of Object.entries(classes)) {
    const wanted = new Set(ids);
    for (const hex of svg.querySelectorAll(`.${name}`)) hex.classList.toggle(name, wanted.has(hex.dataset.hex));
    for (const id of wanted) hexes.get(id)?.element.classList.toggle(name, true);
  }
  svg.classList.toggle("choosing", shown.lit.length + shown.picked.length > 0);

  const rings = (ids) => ids.map((id) => ring(hexes.get(id))).join("");
  const layer = svgElement("g", { class: "rings" });
  for (const name of ["picked-edge", "staked-ring"]) layer.append(path(name, rings(shown.staked ?? [])));
  layer.append(path("inspected-ring", rings(shown.inspected)));
  for (const name of ["picked-edge", "picked-ring", "picked-dashes"]) layer.append(path(name, rings(shown.picked)));
  if (shown.line.length > 1) layer.append(...arrow(centres(shown.line)));
  svg.querySelector(".rings")?.remove();
  svg.append(layer);
}
