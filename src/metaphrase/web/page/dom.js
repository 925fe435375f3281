export const byId = (id) => document.getElementById(id);

/** An element. Strings among the children become text nodes, so a user's text is never read as HTML. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

/** Replace a node's children with a list of any length; spreading a long one would overflow the stack. */
export function fill(node, children) {
  const fragment = new DocumentFragment();
  for (const child of children) fragment.append(child);
  node.replaceChildren(fragment);
}

export const meter = (share) => element("span", { class: "meter", "--share": `${100 * share}%` });

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
