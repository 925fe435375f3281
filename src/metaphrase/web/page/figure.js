const BLANK = "\0";
const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

export const AS_WRITTEN = { kind: "written" };
export const SUGGESTED = { kind: "suggested" };

/** A metaphor or an idiom in its sentence. A choice is one of the two above, or {kind: "words" or "gloss", text}. */
export class Figure {
  constructor(view, part, sentence) {
    this.view = view;
    this.part = part;
    this.sentence = sentence;
    this.found = part.record[view.list][view.index];
    this.isIdiom = view.list === "idioms";
    this.default = view.suggestion ? SUGGESTED : AS_WRITTEN;
    /** The choice in force, which the sentence settles. */
    this.choice = this.default;
  }

  /** The choices on offer: the model's own wording first, and the other words that people might choose last. */
  offers() {
    const { suggestion } = this.view;
    const { alternatives = [], meaning, text } = this.found;
    const others = alternatives.filter((alternative) => alternative.text !== suggestion?.text);
    const isExplained = suggestion?.edits.some((edit) => edit.kind === "gloss");
    return [
      suggestion && { choice: SUGGESTED, label: suggestion.text, note: "suggested" },
      { choice: AS_WRITTEN, label: text, note: "as written" },
      meaning && !isExplained && { choice: { kind: "gloss", text: meaning }, label: `${text} (${meaning})`, note: "" },
      ...others.map(({ text }) => ({ choice: { kind: "words", text }, label: text, note: "" })),
    ].filter(Boolean);
  }

  edits({ kind, text }) {
    if (kind === "written") return [];
    if (kind === "suggested") return this.view.suggestion.edits;
    const words = this.part.is_html ? text.replace(/[&<>]/g, (sign) => ESCAPES[sign]) : text;
    if (kind === "gloss") return this.view.gloss.map((edit) => filled(edit, words));
    const isVowel = new RegExp(`^(?:${this.part.vowel_sound})`, "i").test(text);
    const article = isVowel ? this.view.before_vowel : this.view.before_consonant;
    return [...article, ...this.view.replacement.map((edit) => filled(edit, words))];
  }

  /** Its share of a clause that may explain several idioms. */
  get explanation() {
    return this.choice.kind === "suggested" ? this.view.suggestion.explanation : null;
  }

  get paraphrase() {
    const { kind, text } = this.choice;
    return kind === "suggested" ? this.found.paraphrase : kind === "words" ? text : null;
  }
}

export const filled = (edit, words) => ({ ...edit, text: edit.text.split(BLANK).join(words) });
