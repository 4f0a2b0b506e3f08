import { useErrorBoundary } from "preact/hooks";
import { useLoad } from "./lib/async.js";
import { html } from "./lib/html.js";
import { href, useRoute } from "./lib/router.js";
import { useSession } from "./lib/session.js";
import { toggleTheme } from "./lib/theme.js";
import { ACCOUNT, SECTIONS } from "./sections.js";
import { Button } from "./ui/controls.js";
import { Icon } from "./ui/icon.js";
import { Brand } from "./ui/page.js";
import { Empty, Failure, Loaded } from "./ui/states.js";

/** The navigation, and the section that the address names. @param {{onSignOut: () => void}} props */
export function Shell({ onSignOut }) {
  const { user, can, canSome } = useSession();
  const route = useRoute();
  const offered = SECTIONS.filter((section) => section.needs.some(section.unconfined ? can : canSome));
  const name = route.segments[0] ?? offered[0]?.name ?? ACCOUNT.name;
  const section = [...offered, ACCOUNT].find((each) => each.name === name);
  /** @param {import("./sections.js").Section} target @param {string} text */
  const link = (
    target,
    text,
  ) => html`<a href=${href(`/${target.name}`)} aria-current=${target === section ? "page" : undefined}>
    <${Icon} name=${target.icon} /><span class="clipped">${text}</span>
  </a>`;
  return html`<div class="shell">
    <nav class="sidebar" aria-label="Sections">
      <${Brand} />
      ${offered.map((each) => link(each, each.title))}
      <footer>
        ${link(ACCOUNT, user.email)}
        <div class="row">
          <${Button} kind="quiet" icon="theme" label="Switch between light and dark" onClick=${toggleTheme} />
          <${Button} kind="quiet" icon="signOut" label="Sign out" onClick=${onSignOut} />
          <a class="small" href="/api/reference" target="_blank">API</a>
        </div>
      </footer>
    </nav>
    <main>
      ${
        section
          ? html`<${SectionView} key=${name} section=${section} route=${route} />`
          : html`<${Empty} title="No such page">It does not exist, or your role cannot use it.<//>`
      }
    </main>
  </div>`;
}

/** @param {{section: import("./sections.js").Section, route: import("./lib/router.js").Route}} props */
function SectionView({ section, route }) {
  const module = useLoad(section.load, []);
  const [crash, retry] = useErrorBoundary((error) => console.error(error));
  if (crash) return html`<div class="page"><${Failure} error=${crash} onRetry=${retry} /></div>`;
  return html`<${Loaded} load=${module}>${(/** @type {any} */ loaded) => html`<${loaded.default} route=${route} />`}<//>`;
}
