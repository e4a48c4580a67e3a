// Typesets each formula. One that KaTeX cannot read stays as its source, with the reason as its tooltip.
"use strict";
{
  /** @type {{render(tex: string, into: Element, options: object): void}} */
  const katex = Reflect.get(window, "katex");

  for (const statement of document.querySelectorAll(".statement")) {
    // What LaTeX and MathJax know and KaTeX does not. A statement's own definitions are added here.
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
