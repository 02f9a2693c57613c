// The buttons on either side of a unit's models left.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  button?.parentElement.querySelector("input").stepUp(Number(button.dataset.step));
});
