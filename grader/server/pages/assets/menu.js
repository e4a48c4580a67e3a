// This script marks messages as read for the menu's count, and on a phone scrolls the menu to the current page.
"use strict";
{
  // The server counts a message as unread if it is newer than the time in this cookie.
  const markRead = () => {
    const list = document.getElementById("read");
    const newest = list?.querySelector("li")?.dataset.sent;
    if (newest) document.cookie = `${list?.dataset.cookie}=${newest}; Path=/; SameSite=Lax; Max-Age=2592000`;
  };
  document.addEventListener("refreshed", markRead);
  markRead();

  for (const link of document.querySelectorAll("nav > [aria-current]"))
    link.parentElement?.scrollBy(link.getBoundingClientRect().right - innerWidth * 0.75, 0);
}
