// Shows on the map what the panel says is lit, picked and inspected, and the attack's line.

import { numbers } from "../parts/camera.js";

const RING = "m0-27.6 24 13.8v27.6l-24 13.8-24-13.8v-27.6Z";
const FLAT_RING = "m-27.6 0 13.8 24h27.6l13.8-24-13.8-24h-27.6Z";

function path(className, d) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "path");
  element.setAttribute("class", className);
  element.setAttribute("d", d);
  return element;
}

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

export function paint(svg, shown) {
  const hexes = new Map([...svg.querySelectorAll("[data-hex]")].map((h) => [h.dataset.hex, h]));
  const centres = (ids) => ids.map((id) => numbers(hexes.get(id).getAttribute("transform")));
  const classes = { lit: shown.lit, picked: shown.picked, "on-line": shown.line, inspected: shown.inspected };
  for (const [name, ids] of Object.entries(classes)) {
    const wanted = new Set(ids);
    hexes.forEach((hex, id) => hex.classList.toggle(name, wanted.has(id)));
  }
  svg.classList.toggle("choosing", shown.lit.length + shown.picked.length > 0);

  const ring = (id) => `M${centres([id])}${"flat" in hexes.get(id).parentNode.dataset ? FLAT_RING : RING}`;
  const rings = (ids) => ids.map(ring).join("");
  const layer = document.createElementNS(svg.namespaceURI, "g");
  layer.classList.add("rings");
  for (const name of ["picked-edge", "staked-ring"]) layer.append(path(name, rings(shown.staked ?? [])));
  layer.append(path("inspected-ring", rings(shown.inspected)));
  for (const name of ["picked-edge", "picked-ring", "picked-dashes"]) layer.append(path(name, rings(shown.picked)));
  if (shown.line.length > 1) layer.append(...arrow(centres(shown.line)));
  svg.querySelector(".rings")?.remove();
  svg.append(layer);
}
