// This script keeps a half-written message in the tab's storage, so that its author can look something up and come
// back.
/* global isEdited */
"use strict";
{
  /** @type {(form: HTMLFormElement) => string} */
  const keyOf = (form) => `${document.body.dataset.account} unsent ${form.getAttribute("id")}`;
  /** @type {(form: HTMLFormElement) => HTMLTextAreaElement[]} */
  const fieldsOf = (form) => [...form.querySelectorAll(/** @type {"textarea"} */ ("textarea, select"))];
  /** @type {(form: HTMLFormElement) => boolean} */
  const isMessage = (form) => form.hasAttribute("data-reset") && form.querySelector("textarea") !== null;

  /** @param {Event} event */
  const remember = (event) => {
    const form = /** @type {Element} */ (event.target).closest("form");
    if (!form || !isMessage(form)) return;
    const values = fieldsOf(form).map(({ value }) => value);
    if (isEdited(form)) sessionStorage.setItem(keyOf(form), JSON.stringify(values));
    else sessionStorage.removeItem(keyOf(form));
  };

  for (const form of [...document.forms].filter(isMessage)) {
    /** @type {string[] | null} */
    const values = JSON.parse(sessionStorage.getItem(keyOf(form)) || "null");
    if (!values) continue;
    for (const [index, field] of fieldsOf(form).entries()) field.value = values[index];
    form.querySelector("details")?.toggleAttribute("open", true);
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }
  document.addEventListener("input", remember);
  document.addEventListener("sent", remember);
}
