// This script typesets each formula. A formula that KaTeX cannot read stays as its source, with the reason as
// its tooltip.
"use strict";
{
  /** @type {{render(tex: string, into: Element, options: object): void}} */
  const katex = Reflect.get(window, "katex");

  for (const statement of document.querySelectorAll(".statement")) {
    // LaTeX and MathJax know these commands, and KaTeX does not. KaTeX adds a statement's own definitions.
    const macros = { "\\mbox": "\\text", "\\textsc": "\\text", "\\emph": "\\textit" };
    for (const formula of statement.querySelectorAll(".formula")) {
      const tex = formula.textContent || "";
      const displayMode = formula.classList.contains("displayed");
      try {
        katex.render(tex, formula, { displayMode, macros, globalGroup: true, strict: false, trust: false, maxSize: 50 });
      } catch (error) {
        formula.textContent = tex;
        formula.classList.add("unreadable");
        formula.setAttribute("title", String(error));
      }
    }
  }
}
