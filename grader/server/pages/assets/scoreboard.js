// This script puts changed rows into the scoreboard, and moves each row to its rank. The rows come from the server's
// event "board", or from the reveal's event "rows".
"use strict";
{
  // Names are sorted as the server sorts them, whatever the browser's language.
  const names = new Intl.Collator("en", { numeric: true });
  const mayMove = matchMedia("(prefers-reduced-motion: no-preference)");

  /** @type {(left: number[], right: number[]) => number} */
  const compareKeys = (left, right) => left.map((number, index) => number - right[index]).find(Boolean) || 0;

  const markOwnRow = () => {
    const team = CSS.escape(document.body.dataset.team || "");
    if (team) document.querySelector(`.board tr[data-team="${team}"]`)?.classList.add("own");
  };

  /** @param {HTMLTableSectionElement} body */
  const rank = (body) => {
    const entries = [...body.rows].map((row) => ({
      row,
      key: (row.dataset.key || "").split(" ").map(Number),
      name: row.querySelector("bdi")?.textContent || "",
      top: row.offsetTop,
    }));
    entries.sort((left, right) => compareKeys(left.key, right.key) || names.compare(left.name, right.name));
    let place = 0;
    for (const [index, { row, key }] of entries.entries()) {
      if (index === 0 || compareKeys(entries[index - 1].key, key) !== 0) place = index + 1;
      if (row.cells[0].textContent !== String(place)) row.cells[0].textContent = String(place);
      if (body.rows[index] !== row) body.insertBefore(row, body.rows[index]);
    }
    if (!mayMove.matches) return;
    const start = body.getBoundingClientRect().top - body.offsetTop;
    const isOnScreen = (/** @type {number} */ top) => start + top > -100 && start + top < innerHeight;
    const moves = entries.map(({ row, top }) => ({ row, from: top, to: row.offsetTop }));
    for (const { row, from, to } of moves) {
      if (from === to || !(isOnScreen(from) || isOnScreen(to))) continue;
      const transform = [`translateY(${from - to}px)`, "none"];
      row.animate({ transform }, { duration: 700, easing: "ease-in-out" });
    }
  };

  /** @param {string[]} rows The server's markup. */
  const replaceRows = (rows) => {
    const body = /** @type {HTMLTableSectionElement} */ (document.querySelector(".board tbody"));
    const present = new Map([...body.rows].map((row) => [row.dataset.team, row]));
    const parsed = document.createElement("template");
    parsed.innerHTML = rows.join("");
    for (const fresh of parsed.content.querySelectorAll("tr")) {
      // A page that shows one group lacks the others' rows.
      const row = present.get(fresh.dataset.team);
      row?.setAttribute("data-key", fresh.dataset.key || "");
      row?.replaceChildren(...fresh.children);
    }
    rank(body);
  };

  let newest = 0;
  let isReloading = false;

  const catchUp = () => {
    if (isReloading || newest <= Number(document.getElementById("board")?.dataset.version)) return;
    isReloading = true;
    // The delay is random, because a whole room reloads at once.
    setTimeout(() => {
      isReloading = false;
      document.dispatchEvent(new CustomEvent("refresh", { detail: "all" }));
    }, Math.random() * 1000);
  };

  document.addEventListener("board", (event) => {
    const { from, to, rows, foot } = /** @type {CustomEvent} */ (event).detail;
    const board = /** @type {HTMLElement} */ (document.getElementById("board"));
    // The reveal's rows follow its steps, so that page is refreshed and the server computes the steps again.
    if (!board.dataset.version) return void document.dispatchEvent(new CustomEvent("refresh", { detail: "live" }));
    const version = Number(board.dataset.version);
    newest = Math.max(newest, to);
    if (!rows || from > version) return catchUp();
    if (to <= version) return;
    replaceRows(rows);
    const summary = board.querySelector("tfoot");
    if (summary) summary.outerHTML = foot;
    board.dataset.version = to;
  });
  document.addEventListener("rows", (event) => replaceRows(/** @type {CustomEvent} */ (event).detail));
  document.addEventListener("refreshed", () => {
    markOwnRow();
    if (newest > 0) catchUp();
  });
  markOwnRow();
}
