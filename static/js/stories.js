// Checks the number and size of the chosen photos, so that nobody waits for an upload that will be refused.

const CHOOSER = "input[data-places]";
const photos = (count) => `${count} ${count === 1 ? "photo" : "photos"}`;
const named = (files) => new Intl.ListFormat("en-GB").format(files.map((file) => file.name));

function sort({ files, dataset }) {
  const tooLarge = [...files].filter((file) => file.size > dataset.megabytes * 2 ** 20);
  const others = [...files].filter((file) => !tooLarge.includes(file));
  return { tooLarge, fitting: others.slice(0, dataset.places), surplus: others.slice(dataset.places) };
}

/** Gives the note that says what is wrong, or nothing if all the photos can be sent. */
function check(chooser) {
  const { files, dataset } = chooser;
  const { tooLarge, fitting, surplus } = sort(chooser);
  const problems = [];
  if (tooLarge.length) {
    problems.push(`${named(tooLarge)} ${tooLarge.length === 1 ? "is" : "are"} over ${dataset.megabytes} MB.`);
  }
  if (surplus.length) {
    const places = Number(dataset.places) || "no";
    problems.push(`You chose ${photos(files.length)}, and there is room for ${places} more. ${dataset.limit}`);
    problems.push(`${surplus.length > 3 ? `The last ${surplus.length}` : named(surplus)} will not fit.`);
  }
  document.getElementById("photo-problem")?.remove();
  if (!problems.length) return null;
  const note = document.getElementById("photo-problem-template").content.firstElementChild.cloneNode(true);
  const button = note.querySelector("button");
  note.querySelector("p").textContent = problems.join(" ");
  const unsent = [...tooLarge, ...surplus];
  button.textContent = `Leave out ${unsent.length === 1 ? "that photo" : `those ${unsent.length} photos`}`;
  button.addEventListener("click", () => choose(chooser, fitting));
  chooser.after(note);
  return note;
}

function choose(chooser, files) {
  const chosen = new DataTransfer();
  for (const file of files) chosen.items.add(file);
  chooser.files = chosen.files;
  check(chooser);
  chooser.focus();
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches(CHOOSER)) return;
  target.parentElement.querySelector(".errorlist")?.remove(); // it was about the photos chosen before
  check(target);
});

document.addEventListener(
  "submit",
  (event) => {
    const chooser = event.target.querySelector(CHOOSER);
    const note = chooser && check(chooser);
    if (!note) return;
    event.preventDefault();
    note.focus({ preventScroll: true });
    note.scrollIntoView({ block: "center" });
  },
  true,
);
