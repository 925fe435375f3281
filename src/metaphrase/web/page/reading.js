import { Sentence } from "./sentence.js";

/** The analysis of one text, which grows part by part. */
export class Reading {
  constructor(text, choices) {
    this.text = text;
    this.choices = choices;
    this.records = [];
    this.sentences = [];
    this.figures = [];
    this.seen = new Map();
    /** How much of the text has been analyzed. */
    this.done = 0;
  }

  /** Take in a part, and return its sentences. */
  add(part) {
    const sentences = part.rows.map((row) => new Sentence(row, part, this.choices, this.seen));
    for (const sentence of sentences) {
      this.sentences.push(sentence);
      this.figures.push(...sentence.figures);
    }
    this.records.push(part.record);
    this.done += part.record.text.length;
    return sentences;
  }

  get isComplete() {
    return this.done === this.text.length;
  }

  get settings() {
    return this.records[0].settings;
  }

  total(field) {
    return this.records.reduce((sum, record) => sum + record[field], 0);
  }

  /** What has not been analyzed stays as written. */
  literal() {
    const pieces = this.sentences.flatMap((sentence) => sentence.pieces());
    return pieces.map((piece) => piece.text).join("") + this.text.slice(this.done);
  }

  /** The record of the whole text, with the reader's choices in place of the model's. */
  record() {
    const paraphrases = new Map(this.figures.map((figure) => [figure.found, figure.paraphrase]));
    const revised = (found) => (paraphrases.has(found) ? { ...found, paraphrase: paraphrases.get(found) } : found);
    return {
      ...this.records[0],
      words: this.total("words"),
      skipped: this.total("skipped"),
      text: this.text,
      literal: this.literal(),
      edits: this.sentences.flatMap((sentence) => sentence.edits.map(({ figures, ...edit }) => edit)),
      metaphors: this.records.flatMap((record) => record.metaphors.map(revised)),
      idioms: this.records.flatMap((record) => record.idioms.map(revised)),
    };
  }
}
