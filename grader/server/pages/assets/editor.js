// This script sets up the editor, shows the language that the server detects, and scrolls results into view.
/* global urlOf */
/* exported editorForm */
"use strict";

/** @typedef {{getValue(): string, setValue(text: string): void, setOption(name: string, value: unknown): void,
 *   save(): void, refresh(): void, on(event: string, listener: () => void): void, clearHistory(): void,
 *   execCommand(name: string): void, somethingSelected(): boolean}} Editor */

const editorForm = (() => {
  /** @type {{fromTextArea(area: Element, options: object): Editor}} */
  const codeMirror = Reflect.get(window, "CodeMirror");
  /** @type {Record<string, string>} */
  const modes = {
    bash: "shell", c: "text/x-csrc", cpp: "text/x-c++src", csharp: "text/x-csharp", go: "go",
    haskell: "haskell", java: "text/x-java", javascript: "javascript", kotlin: "text/x-kotlin",
    pascal: "pascal", pypy3: "python", python3: "python", ruby: "ruby", rust: "rust",
  };

  const form = /** @type {HTMLFormElement} */ (document.getElementById("solution"));
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (form.querySelector(selector));

  const editor = codeMirror.fromTextArea(field("source"), {
    theme: "grader", mode: null, lineNumbers: true, indentUnit: 4, matchBrackets: true,
    screenReaderLabel: "Source code. Escape leaves the editor.",
    extraKeys: {
      Tab: () => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"),
      "Shift-Tab": "indentLess",
      Esc: () => part("#send").focus(),
      "Ctrl-Enter": () => part("[value=samples]")?.click(),
    },
  });

  let detections = 0;
  let pause = 0;

  const detect = async () => {
    const number = ++detections;
    const fields = new FormData(form);
    fields.delete("input");
    const files = [...(field("files").files || [])];
    const isSmall = files.reduce((size, file) => size + file.size, 0) < 2 ** 20;
    const hasProgram = files.length > 0 ? isSmall : editor.getValue().trim();
    const request = { method: "POST", body: fields };
    const response = hasProgram && (await fetch(urlOf("/editor/language"), request).catch(() => null));
    const { code = "", name = "" } = response && response.ok ? await response.json() : {};
    if (number !== detections) return;
    const chosen = field("language").value;
    part("#detected").textContent = name && !chosen ? `${name} (detected)` : "Detect";
    editor.setOption("mode", modes[chosen || code] || null);
  };

  const detectSoon = () => {
    clearTimeout(pause);
    pause = setTimeout(detect, 500);
  };

  editor.on("change", () => {
    editor.save();
    field("source").dispatchEvent(new Event("input", { bubbles: true }));
    detectSoon();
  });
  form.addEventListener("change", detect);

  /** The part of the page that is scrolled into view at each update, until its result has arrived.
   * @type {"" | "trial" | "submission"} */
  let awaited = "";
  let sentAt = 0;

  // On a small screen, the results lie below the visible part of the page.
  document.addEventListener("refreshed", (event) => {
    if (!awaited || /** @type {CustomEvent} */ (event).detail < sentAt) return;
    const trial = document.getElementById("trial");
    const newest = document.querySelector("#latest tbody tr");
    const parts = awaited === "trial" ? [trial, trial?.querySelector("[data-open]")] : [newest];
    for (const shown of parts) shown?.scrollIntoView({ block: "nearest" });
    if (awaited !== "trial" || !trial?.hasAttribute("data-running")) awaited = "";
  });
  form.addEventListener("sent", (event) => {
    const { button } = /** @type {CustomEvent} */ (event).detail;
    awaited = button?.hasAttribute("formaction") ? "trial" : "submission";
    sentAt = performance.now();
  });
  // The page must not move under someone who has gone back to typing.
  form.addEventListener("input", () => (awaited = ""));

  return { form, field, part, editor };
})();
