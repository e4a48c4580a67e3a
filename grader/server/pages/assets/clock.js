// This script counts down by the server's clock, even if the browser's clock is wrong.
"use strict";
{
  let offset = Number(document.body.dataset.began) - Date.now();
  let timer = 0;

  /** @type {(number: number) => string} */
  const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, "0");

  const tick = () => {
    clearTimeout(timer);
    for (const digits of document.querySelectorAll("[data-until]")) {
      const left = Math.max(0, Number(digits.getAttribute("data-until")) - Date.now() - offset);
      const seconds = Math.ceil(left / 1000);
      digits.textContent = `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
      clearTimeout(timer);
      timer = setTimeout(tick, left % 1000 || 1000);
    }
  };

  document.addEventListener("server-time", (event) => {
    offset = /** @type {CustomEvent} */ (event).detail - Date.now();
    tick();
  });
  document.addEventListener("refreshed", tick);
  tick();
}
