// The row of armies scrolls sideways, so the one shown is brought to its middle.

const tab = document.querySelector(".army-tabs [aria-current]");
tab?.parentElement.scrollTo(tab.offsetLeft - (tab.parentElement.clientWidth - tab.offsetWidth) / 2, 0);

// The buttons that set a unit's models left.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step], [data-wiped-out]");
  if (!button) return;
  const input = (button.dataset.step ? button.parentElement : button.closest(".after")).querySelector("input");
  if (button.dataset.step) input.stepUp(Number(button.dataset.step));
  else input.value = 0;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
