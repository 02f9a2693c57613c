// A photo opens over its page. The bare file has no way back in an installed app, which has no Back button.

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

document.addEventListener("click", (event) => {
  const link = event.target.closest(".photos a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const description = link.querySelector("img").alt;
  const dialog = element("dialog", { className: "full-photo", ariaLabel: description });
  const foot = element("div", { className: "spread" });
  foot.append(element("span", { textContent: description }), element("button", { textContent: "Close" }));
  dialog.append(element("img", { src: link.href, alt: "" }), foot);
  dialog.addEventListener("click", ({ target }) => target.matches("dialog, button") && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
});
