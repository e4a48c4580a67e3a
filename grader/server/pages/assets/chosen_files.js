// This script handles files that are sent instead of the editor's text. A file's name may suggest a problem or a
// language. The script selects a suggested problem if none is chosen, and asks before sending if the name contradicts a
// choice.
/* global ask, checksBeforeSending, editorForm */
"use strict";
{
  /** @typedef {{problems: {id: string, label: string}[],
   *   languages: {code: string, name: string, endings: string[]}[]}} NamingHints */
  const { form, field, part, editor } = editorForm;
  /** @type {() => NamingHints} */
  const hints = () => JSON.parse(form.dataset.hints || "");
  const fileNames = () => [...(field("files").files || [])].map((file) => file.name);
  /** Whether the selected problem was suggested by a file's name, and not chosen by hand. */
  let isSuggested = false;
  /** The names of the files that were submitted last. Using the editor clears them. */
  let lastFiles = "";

  /** Returns the problem whose label or id a single file is named after, as in "b.py" or "curling.cpp". The names of
   * several files suggest nothing. */
  const namedProblem = () => {
    const stem = fileNames().length === 1 ? fileNames()[0].split(".")[0].toLowerCase() : "";
    return hints().problems.find(({ id, label }) => [id.toLowerCase(), label.toLowerCase()].includes(stem));
  };

  /** @type {() => string[]} */
  const mismatches = () => {
    const { problems, languages } = hints();
    const sentences = [];
    const chosen = problems.find(({ id }) => id === field("problem").value);
    const named = namedProblem();
    if (chosen && named && named.id !== chosen.id)
      sentences.push(`Its name suggests problem ${named.label}, but it would go to problem ${chosen.label}.`);
    const fitting = languages.filter(({ endings }) =>
      fileNames().some((name) => endings.some((ending) => name.endsWith(ending))),
    );
    const language = languages.find(({ code }) => code === field("language").value);
    if (language && fitting.length > 0 && !fitting.includes(language))
      sentences.push(`Its ending suggests ${fitting[0].name}, but it would be judged as ${language.name}.`);
    return sentences;
  };

  const showChoice = () => {
    const hasFiles = fileNames().length > 0;
    part(".writing").hidden = hasFiles;
    part(".chosen").hidden = !hasFiles;
    if (!hasFiles) return editor.refresh();
    if (field("problem").value && !isSuggested) return;
    field("problem").value = namedProblem()?.id || "";
    isSuggested = true;
  };

  const dropFiles = () => {
    field("files").value = "";
    field("files").dispatchEvent(new Event("change", { bubbles: true }));
  };

  field("files").addEventListener("change", showChoice);
  field("problem").addEventListener("change", () => (isSuggested = false));
  part(".chosen button").addEventListener("click", dropFiles);
  form.addEventListener("sent", (event) => {
    const { button, isEditedAgain } = /** @type {CustomEvent} */ (event).detail;
    if (isEditedAgain || button?.hasAttribute("formaction")) return;
    lastFiles = fileNames().join(", ");
    dropFiles();
  });
  editor.on("change", () => (lastFiles = ""));
  checksBeforeSending.push(async (sent, button) => {
    if (sent !== form || button?.hasAttribute("formaction")) return true;
    if (lastFiles && fileNames().length === 0 && editor.getValue().trim()) {
      const effects = [`You last sent ${lastFiles}. To send a new version of that, choose it again.`];
      return ask({ title: "Send the editor’s text?", button: "Send the text", effects });
    }
    const effects = mismatches();
    const title = `Send ${fileNames().join(", ")} like this?`;
    return effects.length === 0 || ask({ title, button: "Send it", effects });
  });
  showChoice();
}
