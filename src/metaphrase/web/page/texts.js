import { byId, element, fill } from "./dom.js";

/** Draw the original text. Returns each selectable finding's buttons: several, if another finding interrupts it. */
export function drawOriginal(reading, onSelect) {
  const buttons = new Map(reading.selectable.map((finding) => [finding, []]));
  const nodes = [];
  let previous;
  for (const { text, metaphor, idiom, owner } of reading.runs) {
    if (owner && owner !== previous) {
      const label = `${owner.text}, ${owner.isIdiom ? "idiom" : "metaphor"}`;
      const button = element("span", { class: "finding", role: "button", tabindex: -1, "aria-label": label });
      button.addEventListener("click", () => onSelect(owner));
      buttons.get(owner).push(button);
      nodes.push(button);
    }
    let node = metaphor ? element("mark", { "--shade": metaphor.shade }, text) : text;
    if (idiom) node = element("span", { class: "idiom" }, node);
    if (owner) nodes.at(-1).append(node);
    else nodes.push(node);
    previous = owner;
  }
  fill(byId("original"), nodes);
  return buttons;
}

/** Draw the literal text. Returns the rewritten pieces of each finding. */
export function drawLiteral(reading) {
  const rewritten = new Map();
  const nodes = reading.pieces().map(({ text, finding }) => {
    if (!finding) return text;
    const node = element("ins", {}, text);
    rewritten.set(finding, [...(rewritten.get(finding) ?? []), node]);
    return node;
  });
  fill(byId("literal"), nodes);
  return rewritten;
}
