import { AS_WRITTEN, Figure, filled } from "./figure.js";

/** A sentence with its figures, and its literal version under the reader's choices. */
export class Sentence {
  /** `choices` maps the keys of figures to choices. `seen` counts the sentences so far by their words. */
  constructor(row, part, choices, seen) {
    this.choices = choices;
    this.start = row.start;
    this.opens = row.opens;
    this.text = row.runs.map(([text]) => text).join("");
    this.figures = row.figures.map((view) => new Figure(view, part, this));
    /** The text in runs, each with the innermost figure that covers it. */
    this.runs = row.runs.map(([text, covering]) => ({ text, figure: this.figures[covering.at(-1)] }));
    // A key outlasts changes to other sentences, and to this one's line breaks.
    const words = squeezed(this.text);
    seen.set(words, (seen.get(words) ?? 0) + 1);
    for (const figure of this.figures) {
      const place = squeezed(this.slice(this.start, figure.found.start)).length;
      figure.key = JSON.stringify([words, seen.get(words), place, squeezed(figure.found.text)]);
    }
    this.settle();
  }

  /** The record's offsets count code points, and JavaScript's count UTF-16 units. */
  slice(start, end = Infinity) {
    this.characters ??= Array.from(this.text);
    return this.characters.slice(start - this.start, end - this.start).join("");
  }

  choose(figure, choice) {
    const latest = Math.max(0, ...this.figures.map((each) => this.choices.get(each.key)?.turn ?? 0));
    this.choices.set(figure.key, { ...choice, turn: latest + 1 });
    this.settle();
  }

  /** Work out the edits. Where two figures' edits overlap, the later choice wins and the other stays as written. */
  settle() {
    const turn = (figure) => this.choices.get(figure.key)?.turn ?? 0;
    const edits = [];
    for (const figure of this.figures.toSorted((a, b) => turn(b) - turn(a))) {
      const chosen = this.choices.get(figure.key);
      figure.choice = chosen && chosen.kind !== "suggested" ? chosen : figure.default;
      const own = figure.edits(figure.choice).map((edit) => ({ ...edit, figures: [figure] }));
      const rivals = edits.filter((edit) => !(figure.explanation && edit.figures[0].explanation));
      if (own.some((edit) => rivals.some((other) => overlap(edit, other)))) figure.choice = AS_WRITTEN;
      else edits.push(...own);
    }
    this.edits = merged(edits).sort((a, b) => a.start - b.start || a.end - b.end);
  }

  /** The literal text in pieces. A rewritten piece names its figures. */
  pieces() {
    if (!this.edits.length) return [{ text: this.text }];
    let done = this.start;
    const pieces = this.edits.flatMap((edit) => {
      const before = { text: this.slice(done, edit.start) };
      done = edit.end;
      return [before, edit];
    });
    return [...pieces, { text: this.slice(done) }];
  }
}

const squeezed = (text) => text.trim().replace(/\s+/g, " ");
const overlap = (a, b) => a.start < b.end && b.start < a.end;

/** Idioms that share a clause each bring a copy of its edits. One copy stays, and explains them all. */
function merged(edits) {
  const shared = Map.groupBy(edits, (edit) => (edit.figures[0].explanation ? edit.start : edit));
  return [...shared.values()].map((copies) => {
    const figures = copies.map((copy) => copy.figures[0]).sort((a, b) => a.found.start - b.found.start);
    if (!figures[0].explanation) return copies[0];
    return { ...filled(copies[0], figures.map((figure) => figure.explanation).join(", and ")), figures };
  });
}
