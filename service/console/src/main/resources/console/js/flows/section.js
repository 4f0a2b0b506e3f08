import { html } from "../lib/html.js";
import { FlowPage } from "./editor/page.js";
import { FunctionPage } from "./functions/editor.js";
import { FunctionsPage } from "./functions/list.js";
import { ListPage } from "./list/page.js";

/** @param {{route: import("../lib/router.js").Route}} props */
export default function Flows({ route: { segments, query } }) {
  const [, page, name] = segments;
  if (page === "flow" && name) return html`<${FlowPage} key=${name} id=${name} tab=${query.tab} />`;
  if (page === "new") return html`<${FlowPage} key="/${name}" type=${name === "scheduled" ? name : "realtime"} />`;
  if (page === "new-function") return html`<${FunctionPage} key="/" />`;
  if (page === "functions")
    return name ? html`<${FunctionPage} key=${name} name=${name} />` : html`<${FunctionsPage} />`;
  return html`<${ListPage} query=${query} />`;
}
