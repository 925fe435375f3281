import { byId, counted } from "./dom.js";

const NOTICE_SECONDS = 6;

let timer;

/** A passing confirmation. */
export function notify(message) {
  byId("notice").textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => (byId("notice").textContent = ""), 1000 * NOTICE_SECONDS);
}

export function complain(message) {
  byId("error").textContent = message;
}

/** Show that work is under way. Without a share, its length is unknown. */
export function drawProgress(label, share) {
  byId("working").hidden = false;
  byId("work").textContent = label;
  if (share === undefined) byId("progress").removeAttribute("value");
  else byId("progress").value = share;
}

export function hideProgress() {
  byId("working").hidden = true;
}

export function drawCounts(reading) {
  const idioms = reading.figures.filter((figure) => figure.isIdiom).length;
  const found = `${counted(reading.figures.length - idioms, "metaphor")} and ${counted(idioms, "idiom")}`;
  const words = `${reading.isComplete ? "" : "the first "}${counted(reading.total("words"), "word")}`;
  const skipped = reading.total("skipped");
  byId("status").textContent = `${found} in ${words}.`;
  byId("skipped").textContent = `Skipped ${counted(skipped, "word")} of another language, code or links.`;
  byId("skipped").hidden = !skipped;
}
