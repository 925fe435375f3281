import { drawDetails } from "./details.js";
import { byId } from "./dom.js";
import { drawDomains } from "./domains.js";
import { drawLiteral, drawOriginal } from "./texts.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** The results on screen, and which finding is selected. The marked words share one tab stop. */
export class Results {
  constructor(reading) {
    this.reading = reading;
    this.buttons = drawOriginal(reading, (finding) => this.select(finding).focus({ preventScroll: true }));
    this.rewritten = drawLiteral(reading);
    drawDomains(reading, (findings) => this.filter(findings));
    this.filter(null);
    this.showPanel(false);
    this.current = reading.selectable[0];
    if (this.current) this.button().tabIndex = 0;

    byId("original").onkeydown = (event) => this.onKey(event);
    byId("previous").onclick = () => this.step(-1);
    byId("next").onclick = () => this.step(1);
    byId("close").onclick = () => this.close();
    byId("results").onkeydown = (event) => {
      if (event.key === "Escape" && this.current) this.close();
    };
  }

  button() {
    return this.buttons.get(this.current)[0];
  }

  onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key in STEPS) {
      this.step(STEPS[event.key]).focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.select(this.current);
      byId("details").querySelector("h2").focus();
    } else {
      return;
    }
    event.preventDefault();
  }

  step(by) {
    const { selectable } = this.reading;
    return this.select(selectable.at((selectable.indexOf(this.current) + by) % selectable.length));
  }

  /** Show a finding's details, and return its button. */
  select(finding) {
    this.outline(false);
    this.button().tabIndex = -1;
    this.current = finding;
    this.button().tabIndex = 0;
    this.outline(true);
    drawDetails(finding, (choice) => this.choose(choice));
    this.showPanel(true);
    this.button().scrollIntoView({ block: "nearest" });
    return this.button();
  }

  choose(choice) {
    this.current.chosen = choice;
    this.rewritten = drawLiteral(this.reading);
    this.outline(true);
  }

  close() {
    this.outline(false);
    this.showPanel(false);
    this.button().focus();
  }

  outline(on) {
    const nodes = [...this.buttons.get(this.current), ...(this.rewritten.get(this.current) ?? [])];
    for (const node of nodes) node.classList.toggle("current", on);
  }

  showPanel(open) {
    byId("selected").hidden = !open;
    byId("hint").hidden = open;
  }

  filter(findings) {
    const matching = new Set(findings);
    byId("original").classList.toggle("filtered", Boolean(findings));
    for (const [finding, buttons] of this.buttons) {
      for (const button of buttons) button.classList.toggle("matching", matching.has(finding));
    }
  }
}
