// This script fetches the page again every few seconds, for a page that changes with the time and not with an event.
"use strict";
setInterval(() => {
  const isWanted = !document.hidden && document.querySelector("[data-polls]");
  if (isWanted) document.dispatchEvent(new CustomEvent("refresh", { detail: "live" }));
}, 2000);
