import { byId, element } from "./dom.js";

/** The two sides, with a row for each sentence. */
export class Rows {
  constructor(onSelect) {
    this.onSelect = onSelect;
    /** The row of each sentence, and the nodes of each figure on either side. */
    this.rows = new Map();
    this.marks = new Map();
    this.rewritten = new Map();
  }

  /** Draw the next sentence. It takes over a row that is already there, so the reader keeps their place. */
  add(sentence) {
    const row = (this.last ? this.last.nextElementSibling : byId("rows").firstElementChild) ?? element("div");
    if (!row.isConnected) byId("rows").append(row);
    row.className = sentence.opens ? "sentence opens" : "sentence";
    row.replaceChildren(element("p", { class: "original" }, ...this.original(sentence)), element("p"));
    this.rows.set(sentence, (this.last = row));
    this.redraw(sentence);
    return row;
  }

  /** Remove what is left of an earlier analysis. */
  trim() {
    while (byId("rows").lastElementChild !== (this.last ?? null)) byId("rows").lastElementChild.remove();
  }

  original(sentence) {
    for (const figure of sentence.figures) this.marks.set(figure, []);
    return sentence.runs.map(({ text, figure }) => {
      if (!figure) return text;
      const kind = figure.isIdiom ? "idiom" : "metaphor";
      const mark = element("span", { class: `figure ${kind}`, role: "button", tabindex: -1 }, text);
      mark.setAttribute("aria-label", `${figure.found.text}, ${kind}`);
      mark.classList.toggle("worn", figure.found.worn);
      if (figure.view.shade) mark.style.setProperty("--shade", figure.view.shade);
      mark.onclick = () => this.onSelect(figure);
      this.marks.get(figure).push(mark);
      return mark;
    });
  }

  redraw(sentence) {
    for (const figure of sentence.figures) this.rewritten.set(figure, []);
    const nodes = sentence.pieces().map(({ text, figures }) => {
      if (!figures) return text;
      const node = element("ins", {}, text);
      node.onclick = () => this.onSelect(figures[0]);
      for (const figure of figures) this.rewritten.get(figure).push(node);
      return node;
    });
    const side = element("p", { class: sentence.edits.length ? "literal" : "literal same" }, ...nodes);
    this.rows.get(sentence).lastElementChild.replaceWith(side);
  }

  /** A figure that others cover wholly has no mark of its own, and is reached through its sentence's first. */
  mark(figure) {
    return this.marks.get(figure)[0] ?? this.rows.get(figure.sentence).querySelector(".figure");
  }

  outline(figure, on) {
    for (const node of [...this.marks.get(figure), ...this.rewritten.get(figure)]) node.classList.toggle("current", on);
    this.rows.get(figure.sentence).classList.toggle("active", on);
  }

  /** Show a sentence only if it has a figure that is wanted, and play down its others. */
  sift(sentence, isWanted, isFiltered) {
    this.rows.get(sentence).hidden = isFiltered && !sentence.figures.some(isWanted);
    for (const figure of sentence.figures) {
      for (const mark of this.marks.get(figure)) mark.classList.toggle("aside", !isWanted(figure));
    }
  }
}
