import { html } from "../lib/html.js";
import { ServiceMap } from "./service-map.js";
import { TracePage } from "./trace.js";

/** @param {{route: import("../lib/router.js").Route}} props */
export default function Traces({ route }) {
  const [, id] = route.segments;
  return id
    ? html`<${TracePage} key=${id} id=${id} span=${route.query.span} />`
    : html`<${ServiceMap} route=${route} />`;
}
