// A link in a mail has said which button to press. The server names it only to the player's own browser.

const form = document.querySelector("form[data-press]");
const button = form?.querySelector(`button[value="${form.dataset.press}"]`);
if (button) {
  history.replaceState(null, "", location.pathname); // so that going back does not answer again
  form.requestSubmit(button);
}
