import { byId } from "./dom.js";

const MARGIN = 12;

/** Scroll nodes into the part of the window that the bar and the sheet leave free. If all do not fit, the first does. */
export function reveal(...nodes) {
  const isSheet = getComputedStyle(byId("panel")).position === "fixed" && byId("panel").offsetHeight;
  const isUnderBar = byId("bar").compareDocumentPosition(nodes[0]) & Node.DOCUMENT_POSITION_FOLLOWING;
  const top = (isUnderBar ? byId("bar").offsetHeight : 0) + MARGIN;
  const bottom = (isSheet ? byId("panel").getBoundingClientRect().top : innerHeight) - MARGIN;
  const boxes = nodes.map((node) => node.getBoundingClientRect());
  let [high, low] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
  if (low - high > bottom - top) [high, low] = [boxes[0].top, boxes[0].bottom];
  if (high < top || low > bottom) scrollBy(0, high - top - Math.max(0, bottom - top - (low - high)) / 3);
}

/** Scroll the form away, as far as the panel beside the text needs to be seen whole. */
export function revealPanel() {
  const hidden = byId("panel").getBoundingClientRect().bottom - innerHeight;
  if (hidden > 0) scrollBy(0, Math.min(hidden + MARGIN, byId("bar").getBoundingClientRect().top));
}

/** Bring the results up if they start low in the window. */
export function revealResults() {
  if (byId("bar").getBoundingClientRect().top > 0.6 * innerHeight) byId("bar").scrollIntoView();
}

/** Keep the panel under the bar, whose height varies, and keep the keyboard's focus from going behind either. */
export function watchViewport() {
  const measure = () => document.documentElement.style.setProperty("--bar", `${byId("bar").offsetHeight}px`);
  new ResizeObserver(measure).observe(byId("bar"));
  document.addEventListener("keyup", ({ key, target }) => {
    if (key === "Tab" && target !== document.body && !target.closest("#bar, #panel")) reveal(target);
  });
}
