import { html } from "../lib/html.js";

const PATHS = {
  add: "M12 5v14M5 12h14",
  back: "M15 6l-6 6 6 6",
  branch: "M3 10h4v4H3zM17 4h4v4h-4zM17 16h4v4h-4zM7 12h5M17 6h-5v12h5",
  check: "M5 13l4 4 10-10",
  close: "M6 6l12 12M18 6L6 18",
  columns: "M4 5h16v14H4zM10 5v14M15 5v14",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  database: "M5 6a7 2.500 0 1 0 14 0A7 2.500 0 1 0 5 6v12a7 2.500 0 0 0 14 0V6M5 12a7 2.500 0 0 0 14 0",
  down: "M6 9l6 6 6-6",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  file: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6",
  grip: "M9 6h.1M15 6h.1M9 12h.1M15 12h.1M9 18h.1M15 18h.1",
  history: "M4 12a8 8 0 1 0 2.500-5.800M4 4v4h4M12 8v4l3 2",
  lock: "M6 11h12v9H6zM9 11V8a3 3 0 0 1 6 0v3",
  overview: "M4 4v16h16M8 15l4-5 3 3 5-7",
  pause: "M9 5v14M15 5v14",
  pipelines: "M4 5h16l-6 8v6l-4-2v-4z",
  play: "M8 5l11 7-11 7z",
  refresh: "M20 12a8 8 0 1 1-2.500-5.800M20 4v4h-4",
  rejects: "M12 4l9 16H3zM12 10v4M12 17h.1",
  remove: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  right: "M9 6l6 6-6 6",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14M16 16l5 5",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  signOut: "M10 4H5v16h5M15 8l4 4-4 4M19 12H9",
  theme: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10",
  traces: "M4 6h16M7 12h8M11 18h8",
  up: "M6 15l6-6 6 6",
  user: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M5 20a7 5 0 0 1 14 0",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {{name: IconName}} props */
export function Icon({ name }) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}
