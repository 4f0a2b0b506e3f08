import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { tryRules } from "./matching.js";

/** @typedef {{results: import("./matching.js").Result[], faults: import("../faults.js").Fault[], error?: Error}} Trial */

/**
 * Tries rules on lines at each keystroke. Unlike `useLoad`, it asks before the keystroke is painted, and shows every
 * answer that is newer than the last, so that results keep up with fast typing.
 *
 * @param {import("./matching.js").Grok} grok @param {string[]} lines
 */
export function useTrial(grok, lines) {
  const [trial, setTrial] = useState(/** @type {Trial} */ ({ results: [], faults: [] }));
  const turns = useRef({ asked: 0, shown: 0 }).current;
  const run = async () => {
    const turn = ++turns.asked;
    /** @type {Trial} */
    const answer = await tryRules(grok, lines).catch((error) => ({ results: [], faults: [], error }));
    if (turn < turns.shown) return;
    turns.shown = turn;
    // Rules are faulty in the middle of every token, so the last results stay, for the lines that they are of.
    setTrial((old) => (answer.faults.length ? { ...answer, results: old.results } : answer));
  };
  useLayoutEffect(() => void run(), [JSON.stringify([grok, lines])]);
  const results = trial.results.map((result, index) =>
    trial.faults.length && result.line !== lines[index] ? undefined : result,
  );
  return { ...trial, results, retry: run };
}
