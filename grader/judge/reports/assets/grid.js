// This script lets a grid's cells be chosen by pointer or keyboard, and can hide the tests that all
// submissions pass.
"use strict";

/** @param {Element} grid */
function enlivenGrid(grid) {
  const table = /** @type {HTMLTableElement} */ (grid.querySelector("table"));
  const panel = /** @type {HTMLElement} */ (grid.querySelector(".chosen"));
  const filter = /** @type {HTMLInputElement} */ (grid.querySelector("input"));
  const [groups, tests, ...rows] = Array.from(table.rows, (row) => Array.from(row.cells));
  const allColumns = Array.from(tests.keys()).slice(1);
  const failedColumns = allColumns.filter((column) => rows.some((row) => !row[column].matches(".AC, .unrun")));
  let columns = allColumns;
  let current = rows[0][1];

  /**
   * Makes this cell the only one that the Tab key stops at.
   * @param {HTMLTableCellElement} cell
   */
  function makeCurrent(cell) {
    current.removeAttribute("tabindex");
    current.removeAttribute("aria-selected");
    current = cell;
    cell.tabIndex = 0;
  }

  /** @param {HTMLTableCellElement} cell */
  function rowOf(cell) {
    return /** @type {HTMLTableRowElement} */ (cell.parentElement).sectionRowIndex;
  }

  /** @param {HTMLTableCellElement} cell */
  function choose(cell) {
    makeCurrent(cell);
    cell.setAttribute("aria-selected", "true");
    const heading = document.createElement("b");
    heading.textContent = `${rows[rowOf(cell)][0].title} on ${tests[cell.cellIndex].title}\n`;
    panel.replaceChildren(heading, cell.title);
    cell.focus();
  }

  /** @param {KeyboardEvent} event */
  function move(event) {
    /** @type {Record<string, [number, number]>} */
    const steps = {
      ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Enter: [0, 0],
      PageUp: [0, -20], PageDown: [0, 20], Home: [0, -Infinity], End: [0, Infinity],
    };
    const step = steps[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    /** @type {<T>(list: T[], index: number) => T} */
    const nearest = (list, index) => list[Math.max(0, Math.min(list.length - 1, index))];
    const column = nearest(columns, columns.indexOf(current.cellIndex) + step[1]);
    choose(nearest(rows, rowOf(current) + step[0])[column]);
  }

  const groupSizes = groups.map((group) => group.colSpan);
  function applyFilter() {
    columns = filter.checked ? failedColumns : allColumns;
    const shown = new Set([0, ...columns]);
    for (const row of [tests, ...rows]) row.forEach((cell, column) => (cell.hidden = !shown.has(column)));
    let start = 0;
    groups.forEach((group, index) => {
      const members = tests.slice(start, (start += groupSizes[index])).filter((test) => !test.hidden);
      members.forEach((test, place) => test.classList.toggle("first", place === 0));
      group.hidden = members.length === 0;
      group.colSpan = Math.max(1, members.length);
    });
    if (current.hidden) makeCurrent(rows[0][columns[0]]);
  }

  makeCurrent(current);
  panel.hidden = false;
  /** @type {HTMLElement} */ (filter.parentElement).hidden = [0, allColumns.length].includes(failedColumns.length);
  filter.addEventListener("change", applyFilter);
  table.addEventListener("keydown", move);
  table.tBodies[0].addEventListener("click", ({ target }) => {
    if (target instanceof HTMLTableCellElement && target.cellIndex > 0) choose(target);
  });
}

document.querySelectorAll(".grid").forEach(enlivenGrid);
