import { byId, element } from "./dom.js";
import { Editor } from "./editor.js";
import { EXAMPLES } from "./examples.js";
import { copy, download } from "./export.js";
import { Reading } from "./reading.js";
import { Results } from "./results.js";
import { analysisOf, Refusal, textOf } from "./server.js";
import { complain, drawCounts, drawProgress, hideProgress, notify } from "./status.js";
import { keep, recall } from "./storage.js";
import { revealResults, watchViewport } from "./viewport.js";

const choices = new Map(recall("choices", []));
const editor = new Editor(drawState);
/** Until the user sets a switch, the server's options hold. */
let switches = recall("switches", {});
let reading;
let pending;

const isStale = () => Boolean(reading) && reading.text !== editor.text;

function drawState() {
  byId("stale").hidden = !isStale() || Boolean(pending);
  byId("results").classList.toggle("stale", isStale());
  if (!reading) return;
  byId("results").hidden = byId("tools").hidden = false;
  byId("save-json").disabled = !reading.isComplete;
  const { worn, gloss } = { ...reading.settings, ...(pending && switches) };
  [byId("worn").checked, byId("gloss").value] = [worn, gloss];
  drawCounts(reading);
}

/** Run one task with the server, in place of any earlier one. What is on screen stays if it fails. */
async function run(label, failure, task) {
  pending?.abort();
  const own = (pending = new AbortController());
  complain("");
  drawProgress(label);
  drawState();
  try {
    await task(own.signal);
  } catch (error) {
    if (own.signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    complain(`${failure}: ${error.message}`);
  } finally {
    if (pending === own) {
      pending = null;
      hideProgress();
      drawState();
    }
  }
}

/** `notes` are about the file that the text came from. */
function analyze(text = editor.text, notes = []) {
  if (!text.trim()) return complain("There is no text to analyze: type or paste some, or try an example.");
  return run("Analyzing…", "Not analyzed", async (signal) => {
    const next = new Reading(text, choices);
    let results;
    for await (const part of analysisOf(text, switches, signal)) {
      if (signal.aborted) break;
      const isFirst = !results;
      results ??= present(next, notes);
      results.add(next.add(part));
      drawProgress("Analyzing…", next.done / text.length);
      drawState();
      if (isFirst) revealResults();
    }
    if (reading === next) results.rows.trim();
    if (!next.isComplete) throw new Refusal("the server stopped before the end of the text.");
  });
}

/** Put a new analysis in the old one's place. */
function present(next, notes) {
  if (next.text !== reading?.text) byId("rows").replaceChildren();
  if (next.text !== reading?.text || notes.length) byId("notes").textContent = notes.join(" ");
  reading = next;
  keep("analyzed", true);
  return new Results(reading, () => keep("choices", [...choices]));
}

function open(file) {
  run(`Reading ${file.name}…`, `${file.name} was not opened`, async (signal) => {
    const { text, notes } = await textOf(file, signal);
    editor.replace(text);
    analyze(text, notes.map((note) => `${file.name}: ${note}.`));
  });
}

function flip() {
  switches = { worn: byId("worn").checked, gloss: byId("gloss").value };
  keep("switches", switches);
  analyze(reading.text);
}

/** Confirm an export, and say if it is not the whole of the text in the field. */
function confirmExport(verb) {
  if (isStale()) notify(`${verb} the result of the earlier text. Analyze again to include your changes.`);
  else if (!reading.isComplete) notify(`${verb}. The part that is not analyzed yet is as written.`);
  else notify(`${verb}.`);
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  analyze();
};
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) analyze();
};
byId("refresh").onclick = () => analyze();
byId("cancel").onclick = () => pending?.abort();
byId("restore").onclick = () => {
  editor.restore();
  analyze();
};
byId("open").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  if (target.files.length) open(target.files[0]);
  target.value = ""; // so that the same file can be opened again
};
byId("worn").onchange = byId("gloss").onchange = flip;
byId("copy").onclick = async () => {
  if (await copy(reading.literal())) confirmExport("Copied");
  else complain("The browser did not allow copying. Download the text instead.");
};
byId("save-text").onclick = () => {
  download("literal.txt", "text/plain", reading.literal());
  confirmExport("Saved");
};
byId("save-json").onclick = () => {
  download("analysis.jsonl", "application/jsonl", `${JSON.stringify(reading.record())}\n`);
  confirmExport("Saved");
};
byId("forget").onclick = () => {
  if (!confirm("Remove your texts and your wordings from this tab?")) return;
  sessionStorage.clear();
  location.reload();
};

for (const [name, text] of Object.entries(EXAMPLES)) {
  const button = element("button", { type: "button", class: "small" }, name);
  button.onclick = () => {
    editor.replace(text);
    analyze();
  };
  byId("examples").append(button);
}

watchViewport();
if (recall("analyzed", false) && editor.text.trim()) analyze();
