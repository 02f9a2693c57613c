// Correcting a hex: a pick on the map fills in the form, and says how the hex stands.

document.addEventListener("map:pick", ({ detail }) => {
  const input = document.getElementById("id_hex");
  const held = JSON.parse(document.getElementById("held").textContent);
  input.value = detail.hex;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  const hex = document.querySelector(`[data-hex="${CSS.escape(detail.hex)}"]`);
  const title = hex.querySelector("title");
  document.querySelector(".correcting")?.classList.remove("correcting");
  hex.classList.add("correcting");
  const count = detail.hex in held ? `. Defences: ${held[detail.hex]}.` : "";
  document.getElementById("id_hex_helptext").textContent = title.textContent + count;
});
