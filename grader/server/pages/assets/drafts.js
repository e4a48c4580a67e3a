// This script saves the editor's text, language and custom input as a draft. The server stores the draft for the
// account. The tab keeps a copy until logout, which survives a lost connection and which no teammate can overwrite.
/* global ask, checksBeforeSending, editorForm, urlOf */
"use strict";
{
  /** @typedef {{source: string, language?: string, input?: string, problem?: string}} SavedDraft */
  const { form, field, part, editor } = editorForm;
  const { draft: serversDraft = "", stamp = "", aside = "", opened = "" } = part("#editing").dataset;
  const page = form.dataset.page || "";
  const tabKey = `${document.body.dataset.account} draft ${page}`;
  const names = page ? ["language", "input"] : ["language", "input", "problem"];
  /** The tab's copy of the draft. `base` is the stamp of the server's draft that the copy last matched.
   * @type {{draft: string, base: string} | null} */
  const tabsCopy = JSON.parse(sessionStorage.getItem(tabKey) || "null");
  const writer = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const firstBase = tabsCopy?.base ?? stamp;
  let revision = 0;
  let pause = 0;
  let otherDraft = "";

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

  /** @param {string} draft */
  const offer = (draft) => {
    const source = draft && JSON.parse(draft).source;
    if (!source.trim() || source === editor.getValue()) return;
    otherDraft = draft;
    part("#other-draft").hidden = false;
  };

  const keepInTab = () => {
    const base = revision > 0 ? `${writer}.${revision}` : firstBase;
    try {
      sessionStorage.setItem(tabKey, JSON.stringify({ draft: currentDraft(), base }));
    } catch {
      // The tab's storage is full. An outdated copy there must not hide the server's draft.
      sessionStorage.removeItem(tabKey);
    }
  };

  /** @type {(fields: Record<string, string>) => FormData} */
  const requestWith = (fields) => {
    const body = new FormData();
    const all = { csrf: field("csrf").value, page, ...fields };
    for (const [name, value] of Object.entries(all)) body.set(name, value);
    return body;
  };

  /** The draft that the server is known to have, and whether the last attempt to save failed. */
  const server = { draft: serversDraft, hasFailed: false };
  const isUnsaved = () => currentDraft() !== server.draft && !document.body.classList.contains("logged-out");

  const nextRevision = () => {
    const fields = { writer, revision: String(++revision), base: firstBase, draft: currentDraft() };
    keepInTab();
    return requestWith(fields);
  };

  const save = async () => {
    clearTimeout(pause);
    pause = 0;
    if (!isUnsaved()) return;
    const draft = currentDraft();
    const response = await fetch(urlOf("/editor/draft"), { method: "POST", body: nextRevision() }).catch(() => null);
    Object.assign(server, response?.ok ? { draft, hasFailed: false } : { hasFailed: true });
    if (response?.ok) offer((await response.json()).set_aside);
  };

  /** Sends the draft as a beacon, and returns whether it is safe. Browsers refuse a large beacon. */
  const saveOnLeaving = () =>
    !isUnsaved() || (navigator.sendBeacon(urlOf("/editor/draft"), nextRevision()) && !server.hasFailed);

  const discardOther = () => {
    part("#other-draft").hidden = true;
    fetch(urlOf("/editor/draft"), { method: "POST", body: requestWith({ discard: "yes" }) }).catch(() => {});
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

  if (tabsCopy || serversDraft) load(JSON.parse(tabsCopy?.draft ?? serversDraft));
  editor.clearHistory();
  offer(aside);
  const [[baseWriter, baseRevision], [lastWriter, lastRevision]] = [firstBase.split("."), stamp.split(".")];
  if (baseWriter !== lastWriter || Number(baseRevision) < Number(lastRevision)) offer(serversDraft);
  // Merely opening a page must not replace what a teammate has saved since.
  if (!tabsCopy || !part("#other-draft").hidden) server.draft = currentDraft();

  part("#open-other").addEventListener("click", () => {
    part("#other-draft").hidden = true;
    load(JSON.parse(otherDraft));
  });
  part("#discard-other").addEventListener("click", discardOther);
  form.addEventListener("input", () => {
    keepInTab();
    pause = pause || setTimeout(save, 1000);
  });
  // The server's heartbeat arrives every few seconds, and is the cue to retry a failed save.
  document.addEventListener("server-time", save);
  // A phone may close a hidden tab with no further event.
  document.addEventListener("visibilitychange", saveOnLeaving);
  window.addEventListener("beforeunload", (event) => saveOnLeaving() || event.preventDefault());
  checksBeforeSending.push(async (sent) => {
    if (sent.getAttribute("action") === urlOf("/logout")) await save();
    return true;
  });
  if (opened) offerOpenedSubmission();
}
