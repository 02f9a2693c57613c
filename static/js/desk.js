// Correcting a hex: a pick on the map fills in the form, and says how the hex stands.

const input = document.getElementById("id_hex");

document.addEventListener("map:pick", ({ detail }) => {
  input.value = detail.hex;
  const title = document.querySelector(`[data-hex="${CSS.escape(detail.hex)}"] title`);
  document.getElementById("id_hex_helptext").textContent = title.textContent;
});
