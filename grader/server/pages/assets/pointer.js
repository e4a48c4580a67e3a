// This script keeps a live update from redirecting a click. The element that the user points at or types in keeps its
// place on the screen. If a button cannot keep its place, a click on the button that replaced it is ignored.
/* global toast, isBeingSent */
/* exported keepPointerSteady */
"use strict";

/** Runs a change to the page, and keeps the element in use at its place.
 * @type {(change: () => void) => void} */
const keepPointerSteady = (() => {
  /** A person needs about this many milliseconds to notice a change and hold a click back. */
  const reactionTime = 700;
  const pointer = { x: -1, y: -1, movedAt: 0 };
  let typedAt = 0;
  let clickedAt = -Infinity;
  let release = 0;
  /** The button that has moved under the pointer in place of another button.
   * @type {{button: Element, at: number, wasByOthers: boolean} | null} */
  let intruder = null;
  /** The time at which each button last moved. A touch screen has no pointer that shows the target in advance.
   * @type {WeakMap<Element, number>} */
  const movedAt = new WeakMap();
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));

  /** @type {(selector: string) => Element | null} */
  const pointedAt = (selector) => document.elementFromPoint(pointer.x, pointer.y)?.closest(selector) || null;
  /** @type {(element: Element) => number} */
  const topOf = (element) => element.getBoundingClientRect().top;
  /** @type {(element: Element) => boolean} */
  const belongsToOwnAction = (element) => isBeingSent(element.closest("form"));

  const chooseAnchor = () => {
    const focused = document.querySelector("main :is(input, select, textarea, button):focus");
    // A pointer that merely rests on a list must not keep the list's new rows off the screen.
    const isActive = performance.now() - pointer.movedAt < 5000;
    const pointed = pointedAt(isActive ? "main :is(button, label, textarea, summary, a)" : "main button");
    const anchor = typedAt > pointer.movedAt ? focused || pointed : pointed || focused;
    const isOnScreen = anchor && topOf(anchor) >= 0 && topOf(anchor) < innerHeight;
    return isOnScreen && !belongsToOwnAction(anchor) ? anchor : null;
  };

  /** Scrolls the anchor back to `top`. If the page is too short for that, it is padded for a while.
   * @type {(anchor: Element | null, top: number) => void} */
  const holdInPlace = (anchor, top) => {
    clearTimeout(release);
    main.style.marginTop = document.body.style.minHeight = "";
    if (!anchor?.getClientRects().length || Math.abs(topOf(anchor) - top) < 1) return;
    const wanted = scrollY + topOf(anchor) - top;
    if (wanted < 0) main.style.marginTop = `${-wanted}px`;
    else document.body.style.minHeight = `${wanted + innerHeight}px`;
    scrollTo(scrollX, wanted);
    if (wanted < 0) release = setTimeout(() => makeChange(() => {}), 3000);
  };

  /** @type {(change: () => void) => void} */
  const makeChange = (change) => {
    const anchor = chooseAnchor();
    const top = anchor ? topOf(anchor) : 0;
    const pointed = pointedAt("button");
    const wasByOthers = pointed !== null && !belongsToOwnAction(pointed) && !pointed.closest("dialog");
    const tops = new Map([...main.querySelectorAll("button")].map((button) => [button, topOf(button)]));
    change();
    holdInPlace(anchor, top);
    const at = performance.now();
    for (const button of main.querySelectorAll("button")) {
      if (Math.abs(topOf(button) - (tops.get(button) ?? Infinity)) > 8) movedAt.set(button, at);
    }
    const button = pointedAt("button");
    if (pointed && button && button !== pointed) intruder = { button, at, wasByOthers };
  };

  /** @type {(button: Element, event: MouseEvent) => boolean} */
  const wasMeantForAnother = (button, event) => {
    const now = performance.now();
    const isTouch = event instanceof PointerEvent && event.pointerType === "touch";
    if (isTouch) return now - (movedAt.get(button) ?? -Infinity) < 2 * reactionTime;
    if (intruder?.button !== button) return false;
    return now - intruder.at < reactionTime || (intruder.wasByOthers && pointer.movedAt < intruder.at);
  };

  /** @param {MouseEvent} event */
  const guardClick = (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    // A click from the keyboard has a detail of 0. It goes to the focused button, so it needs no guard.
    if (!button || event.detail === 0 || !button.matches("form button:not([type]), button[form], dialog button")) return;
    const isSecondOfTwo = event.detail > 1;
    if (!isSecondOfTwo && !wasMeantForAnother(button, event)) {
      clickedAt = performance.now();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    // The second click of a double click, even a slow one, is dropped without a message.
    if (isSecondOfTwo || performance.now() - clickedAt < reactionTime) return;
    if (intruder) intruder.wasByOthers = false;
    toast({ text: "The page had just changed there, so that click did nothing.", tone: "warning" });
  };

  /** @param {PointerEvent} event */
  const trackPointer = ({ clientX, clientY, pointerType }) => {
    const [x, y] = pointerType === "touch" ? [-1, -1] : [clientX, clientY];
    if (Math.hypot(x - pointer.x, y - pointer.y) > 2) Object.assign(pointer, { x, y, movedAt: performance.now() });
  };

  document.addEventListener("click", guardClick, true);
  document.addEventListener("pointermove", trackPointer);
  document.addEventListener("pointerdown", trackPointer);
  document.documentElement.addEventListener("pointerleave", () => Object.assign(pointer, { x: -1, y: -1 }));
  document.addEventListener("keydown", () => (typedAt = performance.now()));
  return makeChange;
})();
