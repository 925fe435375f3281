import { nameOf } from "./details.js";
import { byId, element, fill, meter } from "./dom.js";

const NAMES_SHOWN = 2;

/** List the source domains, commonest first. Pressing one calls `onFilter` with it; pressing it again, with null. */
export function drawDomains(figures, pressed, onFilter) {
  const mappings = figures.map((figure) => figure.found.mapping).filter(Boolean);
  const groups = grouped(mappings, (mapping) => mapping.source);
  const focused = byId("domains").contains(document.activeElement) && document.activeElement.value;
  const buttons = groups.map(([source, own]) => {
    const names = grouped(own, nameOf).map(([name]) => name);
    const more = names.length > NAMES_SHOWN ? ", …" : "";
    const button = element(
      "button",
      { value: source, "aria-pressed": source === pressed },
      element("strong", {}, `${source} `),
      meter(own.length / groups[0][1].length),
      element("span", { class: "number" }, `${own.length} `),
      element("span", { class: "quiet" }, names.slice(0, NAMES_SHOWN).join(", ") + more),
    );
    button.onclick = () => onFilter(source === pressed ? null : source);
    return button;
  });
  fill(byId("domains"), buttons.map((button) => element("li", {}, button)));
  buttons.find((button) => button.value === focused)?.focus({ preventScroll: true });
  byId("no-domains").hidden = groups.length > 0;
}

const grouped = (mappings, key) => [...Map.groupBy(mappings, key)].sort((a, b) => b[1].length - a[1].length);
