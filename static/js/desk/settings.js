// The settings' search box leaves only the settings that mention every word typed, and unfolds them.

function find(typed) {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const isSearching = words.length > 0;
  let found = 0;
  for (const group of document.querySelectorAll(".group")) {
    const rows = [...group.querySelectorAll(".setting")];
    const title = group.querySelector("summary b").textContent;
    for (const row of rows) {
      const text = `${title} ${row.textContent}`.toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    found += shown;
    group.hidden = isSearching && !shown;
    group.open = isSearching || Boolean(group.querySelector("[data-edited], .errorlist"));
    group.classList.toggle("searched", isSearching);
  }
  const count = found === 1 ? "1 setting matches." : `${found} settings match.`;
  document.getElementById("settings-found").textContent = isSearching ? count : "";
}

document.addEventListener("input", ({ target }) => {
  if (target.id === "find-setting") find(target.value);
  else target.closest(".setting")?.setAttribute("data-edited", "");
});
