import { element } from "./dom.js";

export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether the text reached the clipboard. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers give that interface only to pages on localhost or HTTPS. The older command works on plain HTTP too.
    const [focused, field] = [document.activeElement, element("textarea", { class: "unseen", readonly: "" }, text)];
    document.body.append(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    focused.focus({ preventScroll: true });
    return isCopied;
  }
}
