import { useState } from "preact/hooks";
import { api } from "../lib/api.js";
import { useAction } from "../lib/async.js";
import { html } from "../lib/html.js";
import { useSession } from "../lib/session.js";
import { Button, Field, Form } from "../ui/controls.js";
import { Page } from "../ui/page.js";
import { Failure } from "../ui/states.js";
import { toast } from "../ui/toasts.js";

export default function Account() {
  const { user } = useSession();
  const [current, setCurrent] = useState("");
  const [chosen, setChosen] = useState("");
  const action = useAction(async () => {
    const body = { current_password: current || undefined, new_password: chosen };
    await api("PUT", "/api/v2/session/password", { body });
    setCurrent("");
    setChosen("");
    toast("Password changed. Your other sessions have ended.");
  });
  return html`<${Page} title="Your account" subtitle="${user.email} in ${user.organization.name} (${user.organization.id})">
    <${Form} class="card padded stack" onSubmit=${action.run}>
      <h2>Password</h2>
      <${Field} label="Current password" type="password" autocomplete="current-password" value=${current} onChange=${setCurrent}
        hint="Not needed if you signed in with a link." />
      <${Field} label="New password" type="password" autocomplete="new-password" required value=${chosen} onChange=${setChosen} />
      <${Failure} error=${action.error} />
      <div><${Button} type="submit" kind="primary" disabled=${action.busy}>Change password<//></div>
    <//>
  <//>`;
}
