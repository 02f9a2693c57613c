// A faction's abilities: picking one from the list shows its row, and Remove puts it back in the list.

const fieldOf = (row) => row.querySelector("input:not([type=hidden])");
const isFlag = (field) => field.type === "checkbox";
const isOn = (field) => (isFlag(field) ? field.checked : field.value !== "0");
const picker = () => document.querySelector(".abilities select");

function set(row, on) {
  const field = fieldOf(row);
  if (isFlag(field)) field.checked = on;
  else field.value = on ? field.dataset.usual : "0";
  row.hidden = !on;
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

function refresh() {
  const list = document.querySelector(".abilities");
  if (!list) return;
  list.toggleAttribute("data-scripted", true);
  for (const row of list.querySelectorAll(".ability")) {
    if (isOn(fieldOf(row))) row.hidden = false;
    const option = picker().querySelector(`[value="${row.dataset.ability}"]`);
    option.hidden = option.disabled = !row.hidden;
  }
}

// Before the drafts hear of the change, so that they do not keep the pick.
document.addEventListener(
  "change",
  ({ target }) => {
    if (target === picker() && target.value) {
      const row = document.querySelector(`[data-ability="${target.value}"]`);
      target.value = "";
      target.closest(".field").before(row);
      set(row, true);
    }
    refresh();
  },
  true,
);

document.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-remove]")?.closest(".ability");
  if (!row) return;
  set(row, false);
  picker().focus();
});

// A form that was refused comes back as a new page.
new MutationObserver(refresh).observe(document.body, { childList: true, subtree: true });
refresh();
