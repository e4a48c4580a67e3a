// This script lets staff choose the line for a comment by clicking on it.
"use strict";
document.addEventListener("click", (event) => {
  const line = /** @type {Element} */ (event.target).closest("[data-file] > span");
  const source = line?.parentElement;
  const form = line?.closest("section")?.querySelector("form");
  if (!line || !source || !form || !getSelection()?.isCollapsed) return;
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  field("file").value = source.dataset.file || "";
  field("line").value = String([...source.querySelectorAll(":scope > span")].indexOf(line) + 1);
  document.querySelector(".chosen-line")?.classList.remove("chosen-line");
  line.classList.add("chosen-line");
  field("text").focus();
});
