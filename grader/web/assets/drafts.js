// Keeps the editor's text, its language and the own input. The server has them for the account. The tab has a copy
// too, which survives a lost connection and is not overwritten by a teammate, until the account logs out.
/* global ask, checksBeforeSending, workbench */
"use strict";
{
  /** @typedef {{source: string, language?: string, input?: string, problem?: string}} SavedDraft */
  const { form, field, part, editor } = workbench;
  const { draft: serversDraft = "", opened = "" } = part("#editing").dataset;
  const page = form.dataset.page || "";
  const account = `${document.body.dataset.account} `;
  const tabKey = `${account}draft ${page}`;
  const savedKey = `${account}saved ${page}`;
  const names = page ? ["language", "input"] : ["language", "input", "problem"];
  let pause = 0;

  const currentDraft = () => {
    const fields = Object.fromEntries(names.map((name) => [name, field(name).value]));
    return JSON.stringify({ source: editor.getValue(), ...fields });
  };

  /** @param {SavedDraft} draft */
  const load = (draft) => {
    for (const name of names) {
      const value = Reflect.get(draft, name);
      const choices = [...field(name).querySelectorAll("option")].map((option) => option.value);
      if (value !== undefined && (name === "input" || choices.includes(value))) field(name).value = value;
    }
    if (draft.input) part(".own-input").toggleAttribute("open", true);
    editor.setValue(draft.source);
  };

  /** @type {(key: string, draft: string) => void} */
  const keepInTab = (key, draft) => {
    try {
      sessionStorage.setItem(key, draft);
    } catch {
      // The tab's storage is full, and an older copy there must not hide the server's.
      sessionStorage.removeItem(key);
    }
  };

  /** @type {string} */
  let saved;
  /** Requests go one at a time, so that an older draft cannot overtake a newer one. */
  let saving = Promise.resolve();

  const sendDraft = async () => {
    const draft = currentDraft();
    if (draft === saved || document.body.classList.contains("logged-out")) return;
    const body = new FormData();
    for (const [name, value] of Object.entries({ csrf: field("csrf").value, page, draft })) body.set(name, value);
    // Browsers let only a small request outlive its page.
    const request = { method: "POST", body, keepalive: draft.length < 15000 };
    const noteSaved = (/** @type {Response} */ response) => response.ok && keepInTab(savedKey, (saved = draft));
    await fetch("/editor/draft", request).then(noteSaved, () => {});
  };

  const save = () => {
    clearTimeout(pause);
    pause = 0;
    return (saving = saving.then(sendDraft));
  };

  const offerOpenedSubmission = async () => {
    history.replaceState(null, "", location.pathname);
    /** @type {SavedDraft & {id: number}} */
    const submission = JSON.parse(opened);
    const isSafe = ["", submission.source.replace(/\r\n/g, "\n").trim()].includes(editor.getValue().trim());
    const effects = ["It takes the place of your draft. Ctrl+Z in the editor brings the draft back."];
    if (isSafe || (await ask({ title: `Open submission ${submission.id}?`, button: "Open it", effects })))
      load(submission);
  };

  const tabsDraft = sessionStorage.getItem(tabKey);
  const isUntouched = tabsDraft === null;
  if (tabsDraft || serversDraft) load(JSON.parse(tabsDraft || serversDraft));
  editor.clearHistory();
  const isOvertaken = !isUntouched && ![tabsDraft, sessionStorage.getItem(savedKey), ""].includes(serversDraft);
  // Merely opening a page must not replace what a teammate has saved since.
  saved = isUntouched || isOvertaken ? currentDraft() : serversDraft;
  if (!isOvertaken) keepInTab(savedKey, serversDraft);
  part("#other-draft").hidden = !isOvertaken;
  part("#other-draft button").addEventListener("click", () => {
    part("#other-draft").hidden = true;
    load(JSON.parse(serversDraft));
  });

  form.addEventListener("input", () => {
    keepInTab(tabKey, currentDraft());
    pause = pause || setTimeout(save, 1000);
  });
  document.addEventListener("visibilitychange", sendDraft);
  // The server greets every few seconds, which is the time to try again after a failure.
  document.addEventListener("server-time", save);
  checksBeforeSending.push(async (sent) => {
    if (sent.getAttribute("action") === "/logout") await save();
    return true;
  });
  if (opened) offerOpenedSubmission();
}
