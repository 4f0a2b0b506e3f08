import { useState } from "preact/hooks";
import { api } from "../../lib/api.js";
import { useAction, useLoad } from "../../lib/async.js";
import { html } from "../../lib/html.js";
import { href } from "../../lib/router.js";
import { useSession } from "../../lib/session.js";
import { Button, Field } from "../../ui/controls.js";
import { Page } from "../../ui/page.js";
import { Empty, Failure, Loaded } from "../../ui/states.js";
import { CONFIG, cloneAndOpen, editorLink, PIPELINES } from "../service.js";

/** @typedef {import("../steps.js").Step} Step */

export function LibraryPage() {
  const mayClone = useSession().can("logs_create_pipelines");
  const [search, setSearch] = useState("");
  const clone = useAction(cloneAndOpen);
  const load = useLoad(
    (signal) => Promise.all([`${CONFIG}/integration-pipelines`, PIPELINES].map((path) => api("GET", path, { signal }))),
    [],
  );
  /** @param {Step[][]} lists */
  const groups = ([library, own]) => {
    const found = library.filter(({ name, integration }) =>
      [name, ...integration.sources, ...integration.formats]
        .join(" ")
        .toLowerCase()
        .includes(search.trim().toLowerCase()),
    );
    if (!found.length) return html`<${Empty} title="Nothing in the library matches" />`;
    return [...new Set(found.map((each) => each.integration.group))].map(
      (group) => html`<h2>${group}</h2>
        <div class="library">
          ${found
            .filter((each) => each.integration.group === group)
            .map(
              ({ id, name, integration }) => html`<article class="card padded stack" key=${id}>
                <div class="row">
                  <h3 class="grow clipped"><a href=${editorLink(id)}>${name}</a></h3>
                  ${own.some((each) => each.id === id) && html`<span class="badge good">Installed</span>`}
                  ${mayClone && html`<${Button} icon="copy" label=${`Clone ${name}`} disabled=${clone.busy} onClick=${() => clone.run(id)}>Clone<//>`}
                </div>
                <code>${integration.sources.map((/** @type {string} */ source) => `source:${source}`).join(" ")}</code>
                <p class="muted small">${integration.formats.join(". ").replaceAll("`", "")}.</p>
              </article>`,
            )}
        </div>`,
    );
  };
  return html`<${Page} title="Library" back=${href("/pipelines")}
    subtitle="Each is installed when the first log of its source arrives. Clone one to change it.">
    <${Field} type="search" label="Find a program or a format" value=${search} onChange=${setSearch} />
    <${Failure} error=${clone.error} />
    <${Loaded} load=${load}>${groups}<//>
  <//>`;
}
