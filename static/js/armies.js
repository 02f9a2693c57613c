// The row of armies scrolls sideways, so the one shown is brought to its middle.

const tab = document.querySelector(".army-tabs [aria-current]");
tab?.parentElement.scrollTo(tab.offsetLeft - (tab.parentElement.clientWidth - tab.offsetWidth) / 2, 0);

// The buttons that set a unit's models left.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  button?.parentElement.querySelector("input").stepUp(Number(button.dataset.step));
  if (target.matches("[data-wiped-out]")) target.closest(".after").querySelector("input").value = 0;
});
