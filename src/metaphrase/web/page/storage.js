import { byId } from "./dom.js";

// The user's work is kept in sessionStorage, which belongs to one tab and is never sent anywhere.

export function recall(name, otherwise) {
  try {
    return JSON.parse(sessionStorage.getItem(name)) ?? otherwise;
  } catch {
    return otherwise; // the browser forbids storage
  }
}

const lost = new Set();

export function keep(name, value) {
  try {
    sessionStorage.removeItem(name); // so that an outdated value does not stay if the new one has no room
    sessionStorage.setItem(name, JSON.stringify(value));
    lost.delete(name);
  } catch {
    lost.add(name);
  }
  byId("unsaved").hidden = !lost.size;
}

addEventListener("beforeunload", (event) => lost.size && event.preventDefault());
