import { useLayoutEffect, useState } from "preact/hooks";

/**
 * @template T
 * @typedef {{data: T | undefined, error: Error | undefined, loading: boolean, reload: () => void}} Load
 */

/**
 * Loads whenever the inputs change, and abandons the load before. The last data stays until the next arrives.
 *
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} load
 * @param {unknown[]} inputs
 * @param {{delay?: number, every?: number}} [timing] milliseconds to wait for more typing, and between refreshes
 * @returns {Load<T>}
 */
export function useLoad(load, inputs, { delay = 0, every } = {}) {
  const [state, setState] = useState(
    /** @type {Omit<Load<T>, "reload">} */ ({ data: undefined, error: undefined, loading: true }),
  );
  const [round, setRound] = useState(0);
  // A layout effect, so that outdated data is never shown as loaded, not even for a frame.
  useLayoutEffect(() => {
    const abort = new AbortController();
    const run = async () => {
      const result = await load(abort.signal).then(
        (data) => ({ data, error: undefined }),
        (/** @type {Error} */ error) => ({ error }),
      );
      if (abort.signal.aborted) return;
      setState((old) => ({ ...old, ...result, loading: false }));
      if (every) timer = setTimeout(run, every);
    };
    setState((old) => ({ ...old, loading: true }));
    let timer = setTimeout(run, delay);
    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [...inputs, round]);
  return { ...state, reload: () => setRound((old) => old + 1) };
}

/**
 * Something that the user sets off, with whether it is under way and how it failed.
 *
 * @template {unknown[]} A
 * @param {(...inputs: A) => Promise<unknown>} act
 */
export function useAction(act) {
  const [state, setState] = useState(/** @type {{busy: boolean, error?: Error}} */ ({ busy: false }));
  /** @param {A} inputs */
  const run = async (...inputs) => {
    setState({ busy: true });
    await act(...inputs).then(
      () => setState({ busy: false }),
      (/** @type {Error} */ error) => setState({ busy: false, error }),
    );
  };
  return { ...state, run };
}
