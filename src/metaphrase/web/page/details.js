import { byId, element, fill, meter } from "./dom.js";
import { AS_WRITTEN } from "./figure.js";

const PARTS_OF_SPEECH = { NOUN: "noun", VERB: "verb", ADJ: "adjective", ADV: "adverb", ADP: "preposition" };
const PREVIEW_REACH = 45;

export const nameOf = (mapping) => mapping.name ?? `${mapping.target} IS ${mapping.source}`;

/** Fill the panel: the meaning and the name first, then the wordings, and the scores last. */
export function drawDetails(figure, onChoose, onDone) {
  const { found } = figure;
  const parts = [
    element("h2", {}, found.text, " ", element("span", { class: "quiet" }, kindOf(figure))),
    found.meaning && element("p", { class: "meaning" }, ...dictionaryForm(figure), found.meaning),
    found.mapping && mapping(found.mapping),
    wordings(figure, onChoose, onDone),
    gauge("Score", found.score, found.score),
    !figure.isIdiom && gauge("Novelty", found.novelty, (found.novelty + 1) / 2),
    concepts(found.mapping),
  ];
  fill(byId("details"), parts.filter(Boolean));
  byId("details").scrollTop = 0;
  drawPreview(figure);
}

/** The literal words around a figure. On a narrow screen they show a choice's result within the sheet. */
export function drawPreview({ sentence, found }) {
  const own = (edit) => edit.figures?.some((figure) => figure.found === found);
  const pieces = sentence.pieces();
  const length = (some) => some.reduce((sum, piece) => sum + piece.text.length, 0);
  const growth = (edit) => edit.text.length - sentence.slice(edit.start, edit.end).length;
  const earlier = sentence.edits.filter((edit) => edit.end <= found.start);
  let start = sentence.slice(sentence.start, found.start).length + earlier.reduce((sum, edit) => sum + growth(edit), 0);
  let end = start + found.text.length;
  if (pieces.some(own)) {
    start = length(pieces.slice(0, pieces.findIndex(own)));
    end = length(pieces.slice(0, pieces.findLastIndex(own) + 1));
  }
  const text = pieces.map((piece) => piece.text).join("");
  const [before, after] = [text.slice(0, start), text.slice(end).trimEnd()];
  byId("preview").replaceChildren(
    before.length > PREVIEW_REACH ? before.slice(-PREVIEW_REACH).replace(/^\S*/, "…") : before,
    element("ins", {}, text.slice(start, end)),
    after.length > PREVIEW_REACH ? after.slice(0, PREVIEW_REACH).replace(/\S*$/, "…") : after,
  );
}

function kindOf({ isIdiom, found }) {
  const kind = !isIdiom ? "metaphor" : found.phrasal ? "phrasal verb" : "idiom";
  const words = [found.worn && "worn", found.direct && "direct", kind].filter(Boolean).join(" ");
  return PARTS_OF_SPEECH[found.pos] ? `${words}, ${PARTS_OF_SPEECH[found.pos]}` : words;
}

const dictionaryForm = ({ isIdiom, found }) => (isIdiom ? [element("i", {}, found.idiom), ": "] : []);

function mapping(found) {
  const source = found.frame && found.frame !== found.source ? `${found.source} (${found.frame})` : found.source;
  const notes = [`Source: ${source}`, `Target: ${found.target}`, found.topic && `Topic: ${found.topic}`];
  const note = element("span", { class: "quiet" }, notes.filter(Boolean).join(" · "));
  return element("p", { class: "mapping" }, element("strong", {}, nameOf(found)), note);
}

function concepts(found) {
  const notes = [
    found?.target_word && `Said of “${found.target_word}”.`,
    found?.target_concept && found.source_concept && `Concepts: ${found.target_concept} is ${found.source_concept}.`,
  ].filter(Boolean);
  return notes.length > 0 && element("p", { class: "quiet" }, notes.join(" "));
}

function gauge(name, value, share) {
  return element("p", { class: "gauge quiet" }, `${name} `, meter(share), element("span", { class: "number" }, value.toFixed(2)));
}

function wordings(figure, onChoose, onDone) {
  const offers = figure.offers();
  const isChosen = ({ choice }) => choice.kind === figure.choice.kind && choice.text === figure.choice.text;
  const own = element("input", { id: "own", type: "text", autocomplete: "off", autocapitalize: "none", spellcheck: false });
  own.placeholder = own.ariaLabel = "Your own wording";
  own.value = offers.some(isChosen) ? "" : figure.choice.text;
  const radios = offers.map((offer) => {
    const radio = element("input", { type: "radio", name: "wording" });
    radio.checked = isChosen(offer);
    radio.onchange = () => {
      own.value = "";
      onChoose(offer.choice);
    };
    return radio;
  });
  own.oninput = () => {
    const text = own.value.trim();
    for (const [index, radio] of radios.entries()) radio.checked = !text && offers[index].choice === AS_WRITTEN;
    onChoose(text ? { kind: "words", text } : AS_WRITTEN);
  };
  const labels = offers.map(({ label, note }, index) =>
    element("label", {}, radios[index], element("span", {}, label), " ", element("span", { class: "quiet" }, note)),
  );
  // The field goes above the alternatives, which can be many.
  labels.splice(offers.filter(({ choice }) => choice.kind !== "words").length, 0, own);
  const group = element("fieldset", {}, element("legend", { class: "heading" }, "In the literal text"), ...labels);
  group.onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) onDone();
  };
  return group;
}
