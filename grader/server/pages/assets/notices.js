// This script has the three ways to notify the user: a toast that disappears, a banner that stays while something is
// wrong, and a dialog that asks a question.
/* global keepPointerSteady */
/* exported toast, setTrouble, hasTrouble, ask */
"use strict";

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
const makeElement = (tag, className, ...children) => {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
};

/** @param {{text: string, link?: string, tone?: string}} news */
const toast = ({ text, link, tone }) => {
  const box = makeElement("a", tone || "note", text);
  // A toast lets clicks through until it gets its link, so a click that was aimed at the page still lands there.
  if (link && link !== location.pathname) setTimeout(() => box.setAttribute("href", link), 1000);
  const toasts = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  toasts.append(box);
  if (toasts.children.length > 3) toasts.firstElementChild?.remove();
  setTimeout(() => box.remove(), link || tone === "error" ? 10000 : 4000);
};

/** @typedef {{text: string, link?: {text: string, href: string}}} Trouble */
/** The page's current problems, by kind. The banner shows the first.
 * @type {Record<"session" | "connection" | "gone" | "outdated", Trouble | null>} */
const troubles = { session: null, connection: null, gone: null, outdated: null };

/** @type {(kind: keyof typeof troubles, trouble: Trouble | null) => void} */
const setTrouble = (kind, trouble) => {
  if (troubles[kind]?.text === trouble?.text) return;
  troubles[kind] = trouble;
  const first = Object.values(troubles).find(Boolean);
  const banner = /** @type {HTMLElement} */ (document.getElementById("trouble"));
  banner.replaceChildren(...(first ? [first.text + " "] : []));
  if (first?.link) banner.append(Object.assign(document.createElement("a"), first.link));
  document.dispatchEvent(new CustomEvent("trouble"));
};

const hasTrouble = () => Object.values(troubles).some(Boolean);

/** @typedef {{title: string, button: string, effects?: string[]}} Question */
/** Shows a dialog, and returns whether the user confirmed.
 * @type {(question: Question) => Promise<boolean>} */
const ask = ({ title, button, effects = [] }) => {
  const yes = makeElement("button", "primary", button);
  const no = makeElement("button", "", "Cancel");
  const list = makeElement("ul", "effects", ...effects.map((effect) => makeElement("li", "", effect)));
  const dialog = /** @type {HTMLDialogElement} */ (
    makeElement("dialog", "card", makeElement("h2", "", title), list, makeElement("div", "actions", yes, no))
  );
  dialog.setAttribute("aria-label", title);
  // Cancel has the focus, so that a second press of Enter cannot confirm an unread question.
  no.autofocus = true;
  yes.addEventListener("click", () => dialog.close("yes"));
  no.addEventListener("click", () => dialog.close());
  document.body.append(dialog);
  keepPointerSteady(() => dialog.showModal());
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
};
