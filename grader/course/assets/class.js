// This script sorts and filters the tables of a class, and shows the message of a chosen cell in the grid of tests.
"use strict";

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const keyed = Array.from(table.tBodies[0].rows, (row) => {
    const cell = row.cells[heading.cellIndex];
    const isBlank = !cell || (heading.matches(".test") && !cell.title);
    // Failed tests sort before passed tests.
    return { row, key: isBlank ? "" : cell.matches(".AC") ? "Z" : cell.textContent ?? "" };
  });
  /** @type {(left: string, right: string) => number} */
  const compare = heading.matches(".number") ? (left, right) => Number(left) - Number(right) : collator.compare;
  keyed.sort((left, right) => Number(!left.key) - Number(!right.key) || direction * compare(left.key, right.key));
  const body = document.createElement("tbody");
  for (const { row } of keyed) body.append(row);
  table.tBodies[0].replaceWith(body);
}

/**
 * @param {HTMLTableElement} table
 * @param {string} wanted
 */
function showOnly(table, wanted) {
  for (const row of table.tBodies[0].rows) {
    const names = Array.from(row.cells).slice(0, table.matches(".marks") ? 1 : 2).map((cell) => cell.textContent);
    row.hidden = !names.join(" ").toLowerCase().includes(wanted.trim().toLowerCase());
  }
}

/**
 * The arrow keys lead from a student's name into the row, and from cell to cell.
 * @param {HTMLTableCellElement} cell
 * @param {string} key
 * @returns {Element | null | undefined}
 */
function neighbourOf(cell, key) {
  if (key === "ArrowLeft") return cell.previousElementSibling;
  if (key === "ArrowRight") return cell.cellIndex === 0 ? cell.nextElementSibling?.nextElementSibling : cell.nextElementSibling;
  if (key !== "ArrowUp" && key !== "ArrowDown") return null;
  /** @type {Element | null} */
  let row = cell.parentElement;
  do row = (key === "ArrowUp" ? row?.previousElementSibling : row?.nextElementSibling) ?? null;
  while (row && !(row.matches(":not([hidden])") && row.children[cell.cellIndex]?.matches("[title]")));
  return row?.children[cell.cellIndex];
}

/** @param {HTMLTableElement} table */
function enlivenTable(table) {
  const card = /** @type {HTMLElement} */ (table.closest(".card"));
  const search = /** @type {HTMLInputElement} */ (card.querySelector("input"));
  search.hidden = false;
  search.addEventListener("input", () => showOnly(table, search.value));

  /** @param {Element | null | undefined} cell */
  function choose(cell) {
    const panel = card.querySelector(".chosen");
    if (!(cell instanceof HTMLTableCellElement) || !cell.title || !panel) return false;
    const student = cell.parentElement?.firstElementChild?.textContent;
    panel.textContent = `${student} on ${table.rows[0].cells[cell.cellIndex].textContent}: ${cell.title}`;
    cell.tabIndex = -1;
    cell.focus();
    return true;
  }

  /** @param {Event} event */
  const cellOf = (event) => /** @type {HTMLTableCellElement | null} */ (/** @type {Element} */ (event.target).closest("th, td"));
  table.addEventListener("click", (event) => {
    const cell = cellOf(event);
    if (cell?.querySelector("button")) sortBy(table, cell);
    else choose(cell);
  });
  table.addEventListener("keydown", (event) => {
    const cell = cellOf(event);
    if (cell && choose(neighbourOf(cell, event.key))) event.preventDefault();
  });
}

document.querySelectorAll("table.sortable").forEach((table) => enlivenTable(/** @type {HTMLTableElement} */ (table)));
