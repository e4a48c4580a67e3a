// Keeps the menu's count of unread messages, and on a phone scrolls the menu to the current page.
"use strict";
{
  // The count is of the messages that came after the newest one that has been on the screen here.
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
