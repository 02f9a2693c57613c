// On a phone the panel is a sheet under the map. A tap or a swipe on its grip raises or lowers it.

const SWIPE = 12;

function raise(play, raised) {
  play.classList.toggle("raised", raised);
  play.querySelector(".grip").setAttribute("aria-expanded", raised);
}

export const lowerSheet = (play) => raise(play, false);

export function followSheet(play) {
  const grip = play.querySelector(".grip");
  let from, swiped;
  grip.addEventListener("pointerdown", ({ pointerId, clientY }) => {
    grip.setPointerCapture(pointerId);
    from = clientY;
  });
  grip.addEventListener("pointerup", ({ clientY }) => {
    swiped = Math.abs(clientY - from) > SWIPE;
    if (swiped) raise(play, clientY < from);
  });
  grip.addEventListener("click", () => {
    if (!swiped) raise(play, !play.classList.contains("raised"));
    swiped = false;
  });
}
