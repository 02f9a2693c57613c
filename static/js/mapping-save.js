// Saving the map editor's draft. It is sent in the background, so a refusal loses nothing.

const UNREACHABLE =
  "The server could not be reached, or you are signed out. Sign in in another tab if need be, then save again.";

async function send(fields, worlds) {
  const body = new FormData();
  // Signing in again, in another tab, changes the token.
  const token = document.cookie.match(/\bcsrftoken=(\w+)/)?.[1];
  body.set("csrfmiddlewaretoken", token ?? fields.csrfmiddlewaretoken.value);
  body.set("seen", fields.seen.value);
  body.set("worlds", JSON.stringify(worlds));
  try {
    return await (await fetch(location.pathname, { method: "POST", body })).json();
  } catch {
    return { problems: [UNREACHABLE] };
  }
}

function showProblems(problems) {
  const box = document.getElementById("problems");
  const items = problems.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  box.querySelector("ul").replaceChildren(...items);
  box.hidden = false;
  box.focus();
}

export function saveOnSubmit(form, draft) {
  const fields = form.elements;
  const warn = (event) => draft.unsaved && event.preventDefault();
  addEventListener("beforeunload", warn);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    form.inert = true; // what was painted during the save would go with the reload
    const { problems, seen } = await send(fields, draft.worlds);
    if (problems) {
      form.inert = false;
      fields.seen.value = seen ?? fields.seen.value;
      return showProblems(problems);
    }
    removeEventListener("beforeunload", warn);
    history.replaceState(null, "", `#${draft.world.code}`);
    history.scrollRestoration = "manual";
    location.reload();
  });
}
