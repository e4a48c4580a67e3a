// The menu counts the messages that came after the newest one that has been on the screen here.
"use strict";
{
  const markRead = () => {
    const list = document.getElementById("read");
    const newest = list?.querySelector("li")?.dataset.sent;
    if (newest) document.cookie = `${list?.dataset.cookie}=${newest}; Path=/; SameSite=Lax; Max-Age=2592000`;
  };
  document.addEventListener("refreshed", markRead);
  markRead();
}
