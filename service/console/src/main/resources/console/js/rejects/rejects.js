import { useEffect, useState } from "preact/hooks";
import { api } from "../lib/api.js";
import { useLoad } from "../lib/async.js";
import { count, dateTime, words } from "../lib/format.js";
import { html } from "../lib/html.js";
import { usePages } from "../lib/pages.js";
import { href } from "../lib/router.js";
import { useSession } from "../lib/session.js";
import { Button } from "../ui/controls.js";
import { Page, Tabs } from "../ui/page.js";
import { Empty, Failure, Loading } from "../ui/states.js";
import { Table } from "../ui/table.js";
import { RejectDialog } from "./reject.js";
import { ReplayDialog } from "./replay.js";

const REJECTS = "/api/v2/logs/rejects";
const PREVIEW = 200;

/** @param {{route: import("../lib/router.js").Route}} props */
export default function Rejects({ route }) {
  const { reason } = route.query;
  const mayReplay = useSession().can("logs_replay_rejects");
  const counts = useLoad((signal) => api("GET", `${REJECTS}/counts`, { signal }), [reason]);
  const rejects = usePages(
    (cursor, signal) =>
      api("GET", REJECTS, { query: { "filter[reason]": reason, "page[limit]": 50, "page[cursor]": cursor }, signal }),
    [reason],
  );
  const [chosen, setChosen] = useState(/** @type {string[]} */ ([]));
  const [opened, setOpened] = useState(null);
  const [replaying, setReplaying] = useState(/** @type {import("./replay.js").Selection | null} */ (null));
  useEffect(() => setChosen([]), [reason]);
  const refresh = () => {
    setChosen([]);
    counts.reload();
    rejects.reload();
  };
  /** @type {Record<string, number>} */
  const byReason = { ...(reason && { [reason]: 0 }), ...counts.data?.data };
  const total = Object.values(byReason).reduce((sum, each) => sum + each, 0);
  const inView = reason ? byReason[reason] : total;
  const tabs = [["", total], ...Object.entries(byReason).sort()].map(([name, number]) => ({
    href: href("/rejects", { reason: name }),
    title: `${words(String(name || "all"))} (${count(Number(number))})`,
    current: name === (reason ?? ""),
  }));
  const replayAll = () => setReplaying({ total: inView, reasons: reason ? [reason] : undefined });
  const actions = html`<${Button} icon="refresh" label="Refresh" onClick=${refresh} />
    ${
      mayReplay &&
      inView > 0 &&
      html`<${Button} disabled=${!chosen.length} onClick=${() => setReplaying({ total: chosen.length, ids: chosen })}>Replay selected<//>
        <${Button} kind="primary" icon="play" onClick=${replayAll}>Replay all ${count(inView)}<//>`
    }`;
  const { rows } = rejects;
  const columns = [...(mayReplay ? [choiceColumn(rows ?? [], chosen, setChosen)] : []), ...columnsOf(setOpened)];
  return html`<${Page} title="Rejects" subtitle="Logs that were not indexed whole. They are kept for 14 days." actions=${actions}>
    ${counts.data && html`<${Tabs} label="Reasons" tabs=${tabs} />`}
    <${Failure} error=${rejects.error ?? counts.error} onRetry=${refresh} />
    ${!rows && !rejects.error && html`<${Loading} />`}
    ${rows?.length === 0 && html`<div class="card"><${Empty} title="No rejects">A log that is too old, too large or breaks a rule would wait here.<//></div>`}
    ${Boolean(rows?.length) && html`<${Table} label="Rejects" columns=${columns} rows=${rows} />`}
    ${rejects.more && html`<div><${Button} onClick=${rejects.more}>Show more<//></div>`}
    ${opened && html`<${RejectDialog} reject=${opened} onClose=${() => setOpened(null)} />`}
    ${replaying && html`<${ReplayDialog} selection=${replaying} onChange=${refresh} onClose=${() => setReplaying(null)} />`}
  <//>`;
}

/** @param {(reject: any) => void} open @returns {import("../ui/table.js").Column[]} */
function columnsOf(open) {
  return [
    ["Received", ({ attributes }) => dateTime(attributes.received_at), "tight"],
    [
      "Reason",
      ({ attributes }) =>
        html`<span class="badge warning" title=${attributes.detail}>${words(attributes.reason)}</span>`,
      "tight",
    ],
    ["Source", ({ attributes }) => attributes.source ?? "–"],
    [
      "Original",
      ({ attributes }) => html`<button type="button" class="link mono clipped" onClick=${() => open(attributes)}>
        ${attributes.withheld ? "(withheld)" : attributes.original.slice(0, PREVIEW) || "(empty)"}
      </button>`,
      "rest",
    ],
  ];
}

/** @param {{id: string}[]} rows @param {string[]} chosen @param {(ids: string[]) => void} choose @returns {import("../ui/table.js").Column} */
function choiceColumn(rows, chosen, choose) {
  const all = chosen.length === rows.length;
  return [
    html`<input type="checkbox" aria-label="Select all that are listed" checked=${all} onChange=${() => choose(all ? [] : rows.map(({ id }) => id))} />`,
    (
      { id },
      index,
    ) => html`<input type="checkbox" aria-label="Select reject ${index + 1}" checked=${chosen.includes(id)}
      onChange=${() => choose(chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id])} />`,
    "tight",
  ];
}
