// Makes a part of the page equal to a newer copy of it. Elements are matched by what they stand for, and never by
// their position, so that a field or a button always stays with its record. What a person has typed, chosen or
// opened is left alone.
//
// The server marks with "data-keep" what a script owns, and a script marks with "data-added" what it has added.
/* exported morph, isEdited */
"use strict";

/** Whether a field, or any field within the element, differs from what the server sent.
 * @type {(element: Element) => boolean} */
const isEdited = (element) => {
  if (element instanceof HTMLSelectElement) {
    const preset = [...element.options].findIndex((option) => option.defaultSelected);
    return element.selectedIndex > 0 ? element.selectedIndex !== preset : preset > 0;
  }
  if (element instanceof HTMLInputElement && element.type === "checkbox")
    return element.checked !== element.defaultChecked;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
    return element.value !== element.defaultValue;
  return [...element.querySelectorAll("input, select, textarea")].some(isEdited);
};

const morph = (() => {
  /** @type {(node: Node) => string} */
  const identityOf = (node) => {
    if (!(node instanceof Element)) return node.nodeName;
    const control = node.localName === "label" && node.querySelector("[name]");
    if (control) return `label ${identityOf(control)}`;
    const names = node.matches("option, button, [type=checkbox]") ? ["name", "value"] : ["name", "action", "href"];
    return [node.localName, node.getAttribute("id") || names.map((name) => node.getAttribute(name))].join();
  };

  /** @type {(old: Node, fresh: Node) => boolean} */
  const holdsSameRecord = (old, fresh) =>
    fresh instanceof Element &&
    [...fresh.querySelectorAll("[id]")].some((inner) =>
      old.contains(document.getElementById(inner.getAttribute("id") || "")),
    );

  /** Gives each of the fresh children its old counterpart. Among those that look alike, such as two plain
   * `div`s, the one that holds the same records is taken, and otherwise the first.
   * @type {(olds: ChildNode[], children: ChildNode[]) => (ChildNode | undefined)[]} */
  const findCounterparts = (olds, children) => {
    /** @type {Map<string, ChildNode[]>} */
    const unmatched = new Map(olds.map((node) => [identityOf(node), []]));
    for (const node of olds) unmatched.get(identityOf(node))?.push(node);
    const alike = children.map((child) => unmatched.get(identityOf(child)) || []);
    const byContent = children.map((child, index) => {
      const hasRecords = child instanceof Element && child.querySelector("[id]");
      const at = hasRecords ? alike[index].findIndex((old) => holdsSameRecord(old, child)) : -1;
      return at < 0 ? undefined : alike[index].splice(at, 1)[0];
    });
    return byContent.map((old, index) => old || alike[index].shift());
  };

  /** Removing a chosen option would silently choose another, and removing a form would lose its text.
   * @type {(node: Node) => boolean} */
  const mustStay = (node) => {
    if (!(node instanceof Element)) return false;
    if (node instanceof HTMLOptionElement) return node.selected;
    const forms = node.matches("form") ? [node] : [...node.querySelectorAll("form")];
    const edited = forms.filter(isEdited);
    for (const form of edited) form.dispatchEvent(new CustomEvent("withdrawn", { bubbles: true }));
    return node.hasAttribute("data-added") || edited.length > 0;
  };

  /** Moving an element takes the focus from it, so the others are moved around the one that has it.
   * @type {(parent: Element, nodes: ChildNode[]) => void} */
  const arrange = (parent, nodes) => {
    const wanted = new Set(nodes);
    let next = parent.firstChild;
    for (const node of nodes) {
      while (next && !wanted.has(next)) next = next.nextSibling;
      if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
      else parent.insertBefore(node, next);
    }
  };

  /** @type {(old: Element, fresh: Element) => void} */
  const morphChildren = (old, fresh) => {
    const children = [...fresh.childNodes];
    const olds = [...old.childNodes];
    const fromServer = olds.filter((node) => !(node instanceof Element && node.hasAttribute("data-added")));
    const counterparts = findCounterparts(fromServer, children);
    const matched = new Set(counterparts);
    for (const node of olds) if (!matched.has(node) && !mustStay(node)) node.remove();
    arrange(old, children.map((child, index) => counterparts[index] || child));
    for (const [index, counterpart] of counterparts.entries()) {
      if (counterpart) morphNode(counterpart, children[index]);
    }
  };

  /** @type {(old: Element, fresh: Element) => void} */
  const copyAttributes = (old, fresh) => {
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (["open", "aria-busy", "style"].includes(name) || value === old.getAttribute(name)) continue;
      if (value === null) old.removeAttribute(name);
      else old.setAttribute(name, value);
      if (name === "data-version") old.dispatchEvent(new CustomEvent("new-version", { bubbles: true }));
      // What the reader has opened or closed stays so, until the server changes its own mind.
      if (name !== "data-open") continue;
      const isInUse = isEdited(old) || old.querySelector("textarea:focus") !== null;
      old.toggleAttribute("open", value !== null || isInUse);
    }
  };

  /** @type {(old: Node, fresh: Node) => void} */
  const morphNode = (old, fresh) => {
    if (!(old instanceof Element && fresh instanceof Element)) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
      return;
    }
    if (old.hasAttribute("data-keep") || old.isEqualNode(fresh)) return;
    // A list that may be open would shift under the pointer, so it catches up when it loses the focus.
    if (old instanceof HTMLSelectElement && old === document.activeElement) {
      old.onblur = () => {
        old.onblur = null;
        morphChildren(old, fresh);
      };
      return;
    }
    // A browser stops following the server's value once a field has been touched, even if it was changed back.
    const follows = old instanceof HTMLInputElement && old.type !== "file" && !isEdited(old);
    copyAttributes(old, fresh);
    if (follows && old.type === "checkbox") old.checked = old.defaultChecked;
    else if (follows && old.value !== old.defaultValue) old.value = old.defaultValue;
    morphChildren(old, fresh);
  };

  return morphNode;
})();
