// This script steps through the reveal. The server computes the steps and sends each as a template. A step holds a
// team's row with one more cell opened, or is empty if the team's rank is settled. When a result changes, the page
// reloads with new steps and continues from the same step.
/* global hasTrouble */
"use strict";
{
  const board = /** @type {HTMLElement} */ (document.getElementById("board"));
  const body = /** @type {HTMLTableSectionElement} */ (board.querySelector("tbody"));
  const caption = /** @type {HTMLElement} */ (document.querySelector("#controls [role=status]"));
  const steps = [...board.querySelectorAll("template")];
  const frozenRows = new Map([...body.rows].map((row) => [row.dataset.team, row.outerHTML]));
  let shownRows = frozenRows;

  /** @type {{taken: number, isOver: boolean, edition?: string} | null} */
  const earlier = history.state;
  let hasChanged = earlier !== null && earlier.edition !== board.dataset.edition;
  let taken = earlier?.isOver ? steps.length : Math.max(0, Math.min(earlier?.taken ?? 0, steps.length - 1));
  /** The result is announced only after the server has confirmed the steps since the last move. */
  let movedAt = 0;
  let confirmedAt = 0;

  const putRows = () => {
    const rows = new Map(frozenRows);
    for (const step of steps.slice(0, taken)) {
      if (step.content.firstChild) rows.set(step.dataset.team, step.innerHTML);
    }
    const changed = [...rows].filter(([team, markup]) => shownRows.get(team) !== markup);
    document.dispatchEvent(new CustomEvent("rows", { detail: changed.map(([, markup]) => markup) }));
    shownRows = rows;
  };

  const describeEnd = () => {
    const unsettled = document.getElementById("unsettled")?.textContent;
    if (hasTrouble()) return "This may not be the current result.";
    if (confirmedAt < movedAt) return "Checking the result…";
    return unsettled ? `This is not the result yet. ${unsettled}` : "That is the result.";
  };

  const showCaption = () => {
    const left = steps.slice(taken).filter((step) => step.content.firstChild).length;
    const text = taken < steps.length ? `${left} to reveal. Space goes on, End shows all.` : describeEnd();
    caption.textContent = (hasChanged ? "A result has changed, and this shows it. " : "") + text;
  };

  const show = () => {
    putRows();
    showCaption();
    history.replaceState({ taken, isOver: taken === steps.length, edition: board.dataset.edition }, "");
    for (const marked of body.querySelectorAll(".current, .next")) marked.classList.remove("current", "next");
    const step = steps[taken];
    const row = [...body.rows].find((one) => !step || one.dataset.team === step.dataset.team);
    if (!row) return;
    row.classList.add("current");
    if (step?.content.firstChild) row.cells[row.cells.length - Number(step.dataset.fromEnd)].classList.add("next");
    const top = body.getBoundingClientRect().top + scrollY - body.offsetTop + row.offsetTop;
    scrollTo({ top: top - innerHeight * 0.65, behavior: taken > 0 ? "smooth" : "auto" });
  };

  /** @param {number} count */
  const move = (count) => {
    taken = Math.max(0, Math.min(taken + count, steps.length));
    hasChanged = false;
    movedAt = performance.now();
    show();
    if (taken === steps.length) document.dispatchEvent(new CustomEvent("refresh", { detail: "live" }));
  };

  /** @type {Record<string, number>} */
  const moves = {
    " ": 1, ArrowRight: 1, ArrowUp: 1, PageDown: 1, End: Infinity,
    ArrowLeft: -1, ArrowDown: -1, PageUp: -1, Backspace: -1, Home: -Infinity,
  };
  document.addEventListener("keydown", (event) => {
    if (!(event.key in moves) || event.altKey || event.ctrlKey) return;
    event.preventDefault();
    move(moves[event.key]);
  });
  // Space always advances the reveal, so it must not also press the focused button.
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  document.getElementById("next")?.addEventListener("click", () => move(1));
  document.getElementById("back")?.addEventListener("click", () => move(-1));
  document.addEventListener("refreshed", (event) => {
    confirmedAt = /** @type {CustomEvent} */ (event).detail;
    showCaption();
  });
  document.addEventListener("trouble", showCaption);
  show();
}
