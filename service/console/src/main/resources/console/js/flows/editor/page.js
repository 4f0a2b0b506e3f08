import { api, exchange } from "../../lib/api.js";
import { useLoad } from "../../lib/async.js";
import { html } from "../../lib/html.js";
import { href } from "../../lib/router.js";
import { useSession } from "../../lib/session.js";
import { resources } from "../../settings/collection.js";
import { Page } from "../../ui/page.js";
import { Empty, Loaded } from "../../ui/states.js";
import { added } from "../draft.js";
import { FUNCTIONS, flowPath } from "../service.js";
import { Editor } from "./editor.js";

const CONFIG = "/api/v2/logs/config";

/**
 * What nodes can name. Where a list cannot be read, it is absent, and names are typed.
 *
 * @typedef {{functions: any[], streams?: any[], destinations?: any[], tables?: any[]}} Catalog
 */

/** @param {{id?: string, type?: string, tab?: string}} props with a type, and no id, for a new flow */
export function FlowPage({ id, type = "realtime", tab }) {
  const { can, canSome } = useSession();
  const blank = added({ name: "", type, nodes: [], edges: [] }, type === "scheduled" ? "query" : "source");
  const opened = useLoad(async (signal) => (id ? exchange("GET", flowPath(id), { signal }) : { data: blank }), []);
  const catalog = useLoad(async (signal) => {
    const [{ functions }, ...lists] = await Promise.all([
      api("GET", FUNCTIONS, { signal }),
      ...[
        canSome("logs_read_config") && api("GET", `${CONFIG}/streams`, { signal }).then(({ streams }) => streams),
        can("logs_read_config") && resources(`${CONFIG}/custom-destinations`, { query: { all_types: "true" } })(signal),
        canSome("logs_read_config") && resources(`${CONFIG}/reference-tables`)(signal),
      ].map((list) => (list ? list.catch(() => undefined) : undefined)),
    ]);
    const [streams, destinations, tables] = lists;
    return { functions, streams, destinations, tables };
  }, []);
  if (!id && !canSome("logs_create_flows")) return html`<${Empty} title="Your role cannot create flows" />`;
  if (!opened.data || !catalog.data) {
    return html`<${Page} title="Flow" back=${href("/flows")}><${Loaded} load=${opened.data ? catalog : opened} /><//>`;
  }
  return html`<${Editor} opened=${opened.data} catalog=${catalog.data} onStaleCatalog=${catalog.reload} tab=${tab} />`;
}
