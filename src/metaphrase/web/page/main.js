import { byId, counted, element } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { Reading } from "./reading.js";
import { Results } from "./results.js";

// The server's limit on a body. A larger file is refused unread, because showing it would stall the tab.
const LARGEST_FILE = 2 * 2 ** 20;

let reading;
let pending;

function say(status, error = "") {
  byId("status").textContent = status;
  byId("error").textContent = error;
}

/** Show results, or only a message. Old results never stay beside a text that they do not belong to. */
function finish(status, error) {
  byId("results").hidden = byId("legend").hidden = !status;
  byId("results").setAttribute("aria-busy", false);
  say(status, error);
}

async function analyze(text) {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  if (!text.trim()) return finish("", "There is no text to analyze: type or paste some, or try an example.");
  say("Analyzing…");
  byId("results").setAttribute("aria-busy", true);
  let response, answer;
  try {
    response = await fetch("api/view", { method: "POST", body: JSON.stringify({ text }), signal });
    answer = await response.json();
  } catch {
    if (!signal.aborted) finish("", "The server did not answer. Is “metaphrase serve” still running?");
    return;
  }
  if (!response.ok) return finish("", `Not analyzed: ${answer.detail}.`);
  reading = new Reading(answer);
  new Results(reading);
  const { metaphors, idioms, words } = reading.record;
  finish(`${counted(metaphors.length, "metaphor")} and ${counted(idioms.length, "idiom")} in ${counted(words, "word")}.`);
}

function load(text) {
  byId("text").value = text;
  analyze(text); // not the field's value, which has lost the file's line endings
}

function open(file) {
  const refuse = (cause) => (byId("error").textContent = `${file.name} ${cause}`);
  if (file.size > LARGEST_FILE) return refuse("is too large: this page takes up to 2 MiB. Use “metaphrase analyze”.");
  const reader = new FileReader();
  reader.onerror = () => refuse("could not be read.");
  reader.onload = () => {
    if (!/^%PDF-|[\0\ufffd]/.test(reader.result)) return load(reader.result);
    refuse("is not plain text in UTF-8. Save it as that, or paste its text here.");
  };
  reader.readAsText(file);
}

function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function copy() {
  try {
    await navigator.clipboard.writeText(reading.literal());
    say("Copied the literal text.");
  } catch {
    // Browsers give the clipboard only to pages on localhost or HTTPS.
    getSelection().selectAllChildren(byId("literal"));
    say("The literal text is selected: copy it with Ctrl+C or the menu.");
  }
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  analyze(byId("text").value);
};
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("form").requestSubmit();
};
byId("open").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  if (target.files.length) open(target.files[0]);
  target.value = ""; // so that the same file can be opened again
};
byId("copy").onclick = copy;
byId("save-text").onclick = () => download("literal.txt", "text/plain", reading.literal());
byId("save-json").onclick = () =>
  download("analysis.jsonl", "application/jsonl", `${JSON.stringify(reading.revisedRecord())}\n`);

for (const [name, text] of Object.entries(EXAMPLES)) {
  const button = element("button", { type: "button", class: "small" }, name);
  button.onclick = () => load(text);
  byId("examples").append(button);
}
