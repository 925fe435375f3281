import { drawDetails, drawPreview } from "./details.js";
import { byId } from "./dom.js";
import { drawDomains } from "./domains.js";
import { Rows } from "./rows.js";
import { reveal, revealPanel } from "./viewport.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** The results on screen: which figure is selected, and which domain is picked out. The marks share one tab stop. */
export class Results {
  constructor(reading, onChoice) {
    this.reading = reading;
    this.onChoice = onChoice;
    this.rows = new Rows((figure) => this.rows.marks.has(figure) && this.select(figure).focus({ preventScroll: true }));
    this.current = this.source = null;
    this.show("nothing");

    byId("rows").onkeydown = (event) => this.onKey(event);
    byId("previous").onclick = () => this.step(-1);
    byId("next").onclick = () => this.step(1);
    byId("close").onclick = byId("close-summary").onclick = () => this.close();
    byId("unfilter").onclick = () => this.filter(null);
    byId("open-summary").onclick = () => {
      this.show("summary");
      byId("close-summary").focus();
    };
    byId("results").onkeydown = (event) => {
      if (event.key === "Escape") this.close();
    };
  }

  /** Show the sentences that have just arrived. */
  add(sentences) {
    for (const sentence of sentences) {
      this.rows.add(sentence);
      this.sift(sentence);
    }
    if (!this.current && this.reading.figures.length) this.moveTo(this.reading.figures[0]);
    this.drawSummary();
  }

  isWanted = (figure) => !this.source || figure.found.mapping?.source === this.source;

  wanted() {
    return this.reading.figures.filter(this.isWanted);
  }

  sift(sentence) {
    this.rows.sift(sentence, this.isWanted, Boolean(this.source));
  }

  drawSummary() {
    drawDomains(this.reading.figures, this.source, (source) => this.filter(source));
    byId("unfilter").hidden = !this.source;
    byId("filter").textContent = `Only ${this.source}`;
    const wanted = this.wanted();
    const place = wanted.indexOf(this.current) + 1;
    byId("place").textContent = place ? `${place} of ${wanted.length}` : "";
  }

  /** Show only one source domain's sentences, from its first figure on; or all again. */
  filter(source) {
    this.source = source;
    for (const sentence of this.reading.sentences) this.sift(sentence);
    this.select(source ? this.wanted()[0] : this.current).focus({ preventScroll: true });
  }

  onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key in STEPS) {
      this.step(STEPS[event.key]).focus({ preventScroll: true });
    } else if (event.key === "Enter" || event.key === " ") {
      this.select(this.current);
      (byId("details").querySelector(":checked") ?? byId("own")).focus();
    } else {
      return;
    }
    event.preventDefault();
  }

  step(by) {
    const wanted = this.wanted();
    return this.select(wanted.at((Math.max(0, wanted.indexOf(this.current)) + by) % wanted.length));
  }

  moveTo(figure) {
    if (this.current) {
      this.rows.outline(this.current, false);
      this.rows.mark(this.current).tabIndex = -1;
    }
    this.current = figure;
    this.rows.mark(figure).tabIndex = 0;
  }

  /** Show a figure's details, bring it into view on both sides, and return its mark. */
  select(figure) {
    this.moveTo(figure);
    this.rows.outline(figure, true);
    this.show("details");
    drawDetails(figure, (choice) => this.choose(choice), () => this.rows.mark(figure).focus());
    this.drawSummary();
    revealPanel();
    reveal(this.rows.mark(figure), ...this.rows.rewritten.get(figure));
    return this.rows.mark(figure);
  }

  choose(choice) {
    const { sentence } = this.current;
    sentence.choose(this.current, choice);
    this.rows.redraw(sentence);
    this.rows.outline(this.current, true);
    drawPreview(this.current);
    this.onChoice();
  }

  close() {
    this.show("nothing");
    if (!this.current) return;
    this.rows.outline(this.current, false);
    this.rows.mark(this.current).focus({ preventScroll: true });
  }

  /** What the panel holds. A wide screen always has room for the summary too. */
  show(content) {
    byId("panel").dataset.shows = content;
  }
}
