import { useEffect, useRef, useState } from "preact/hooks";

/** @typedef {{rows: any[] | undefined, warnings: any[], cursor?: string, error?: Error, loading: boolean}} Pages */

/**
 * A list that the API gives a page at a time, through `meta.page.after`. The last rows stay until the next arrive.
 *
 * @param {(cursor: string | undefined, signal: AbortSignal) => Promise<{data: any[], meta?: any}>} load
 * @param {unknown[]} inputs
 */
export function usePages(load, inputs) {
  const [state, setState] = useState(/** @type {Pages} */ ({ rows: undefined, warnings: [], loading: true }));
  const [round, setRound] = useState(0);
  const abort = useRef(new AbortController());
  /** @param {string} [cursor] */
  const fetchPage = async (cursor) => {
    abort.current.abort();
    abort.current = new AbortController();
    const { signal } = abort.current;
    setState((old) => ({ ...old, cursor, error: undefined, loading: true }));
    try {
      const { data, meta } = await load(cursor, signal);
      if (signal.aborted) return;
      setState((old) => ({
        rows: cursor ? [...(old.rows ?? []), ...data] : data,
        warnings: [...(cursor ? old.warnings : []), ...(meta?.warnings ?? [])],
        cursor: meta?.page?.after,
        loading: false,
      }));
    } catch (caught) {
      const error = /** @type {Error} */ (caught);
      if (!signal.aborted) setState((old) => ({ ...old, rows: cursor ? old.rows : undefined, error, loading: false }));
    }
  };
  useEffect(() => {
    fetchPage();
    return () => abort.current.abort();
  }, [...inputs, round]);
  return {
    ...state,
    /** Absent while a page is on its way, and after the last. */
    more: state.cursor && !state.loading ? () => fetchPage(state.cursor) : undefined,
    reload: () => setRound((old) => old + 1),
  };
}
