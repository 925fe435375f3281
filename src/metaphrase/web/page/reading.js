/** An analysis and the reader's choices in it. The server supplies the edits of every choice. */
export class Reading {
  constructor({ record, runs, findings }) {
    this.record = record;
    // The record's offsets count code points, and JavaScript's count UTF-16 units.
    this.characters = Array.from(record.text);
    const found = [...record.metaphors, ...record.idioms];
    this.findings = findings.map((finding, index) => ({
      ...found[index],
      ...finding,
      isIdiom: index >= record.metaphors.length,
      words: [],
    }));
    this.runs = runs.map(([text, covering]) => this.#run(text, covering.map((index) => this.findings[index])));
    /** What can be selected, in reading order. An idiom's own words are shown with the idiom. */
    this.selectable = [...new Set(this.runs.map((run) => run.owner).filter(Boolean))];
  }

  #run(text, covering) {
    const metaphor = covering.find((finding) => !finding.isIdiom);
    const idiom = covering.findLast((finding) => finding.isIdiom && (!metaphor?.idiom || metaphor.idiom === finding.idiom));
    const isPart = Boolean(metaphor?.idiom && idiom);
    if (isPart && !idiom.words.includes(metaphor)) idiom.words.push(metaphor);
    return { text, metaphor, idiom, owner: isPart ? idiom : (metaphor ?? idiom) };
  }

  /** The chosen edits in order, each with its finding. Of two that overlap, the first is kept. */
  edits() {
    const edits = this.findings.flatMap((finding) =>
      (finding.choices[finding.chosen]?.edits ?? []).map((edit) => ({ ...edit, finding })),
    );
    edits.sort((a, b) => a.start - b.start || a.end - b.end);
    let done = 0;
    return edits.filter((edit) => {
      if (edit.start < done) return false;
      done = edit.end;
      return true;
    });
  }

  /** The literal text in pieces. A rewritten piece names its finding. */
  pieces() {
    const pieces = [];
    let done = 0;
    for (const edit of this.edits()) {
      pieces.push({ text: this.characters.slice(done, edit.start).join("") }, edit);
      done = edit.end;
    }
    return [...pieces, { text: this.characters.slice(done).join("") }];
  }

  literal() {
    return this.pieces().map((piece) => piece.text).join("");
  }

  /** The record, with the reader's choices in place of the model's. */
  revisedRecord() {
    const metaphors = this.record.metaphors.map((metaphor, index) => {
      const { choices, chosen } = this.findings[index];
      return { ...metaphor, paraphrase: choices[chosen]?.text ?? null };
    });
    const edits = this.edits().map(({ start, end, text }) => ({ start, end, text }));
    return { ...this.record, literal: this.literal(), edits, metaphors };
  }
}
