import { html } from "../lib/html.js";
import { EditorPage } from "./editor/page.js";
import { HistoryPage } from "./history/page.js";
import { LibraryPage } from "./list/library.js";
import { ListPage } from "./list/page.js";

/** @param {{route: import("../lib/router.js").Route}} props */
export default function Pipelines({ route }) {
  const page = route.segments[1];
  if (!page) return html`<${ListPage} />`;
  if (page === "library") return html`<${LibraryPage} />`;
  if (page === "history") return html`<${HistoryPage} version=${route.query.version} />`;
  return html`<${EditorPage} key=${page} id=${page === "new" ? undefined : page} query=${route.query} />`;
}
