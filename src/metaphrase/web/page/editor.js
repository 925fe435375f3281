import { byId } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { keep, recall } from "./storage.js";

/** The text field, and the user's texts that an example or a file has replaced. */
export class Editor {
  constructor(onChange) {
    this.onChange = onChange;
    this.earlier = recall("earlier", []);
    this.show(recall("text", ""));
    byId("text").oninput = () => {
      this.text = byId("text").value.replaceAll("\n", this.lineEnd);
      this.changed();
    };
  }

  /** The field turns every line end into "\n", so the text is kept beside it. */
  show(text) {
    byId("text").value = this.text = text;
    this.lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
    byId("restore").hidden = !this.earlier.length;
  }

  changed() {
    keep("text", this.text);
    this.onChange();
  }

  replace(text) {
    this.swap(text, (own) => [...this.earlier, ...own]);
  }

  /** Bring back the latest replaced text. The present one goes to the back of the line, so none is lost. */
  restore() {
    this.swap(this.earlier.at(-1), (own) => [...own, ...this.earlier]);
  }

  swap(text, lined) {
    const isOwn = this.text.trim() && !Object.values(EXAMPLES).includes(this.text);
    this.earlier = lined(isOwn ? [this.text] : []).filter((each) => each !== text);
    this.show(text);
    this.changed();
    keep("earlier", this.earlier);
  }
}
