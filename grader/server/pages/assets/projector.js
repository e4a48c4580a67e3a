// This script scrolls through a scoreboard that is longer than the screen, and stays longest at the top.
"use strict";
{
  const turn = () => {
    const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
    scrollTo({ top: isAtEnd ? 0 : scrollY + innerHeight * 0.75, behavior: "smooth" });
    setTimeout(turn, isAtEnd ? 20000 : 8000);
  };
  setTimeout(turn, 20000);
}
