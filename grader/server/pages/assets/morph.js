// This script updates a part of the page to match a newer copy. It matches elements by their id, name or URL and never
// by position, so that a field or a button always stays with its record. It preserves whatever the user has typed,
// chosen or opened.
//
// The server marks an element that a script owns with "data-keep". A script marks an element that it added with
// "data-added".
/* exported morph, isEdited */
"use strict";

/** Returns whether a field, or any field within the element, differs from what the server sent.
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

  /** Finds the old counterpart of each new child. Among nodes that look alike, such as two plain `div`s, it prefers
   * the node that contains the same ids, and otherwise takes the first.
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

  /** Returns whether a node must stay although the server dropped it. Removing a selected option would silently
   * select another, and removing an edited form would lose its text.
   * @type {(node: Node) => boolean} */
  const mustStay = (node) => {
    if (!(node instanceof Element)) return false;
    if (node instanceof HTMLOptionElement) return node.selected;
    const forms = node.matches("form") ? [node] : [...node.querySelectorAll("form")];
    const edited = forms.filter(isEdited);
    for (const form of edited) form.dispatchEvent(new CustomEvent("withdrawn", { bubbles: true }));
    return node.hasAttribute("data-added") || edited.length > 0;
  };

  /** Puts the nodes in order. Moving an element takes the focus away, so the other nodes are moved around the
   * focused one.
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
      // An element stays as the user opened or closed it, until the server changes "data-open".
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
    // Updating an open list would shift it under the pointer, so a focused list is updated when it loses the focus.
    if (old instanceof HTMLSelectElement && old === document.activeElement) {
      old.onblur = () => {
        old.onblur = null;
        morphChildren(old, fresh);
      };
      return;
    }
    // A browser stops showing a new default value once a field has been edited, even if the edit was undone.
    const follows = old instanceof HTMLInputElement && old.type !== "file" && !isEdited(old);
    copyAttributes(old, fresh);
    if (follows && old.type === "checkbox") old.checked = old.defaultChecked;
    else if (follows && old.value !== old.defaultValue) old.value = old.defaultValue;
    morphChildren(old, fresh);
  };

  return morphNode;
})();
