// These pages replace their parts when there is news. This keeps what the reader was doing.

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const part = detail.target;
  if (part.querySelector("form[data-typed]")) detail.shouldSwap = false;
  for (const { id } of part.querySelectorAll("details[id][open]")) {
    detail.fragment.querySelector(`#${id}`)?.setAttribute("open", "");
  }
});

document.addEventListener("click", (event) => {
  const details = document.getElementById(event.target.closest("[data-opens]")?.dataset.opens);
  if (!details) return;
  event.preventDefault();
  details.open = true;
  details.querySelector("textarea").focus();
});
