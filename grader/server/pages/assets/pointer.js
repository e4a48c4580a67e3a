// A live update must not turn one click into another. What the person points at or types in keeps its place on
// the screen. Where a button cannot, a click on the one that has taken its place is not carried out.
/* global toast, isBeingSent */
/* exported keepPointerSteady */
"use strict";

/** Makes a change to the page.
 * @type {(change: () => void) => void} */
const keepPointerSteady = (() => {
  /** A person needs about this many milliseconds to notice a change and hold a click back. */
  const reactionTime = 700;
  const pointer = { x: -1, y: -1, movedAt: 0 };
  let typedAt = 0;
  let clickedAt = -Infinity;
  let release = 0;
  /** The button that has come to lie where the pointer was on another.
   * @type {{button: Element, at: number, wasByOthers: boolean} | null} */
  let intruder = null;
  /** When each button last moved. A finger gives no sign of what it is about to touch.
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
    // A pointer that only rests on a list must not keep its new rows off the screen.
    const isActive = performance.now() - pointer.movedAt < 5000;
    const pointed = pointedAt(isActive ? "main :is(button, label, textarea, summary, a)" : "main button");
    const anchor = typedAt > pointer.movedAt ? focused || pointed : pointed || focused;
    const isOnScreen = anchor && topOf(anchor) >= 0 && topOf(anchor) < innerHeight;
    return isOnScreen && !belongsToOwnAction(anchor) ? anchor : null;
  };

  /** Scrolls the anchor back to `top`. Where the page ends too soon for that, it is padded for a while.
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
    // The keyboard's clicks have no detail, and go to the button that has the focus.
    if (!button || event.detail === 0 || !button.matches("form button:not([type]), button[form], dialog button")) return;
    const isSecondOfTwo = event.detail > 1;
    if (!isSecondOfTwo && !wasMeantForAnother(button, event)) {
      clickedAt = performance.now();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    // The second half of a slow double click needs no explanation either.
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
