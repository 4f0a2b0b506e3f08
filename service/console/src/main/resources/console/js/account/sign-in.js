import { useState } from "preact/hooks";
import { api } from "../lib/api.js";
import { useAction } from "../lib/async.js";
import { html } from "../lib/html.js";
import { Button, Field, Form } from "../ui/controls.js";
import { Failure } from "../ui/states.js";

/** @param {{onSignedIn: () => void, linkError?: Error}} props */
export function SignInForm({ onSignedIn, linkError }) {
  const [email, setEmail] = useState("");
  const [password, setPassword] = useState("");
  const [organization, setOrganization] = useState("");
  const action = useAction(() =>
    api("POST", "/api/v2/session", { body: { email, password, organization } }).then(onSignedIn),
  );
  return html`<${Form} onSubmit=${action.run}>
    <${Field} label="Email" type="email" autocomplete="username" required value=${email} onChange=${setEmail} />
    <${Field} label="Password" type="password" autocomplete="current-password" required value=${password} onChange=${setPassword} />
    <details>
      <summary class="muted small">I am in several organizations</summary>
      <${Field} label="Organization id" value=${organization} onChange=${setOrganization} />
    </details>
    <${Failure} error=${action.error ?? linkError} />
    <${Button} type="submit" kind="primary" disabled=${action.busy}>Sign in<//>
    <p class="muted small">No password yet? Open the link that <code>millrace dev</code> printed, or ask an admin for one.</p>
  <//>`;
}
