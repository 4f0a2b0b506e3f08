import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SignInForm } from "./account/sign-in.js";
import { ApiError, api, apiEvents } from "./lib/api.js";
import { useLoad } from "./lib/async.js";
import { html } from "./lib/html.js";
import { href, mayDiscardEdits, navigate, useRoute } from "./lib/router.js";
import { UserContext } from "./lib/session.js";
import { restoreTheme } from "./lib/theme.js";
import { Shell } from "./shell.js";
import { Dialog } from "./ui/dialog.js";
import { Brand } from "./ui/page.js";
import { Loaded, Loading } from "./ui/states.js";
import { Toasts, toast } from "./ui/toasts.js";

const CURRENT_USER = "/api/v2/current_user";

/** @returns {Promise<import("./lib/session.js").User | null>} */
async function signedInUser() {
  try {
    const { data } = await api("GET", CURRENT_USER);
    return { id: data.id, ...data.attributes };
  } catch (error) {
    if (error instanceof ApiError && (error.status === 401 || error.status === 403)) return null;
    throw error;
  }
}

async function signOut() {
  if (mayDiscardEdits()) {
    await api("DELETE", "/api/v2/session").then(
      () => location.assign("/"),
      (error) => toast(error.message, "danger"),
    );
  }
}

/** Uses up a one-time link, and takes it out of the address bar. @param {{token: string, onDone: (error?: Error) => void}} props */
function Welcome({ token, onDone }) {
  useEffect(() => {
    api("POST", "/api/v2/session/link", { body: { token } })
      .then(() => onDone(), onDone)
      .then(() => navigate(href("/"), { replace: true }));
  }, [token]);
  return html`<${Loading} />`;
}

/** @param {{linkError?: Error}} props */
function Session({ linkError }) {
  const session = useLoad(signedInUser, []);
  const [lastUser, setLastUser] = useState(session.data);
  useEffect(() => {
    if (session.data) setLastUser(session.data);
  }, [session.data]);
  useEffect(() => {
    /** @param {Event} event */
    const recheck = (event) => /** @type {CustomEvent} */ (event).detail !== CURRENT_USER && session.reload();
    apiEvents.addEventListener("forbidden", recheck);
    return () => apiEvents.removeEventListener("forbidden", recheck);
  }, []);
  const user = session.data ?? lastUser;
  const form = html`<${SignInForm} onSignedIn=${session.reload} linkError=${linkError} />`;
  if (!user) {
    return html`<${Loaded} load=${session}>${() => html`<main class="card entrance stack"><${Brand} />${form}</main>`}<//>`;
  }
  // When a session ends, the page stays behind the dialog, and so do its unsaved edits.
  return html`<${UserContext.Provider} value=${user}>
    <${Shell} key=${user.id} onSignOut=${signOut} />
    ${!session.data && html`<${Dialog} title="Your session has ended" onClose=${signOut}>${form}<//>`}
  <//>`;
}

function Console() {
  const { segments, query } = useRoute();
  const [linkError, setLinkError] = useState(/** @type {Error | undefined} */ (undefined));
  return html`${
    segments[0] === "welcome"
      ? html`<${Welcome} token=${query.token} onDone=${setLinkError} />`
      : html`<${Session} linkError=${linkError} />`
  }
    <${Toasts} />`;
}

restoreTheme();
render(html`<${Console} />`, /** @type {HTMLElement} */ (document.getElementById("console")));
