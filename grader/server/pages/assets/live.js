// This script keeps the page current, and shows a banner when it cannot. When the server reports a change, the script
// fetches the page again and morphs it. Other scripts talk to this script through events on the document: "refresh",
// "board", "server-time" and "refreshed". The detail of "refreshed" is the performance.now() at which the page was
// requested.
/* global currentPath, isEdited, keepPointerSteady, morph, setTrouble, toast, urlOf */
"use strict";
{
  /** The server sends a heartbeat every ten seconds, so a silence of this many milliseconds means a dead connection. */
  const longestSilence = 25000;
  const account = document.body.dataset.account || "";
  let since = document.body.dataset.began || "0";
  /** @type {EventSource | null} */
  let stream = null;
  let failures = 0;
  let timer = 0;
  let isFetching = false;
  let askedAt = 0;
  /** @type {"" | "live" | "all"} */
  let wanted = "";

  /** @type {(name: string, detail?: unknown) => void} */
  const announce = (name, detail) => void document.dispatchEvent(new CustomEvent(name, { detail }));

  /** Returns whether a form that leads to another page is being sent. Such a form outdates this page on purpose, so
   * no update or warning is needed. */
  const mayBeLeaving = () => document.querySelector("form[aria-busy]:not([data-stay])") !== null;

  const disconnect = () => {
    clearTimeout(timer);
    stream?.close();
    stream = null;
  };

  /** @param {boolean} isReplaced Whether another account has logged in on this browser. */
  const endSession = (isReplaced) => {
    disconnect();
    timer = setTimeout(connect, 5000);
    if (mayBeLeaving()) return;
    if (isReplaced) return location.reload();
    document.body.classList.add("logged-out");
    const href = urlOf("/login?") + new URLSearchParams({ next: currentPath() });
    setTrouble("session", {
      text: "You are logged out, so this page gets no verdicts or messages. What you typed is kept.",
      link: { text: "Log in again", href },
    });
  };

  /** Returns whether the new page needs a full reload. Neither the scripts nor the elements that they own can be
   * morphed.
   * @type {(page: Document) => boolean} */
  const needsLoading = (page) => {
    /** @type {(one: Document) => (string | null)[]} */
    const scriptsOf = (one) => [...one.scripts].map((script) => script.getAttribute("src"));
    const isPresent = (/** @type {Element} */ part) =>
      document.getElementById(part.getAttribute("id") || "")?.getAttribute("data-edition") ===
      part.getAttribute("data-edition");
    return (
      ![...page.querySelectorAll("[data-keep]")].every(isPresent) ||
      !scriptsOf(page).every((script) => scriptsOf(document).includes(script))
    );
  };

  /** Moves the keyboard's focus from a button that was removed to its successor in the same row.
   * @type {(row: string | null | undefined, tag: string) => void} */
  const focusSuccessor = (row, tag) => {
    const part = document.getElementById(row || "");
    const successor = part?.querySelector(tag) || part;
    if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  };

  /** @type {(page: Document, isWhole: boolean) => void} */
  const adopt = (page, isWhole) => {
    const isOutdated = needsLoading(page);
    const main = /** @type {HTMLElement} */ (document.querySelector("main"));
    if (isOutdated && !isEdited(main)) return location.reload();
    const link = { text: "Load it again", href: location.pathname + location.search };
    const text = page.getElementById("statement") ? "The problem has changed." : "This page is out of date.";
    setTrouble("outdated", isOutdated ? { text, link } : null);
    since = page.body.dataset.began || since;
    const board = page.getElementById("board")?.cloneNode(true);
    const focused = document.activeElement;
    const row = focused?.closest("tr[id]")?.getAttribute("id");
    keepPointerSteady(() => {
      for (const part of ["header", "main"]) {
        const [old, fresh] = [document.querySelector(part), page.querySelector(part)];
        if (old && fresh) morph(old, fresh);
      }
    });
    if (isWhole && board) document.getElementById("board")?.replaceWith(board);
    if (focused && !focused.isConnected) focusSuccessor(row, focused.localName);
    announce("refreshed", askedAt);
  };

  /** @type {(response: Response, isWhole: boolean) => Promise<void>} */
  const handleResponse = async (response, isWhole) => {
    if (response.status >= 500) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (mayBeLeaving()) return;
    const theirs = page.body.dataset.account || "";
    if (account && theirs !== account) return endSession(theirs !== "");
    if (theirs !== account || response.redirected) return location.reload();
    const reason = page.querySelector(".message")?.textContent;
    setTrouble("gone", response.ok ? null : { text: `This page is out of date. ${reason}` });
    if (response.ok) adopt(page, isWhole);
  };

  const fetchWanted = async () => {
    while (wanted) {
      const asked = wanted;
      wanted = "";
      askedAt = performance.now();
      await handleResponse(await fetch(location.href, { headers: { "X-Refresh": asked } }), asked === "all");
    }
  };

  /** @param {"live" | "all"} extent With "all", the scoreboard is fetched too. */
  const refresh = (extent) => {
    if (!document.body.hasAttribute("data-live") || mayBeLeaving()) return;
    if (wanted !== "all") wanted = extent;
    if (isFetching) return;
    isFetching = true;
    fetchWanted().catch(retry).finally(() => (isFetching = false));
  };

  /** @param {number} time After this many milliseconds without a heartbeat, the connection counts as lost. */
  const expectHeartbeat = (time) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      ++failures;
      retry();
    }, time);
  };

  /** @param {MessageEvent} event */
  const handleHeartbeat = (event) => {
    expectHeartbeat(longestSilence);
    if (failures > 1) toast({ text: "Connected again.", tone: "good" });
    // After a new login, the forms need the new session's token.
    if (failures > 0 || document.body.classList.contains("logged-out")) refresh("live");
    failures = 0;
    document.body.classList.remove("logged-out");
    setTrouble("session", null);
    setTrouble("connection", null);
    announce("server-time", Number(event.data));
  };

  // A browser opens only six connections to a server, so a hidden tab gives up its stream.
  const connect = () => {
    if (stream || document.hidden || !document.body.hasAttribute("data-live")) return;
    const { view = "", version = "" } = document.getElementById("board")?.dataset || {};
    const bare = document.body.classList.contains("bare") ? "1" : "";
    stream = new EventSource(urlOf("/events?") + new URLSearchParams({ since, board: view, version, bare, account }));
    expectHeartbeat(10000);
    stream.addEventListener("hello", handleHeartbeat);
    stream.addEventListener("session", (event) => endSession(event.data === "replaced"));
    stream.addEventListener("changed", (event) => {
      const news = JSON.parse(event.data);
      if (news.text) toast(news);
      refresh("live");
    });
    stream.addEventListener("board", (event) => announce("board", JSON.parse(event.data)));
    stream.addEventListener("error", retry);
  };

  const retry = () => {
    disconnect();
    const text = "The server does not answer, so this page may be out of date. Trying again…";
    if (++failures > 1) setTrouble("connection", { text });
    // The delay is random, because a whole room reconnects at once.
    timer = setTimeout(connect, Math.min(failures, 4) * 1000 * (0.5 + Math.random()));
  };

  document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
  window.addEventListener("pagehide", disconnect);
  window.addEventListener("pageshow", connect);
  // After a change of network, the stream may be dead without having reported an error.
  for (const name of ["offline", "online"]) window.addEventListener(name, retry);
  document.addEventListener("refresh", (event) => refresh(/** @type {CustomEvent} */ (event).detail));
}
