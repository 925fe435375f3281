import { byId, element, fill, meter } from "./dom.js";

const PARTS_OF_SPEECH = { NOUN: "noun", VERB: "verb", ADJ: "adjective", ADV: "adverb", ADP: "preposition" };

/** Fill the panel. `onChoose` gets the index of a choice, or null for the original wording. */
export function drawDetails(finding, onChoose) {
  const part = PARTS_OF_SPEECH[finding.pos];
  const kind = finding.isIdiom ? (finding.phrasal ? "Phrasal verb" : "Idiom") : part ? `Metaphor · ${part}` : "Metaphor";
  byId("kind").textContent = kind;
  const title = element("h2", { tabindex: -1 }, finding.text);
  const body = finding.isIdiom ? idiomParts(finding) : wordParts(finding);
  const words = finding.words.flatMap((word) => [element("h3", {}, word.text), ...wordParts(word), ...nearby(word)]);
  const choices = finding.choices.length ? [wording(finding, onChoose)] : nearby(finding);
  fill(byId("details"), [title, ...body, ...choices, ...words]);
}

function idiomParts(idiom) {
  const meaning = element("p", {}, element("i", {}, idiom.idiom), `: ${idiom.meaning}`);
  return [meaning, ...mapping(idiom.mapping), gauge("Score", idiom.score, idiom.score)];
}

function wordParts(word) {
  const gauges = [gauge("Score", word.score, word.score), gauge("Novelty", word.novelty, (word.novelty + 1) / 2)];
  return [...mapping(word.mapping), ...gauges];
}

function gauge(name, value, share) {
  return element("p", { class: "gauge" }, `${name} `, meter(share), element("span", { class: "number" }, value.toFixed(2)));
}

function mapping(found) {
  if (!found) return [element("p", { class: "quiet" }, "No mapping found.")];
  const notes = [
    found.target_word && `Said of “${found.target_word}”.`,
    found.target_concept && found.source_concept && `Concepts: ${found.target_concept} is ${found.source_concept}.`,
  ];
  const name = element("strong", {}, `${found.target} IS ${found.source}`);
  return [element("p", { class: "mapping" }, name, element("span", { class: "quiet" }, notes.filter(Boolean).join(" ")))];
}

/** The alternatives of a word that is never replaced alone. */
function nearby({ alternatives = [] }) {
  const list = alternatives.map((alternative) => alternative.text).join(", ");
  return list ? [element("p", { class: "quiet" }, `Close in meaning: ${list}.`)] : [];
}

function wording(finding, onChoose) {
  const heading = element("legend", { class: "heading" }, "In the literal text");
  const option = (index, text, note) => {
    const radio = element("input", { type: "radio", name: "wording" });
    radio.checked = finding.chosen === index;
    radio.addEventListener("change", () => onChoose(index));
    return element("label", {}, radio, element("span", {}, text), " ", element("span", { class: "quiet number" }, note));
  };
  const choices = finding.choices.map((choice, index) => option(index, choice.text, choice.score?.toFixed(2) ?? ""));
  return element("fieldset", {}, heading, option(null, finding.text, "as written"), ...choices);
}
