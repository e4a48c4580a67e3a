// This script lines up both sides of a pair at a match, which the reader chooses by its button or in the code.
"use strict";

/**
 * @param {Element} pair
 * @param {string} match
 * @param {Element | null} anchor The mark that stays where it is, if one was clicked.
 */
function lineUp(pair, match, anchor) {
  for (const button of pair.querySelectorAll("button")) {
    if (button.value === match) button.setAttribute("aria-current", "true");
    else button.removeAttribute("aria-current");
  }
  /** @param {Element} mark */
  const depthOf = (mark) =>
    mark.getBoundingClientRect().top - /** @type {Element} */ (mark.closest(".source")).getBoundingClientRect().top;
  const belowFileName = 48;
  const depth = Math.max(belowFileName, anchor ? depthOf(anchor) : 0);
  for (const source of pair.querySelectorAll(".source")) {
    source.querySelector(".current")?.classList.remove("current");
    const mark = source.querySelector(`[data-match="${match}"]`);
    if (!mark) continue;
    mark.classList.add("current");
    source.scrollTop += depthOf(mark) - depth;
  }
}

/**
 * Only the first mark of a match carries its number.
 * @param {HTMLElement} mark
 */
function firstMarkOf(mark) {
  const marks = Array.from(/** @type {Element} */ (mark.closest(".source")).querySelectorAll("mark"));
  return marks.slice(0, marks.indexOf(mark) + 1).reverse().find((earlier) => earlier.dataset.match);
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  const pair = target.closest(".pair");
  const button = target.closest("button");
  if (pair && button) lineUp(pair, button.value, null);
  // A click that ends a selection is for copying.
  const mark = target.matches("mark") && !getSelection()?.toString() && firstMarkOf(target);
  if (pair && mark) lineUp(pair, mark.dataset.match || "", mark);
});
