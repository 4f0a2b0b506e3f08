import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { queryString } from "./api.js";

/** @typedef {{segments: string[], query: Record<string, string>}} Route */

/** @type {Set<() => void>} */
const listeners = new Set();
/** @type {Set<object>} */
const unsavedEdits = new Set();
let shown = location.hash;

addEventListener("hashchange", () => {
  if (pathOf(location.hash) !== pathOf(shown) && !mayDiscardEdits()) {
    history.pushState(null, "", shown);
  } else {
    announce();
  }
});

addEventListener("beforeunload", (event) => {
  if (unsavedEdits.size) event.preventDefault();
});

/** The address bar's state, after the `#`. @returns {Route} */
export function useRoute() {
  const [hash, setHash] = useState(shown);
  useEffect(() => {
    const listener = () => setHash(shown);
    listeners.add(listener);
    listener();
    return () => void listeners.delete(listener);
  }, []);
  const url = new URL(hash.replace(/^#?\/*/, "/"), location.origin);
  return { segments: url.pathname.split("/").filter(Boolean), query: Object.fromEntries(url.searchParams) };
}

/** @param {string} path such as "/logs" @param {Record<string, string | number | undefined>} [query] */
export function href(path, query = {}) {
  return `#${path}${queryString(query)}`;
}

/** Goes somewhere on the console's own behalf, as after saving. @param {string} target from {@link href} @param {{replace?: boolean}} [options] */
export function navigate(target, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", target);
  announce();
}

/** While there are edits, leaving the page asks first. @param {boolean} hasEdits */
export function useUnsavedEdits(hasEdits) {
  // Any later, and a link that is followed right after an edit or a save would go by the state before it.
  useLayoutEffect(() => {
    const token = {};
    if (hasEdits) unsavedEdits.add(token);
    return () => void unsavedEdits.delete(token);
  }, [hasEdits]);
}

export function mayDiscardEdits() {
  return !unsavedEdits.size || confirm("Discard your unsaved changes?");
}

function announce() {
  shown = location.hash;
  for (const listener of listeners) listener();
}

/** @param {string} hash */
function pathOf(hash) {
  return hash.split("?")[0];
}
