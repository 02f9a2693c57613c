// The buttons that set a unit's models left.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  button?.parentElement.querySelector("input").stepUp(Number(button.dataset.step));
  if (target.matches("[data-wiped-out]")) target.closest(".after").querySelector("input").value = 0;
});
