// The top of GM tools is drawn again after every move. What the GM has unfolded stays open.

const folds = () => [...document.querySelectorAll("#now details[id]")];
let wereOpen = new Map();

document.addEventListener("htmx:beforeSwap", () => {
  wereOpen = new Map(folds().map(({ id, open }) => [id, open]));
});
document.addEventListener("htmx:afterSwap", () => {
  for (const fold of folds()) fold.open = wereOpen.get(fold.id) ?? fold.open;
});
