import { byId, element, fill, meter } from "./dom.js";

/** List the source domains, commonest first. Pressing one calls `onFilter` with its findings; again, with null. */
export function drawDomains(reading, onFilter) {
  const mapped = reading.selectable.filter((finding) => finding.mapping);
  const groups = grouped(mapped, (finding) => finding.mapping.source);
  const buttons = groups.map(([source, findings]) => {
    const targets = grouped(findings, (finding) => finding.mapping.target).map(([target]) => target.toLowerCase());
    const button = element(
      "button",
      { "aria-pressed": false },
      element("strong", {}, `${source} `),
      element("span", { class: "number" }, `${findings.length} `),
      meter(findings.length / groups[0][1].length),
      element("span", { class: "quiet" }, `for ${targets.slice(0, 3).join(", ")}${targets.length > 3 ? ", …" : ""}`),
    );
    button.addEventListener("click", () => {
      const pressed = button.getAttribute("aria-pressed") === "false";
      for (const other of buttons) other.setAttribute("aria-pressed", pressed && other === button);
      onFilter(pressed ? findings : null);
    });
    return button;
  });
  fill(byId("domains"), buttons.map((button) => element("li", {}, button)));
  byId("summary").hidden = !groups.length;
}

const grouped = (findings, key) => [...Map.groupBy(findings, key)].sort((a, b) => b[1].length - a[1].length);
