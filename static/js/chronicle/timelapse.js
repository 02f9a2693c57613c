// The time-lapse's slider and play button. The server draws each frame.

import { clearFailure, showFailure } from "../parts/failures.js";

const FRAME_MS = 350;
// Safari refuses more than 100 changes of address in 10 seconds.
const ADDRESS_MS = 150;
const root = document.querySelector("[data-timelapse]");
const slider = root.querySelector("[type=range]");
const moments = JSON.parse(document.getElementById("moments").textContent);
const addressOf = (position) => `${root.dataset.timelapse}${moments[position]}/`;
let playing = false;
let loading = false;
let nextFrame, nextAddress;
// The page can open on an entry that changed no hex. The slider then rests on the moment before it.
let betweenMoments = !moments.includes(Number(root.dataset.entry));

async function draw(position) {
  const response = await fetch(`${addressOf(position)}?frame`, {
    redirect: "error",
    signal: AbortSignal.timeout(15_000),
  });
  if (!response.ok) throw new Error(response.statusText);
  const frame = document.createElement("template");
  frame.innerHTML = await response.text();
  for (const part of ["svg.map", "[data-about]"]) {
    root.querySelector(part).replaceWith(frame.content.querySelector(part));
  }
  slider.setAttribute("aria-valuetext", root.querySelector("[data-about]").dataset.chapter);
  clearTimeout(nextAddress);
  nextAddress = setTimeout(() => history.replaceState(null, "", addressOf(position)), ADDRESS_MS);
  clearFailure();
}

// One request at a time: a drag skips the moments that it passes while a frame loads.
async function follow() {
  betweenMoments = false;
  if (loading) return;
  loading = true;
  try {
    for (let shown; shown !== slider.value; ) await draw((shown = slider.value));
  } catch {
    setPlaying(false);
    showFailure("The server cannot be reached, so the map still shows an earlier choice. Check your connection.");
  }
  loading = false;
  if (playing) nextFrame = setTimeout(advance, FRAME_MS);
}

function advance() {
  if (slider.value === slider.max) return setPlaying(false);
  slider.stepUp();
  follow();
}

function setPlaying(now) {
  playing = now;
  clearTimeout(nextFrame);
  root.querySelector("[data-when=playing]").hidden = !playing;
  root.querySelector("[data-when=paused]").hidden = playing;
}

root.querySelector("[data-play]").addEventListener("click", () => {
  setPlaying(!playing);
  if (!playing) return;
  slider.value = slider.value === slider.max ? 0 : slider.valueAsNumber + 1;
  follow();
});

slider.addEventListener("input", () => {
  setPlaying(false);
  follow();
});

for (const link of root.querySelectorAll("[data-step]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    setPlaying(false);
    const step = Number(link.dataset.step);
    if (step > 0 || !betweenMoments) slider.value = slider.valueAsNumber + step;
    follow();
  });
}
