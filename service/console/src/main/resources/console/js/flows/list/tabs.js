import { html } from "../../lib/html.js";
import { href } from "../../lib/router.js";
import { Tabs } from "../../ui/page.js";

/** @param {{current: "Flows" | "Functions"}} props */
export function FlowTabs({ current }) {
  const tabs = Object.entries({ Flows: "/flows", Functions: "/flows/functions" }).map(([title, path]) => ({
    title,
    href: href(path),
    current: title === current,
  }));
  return html`<${Tabs} label="Flows and functions" tabs=${tabs} />`;
}
