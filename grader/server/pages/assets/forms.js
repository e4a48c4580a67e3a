// This script sends each form without leaving the page, so that a refusal loses nothing that was typed. A form that was
// accepted and stays on the page receives the event "sent".
//
// Two hidden fields tie a form to what the user saw. The server carries out a form once for each "nonce", and refuses
// the form if its subject has changed since "seen".
/* global ask, isEdited, makeElement, toast, urlOf */
/* exported isBeingSent */
"use strict";

/** Each check runs before a form is sent, and returns whether the form may be sent.
 * @type {((form: HTMLFormElement, button: HTMLElement | null) => Promise<boolean>)[]} */
const checksBeforeSending = [];

/** The button with which each form was last accepted. Pressing it again does nothing for a moment, unless the form
 * is edited.
 * @type {WeakMap<Element, {button: HTMLElement | null, at: number}>} */
const lastSent = new WeakMap();

/** Returns whether the form is being sent, or was accepted only a moment ago.
 * @type {(form: Element | null) => boolean} */
const isBeingSent = (form) =>
  form !== null &&
  (form.hasAttribute("aria-busy") || performance.now() - (lastSent.get(form)?.at ?? -Infinity) < 1500);

{
  /** A form keeps its nonce until it is accepted, so that a retry after a lost response counts once.
   * @type {WeakMap<HTMLFormElement, string>} */
  const nonces = new WeakMap();
  /** Live updates advance "seen", but a user who is typing may not notice them, so an edited form keeps its earlier
   * value.
   * @type {Map<HTMLFormElement, string>} */
  const seenAtFirstEdit = new Map();
  /** @type {WeakSet<HTMLFormElement>} */
  const editedSinceSending = new WeakSet();

  /** @type {(form: HTMLFormElement, text: string, tone: string) => HTMLElement} */
  const showMessage = (form, text, tone) => {
    form.querySelector(".refusal")?.remove();
    const line = makeElement("p", `callout refusal ${tone}`, text);
    line.setAttribute("role", "alert");
    line.setAttribute("data-added", "");
    form.append(line);
    return line;
  };

  /** Shows why a form was refused. If the page was stale, the message survives the update that follows.
   * @type {(form: HTMLFormElement, text: string, isStale?: boolean) => void} */
  const showRefusal = (form, text, isStale) => {
    document.getElementById("notice")?.replaceChildren();
    const hasRoom = form.isConnected && !form.closest("td, header") && (!isStale || isEdited(form));
    if (hasRoom) showMessage(form, text, isStale ? "error stale" : "error").scrollIntoView({ block: "nearest" });
    else toast({ text, tone: "error" });
  };

  /** @type {(form: HTMLFormElement, button: HTMLElement | null) => FormData} */
  const fieldsOf = (form, button) => {
    const fields = new FormData(form);
    if (button instanceof HTMLButtonElement && button.name) fields.append(button.name, button.value);
    if (!nonces.has(form)) nonces.set(form, crypto.getRandomValues(new Uint32Array(3)).join("-"));
    fields.set("nonce", nonces.get(form) || "");
    if (fields.has("seen") && seenAtFirstEdit.has(form)) fields.set("seen", seenAtFirstEdit.get(form) || "");
    return fields;
  };

  /** Checks that the chosen files can be read. A browser refuses to read a file that has changed since it was
   * chosen.
   * @type {(form: HTMLFormElement) => Promise<boolean>} */
  const checkFiles = async (form) => {
    for (const input of form.querySelectorAll("input")) {
      for (const file of input.files || []) {
        if (await file.slice(0, 1).arrayBuffer().then(Boolean, () => false)) continue;
        showRefusal(form, `${file.name} has changed since you chose it, so nothing was sent. Choose it again.`);
        input.value = "";
        input.dispatchEvent(new Event("change", { bubbles: true }));
        return false;
      }
    }
    return true;
  };

  /** @typedef {{status: number, error?: string, seen?: string, location: string, notice: string,
   *   question?: Question & {token: string}}} FormAnswer */
  /** Posts the form. Returns null if the server asked for confirmation and the user declined.
   * @type {(form: HTMLFormElement, button: HTMLElement | null, fields: FormData) => Promise<FormAnswer | null>} */
  const post = async (form, button, fields) => {
    const target = button?.getAttribute("formaction") || form.getAttribute("action") || "";
    const headers = { Accept: "application/json", "X-Stay": form.hasAttribute("data-stay") ? "yes" : "" };
    const response = await fetch(target, { method: "POST", body: fields, headers });
    const isOurs = response.headers.get("Content-Type") === "application/json";
    // A proxy's error page is not fit to show as a message.
    if (!isOurs && response.status > 500) throw new Error(response.statusText);
    const answer = isOurs ? await response.json() : { error: await response.text() };
    if (!answer.question) return { ...answer, status: response.status };
    fields.set("confirmed", answer.question.token);
    return (await ask(answer.question)) ? post(form, button, fields) : null;
  };

  /** Forms with the same action have the same subject, so a change made through one form must not make the others
   * stale.
   * @type {(form: HTMLFormElement, seen?: string) => void} */
  const updateSiblings = (form, seen) => {
    for (const other of document.forms) {
      if (other.getAttribute("action") !== form.getAttribute("action")) continue;
      other.querySelector(".refusal")?.remove();
      if (seen && seenAtFirstEdit.has(other)) seenAtFirstEdit.set(other, seen);
    }
  };

  /** @type {(form: HTMLFormElement, button: HTMLElement | null, answer: FormAnswer) => void} */
  const finish = (form, button, answer) => {
    nonces.delete(form);
    updateSiblings(form, answer.seen);
    if (answer.notice) toast({ text: answer.notice });
    // The user may have started the next message while a slow response was on its way.
    const isEditedAgain = editedSinceSending.has(form);
    if (!isEditedAgain) lastSent.set(form, { button, at: performance.now() });
    if (!isEditedAgain && form.hasAttribute("data-reset")) {
      form.reset();
      for (const details of form.querySelectorAll("details"))
        details.toggleAttribute("open", details.hasAttribute("data-open"));
    }
    form.dispatchEvent(new CustomEvent("sent", { bubbles: true, detail: { button, isEditedAgain } }));
  };

  /** @type {(form: HTMLFormElement, button: HTMLElement | null) => Promise<boolean>} */
  const askWhereMarked = async (form, button) => {
    const title = button?.dataset.confirm;
    const isOvertaken = form.querySelector(".refusal.overtaken") !== null;
    if (!button || !(title || isOvertaken)) return true;
    const effects = isOvertaken ? [form.dataset.changed || ""] : [];
    return ask({ title: title || "Send it all the same?", button: button.innerText, effects });
  };

  /** Runs the checks, sends the form, and returns whether the browser is leaving the page.
   * @type {(form: HTMLFormElement, button: HTMLElement | null) => Promise<boolean>} */
  const send = async (form, button) => {
    const fields = fieldsOf(form, button);
    editedSinceSending.delete(form);
    for (const check of [askWhereMarked, checkFiles, ...checksBeforeSending]) {
      if (!(await check(form, button))) return false;
    }
    form.querySelector(".refusal")?.remove();
    const answer = await post(form, button, fields);
    if (!answer) return false;
    if (answer.error === undefined) {
      if (form.getAttribute("action") === urlOf("/logout")) sessionStorage.clear();
      if (!form.hasAttribute("data-stay")) {
        location.assign(answer.location);
        return true;
      }
      finish(form, button, answer);
    } else {
      if (answer.status === 409 && answer.seen) seenAtFirstEdit.set(form, answer.seen);
      showRefusal(form, answer.error, answer.status === 409);
    }
    return false;
  };

  /** For each busy form, the button that was pressed and a promise for the end of the request.
   * @type {WeakMap<HTMLFormElement, {button: HTMLElement | null, done: Promise<void>}>} */
  const sending = new WeakMap();

  /** @type {(form: HTMLFormElement, button: HTMLElement | null) => Promise<void>} */
  const sendWhileBusy = async (form, button) => {
    form.setAttribute("aria-busy", "true");
    const isLeaving = await send(form, button).catch(() => {
      showRefusal(form, "No answer came from the server. Send it again: it will count only once.");
    });
    if (isLeaving) return;
    form.removeAttribute("aria-busy");
    document.dispatchEvent(new CustomEvent("refresh", { detail: "live" }));
  };

  /** @type {(form: HTMLFormElement, button: HTMLElement | null) => void} */
  const submit = (form, button) => {
    const current = form.hasAttribute("aria-busy") && sending.get(form);
    if (!current) {
      const isRepeat = isBeingSent(form) && lastSent.get(form)?.button === button;
      if (!isRepeat) sending.set(form, { button, done: sendWhileBusy(form, button) });
    } else if (current.button !== button && current.button?.hasAttribute("formaction")) {
      // A trial run changes nothing, so a button that was pressed during it can simply take effect afterwards.
      current.done.then(() => submit(form, button));
    } else if (current.button !== button) {
      toast({ text: "The form is still being sent, so that click did nothing.", tone: "warning" });
    }
  };

  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.getAttribute("method") !== "post") return;
    event.preventDefault();
    submit(form, event.submitter);
  });

  // Each key in the tab's storage starts with its account. Other accounts' entries are removed, so that they stay
  // private.
  const account = document.body.dataset.account;
  for (const key of Object.keys(sessionStorage)) {
    if (account && !key.startsWith(account)) sessionStorage.removeItem(key);
  }

  window.addEventListener("pageshow", () => {
    for (const form of document.forms) form.removeAttribute("aria-busy");
  });

  document.addEventListener("input", (event) => {
    const form = /** @type {Element} */ (event.target).closest("form");
    if (!form) return;
    lastSent.delete(form);
    editedSinceSending.add(form);
    const seen = form.querySelector("[name=seen]")?.getAttribute("value");
    if (seen && !seenAtFirstEdit.has(form)) seenAtFirstEdit.set(form, seen);
  });

  document.addEventListener("refreshed", () => {
    for (const form of seenAtFirstEdit.keys()) if (!isEdited(form)) seenAtFirstEdit.delete(form);
  });

  // The server gives a form a new version when its subject changes. An earlier refusal then no longer applies.
  document.addEventListener("new-version", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.querySelector(".refusal.stale")) return;
    form.querySelector(".refusal")?.remove();
    const text = form.dataset.changed;
    if (!text || !isEdited(form) || isBeingSent(form)) return;
    // The user is told now and asked again before sending, so the server does not need to refuse the form as stale.
    showMessage(form, text, "warning overtaken");
    seenAtFirstEdit.delete(form);
  });

  document.addEventListener("withdrawn", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const text = "The contest has changed, and this can no longer be sent. What you typed is kept here.";
    if (!isBeingSent(form) && !form.querySelector(".refusal")) showMessage(form, text, "warning");
  });
}
