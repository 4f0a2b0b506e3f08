import { useState } from "preact/hooks";
import { ApiError } from "../lib/api.js";
import { useLoad } from "../lib/async.js";
import { html } from "../lib/html.js";
import { Field } from "../ui/controls.js";
import { Copyable } from "../ui/copy.js";
import { Loaded } from "../ui/states.js";
import { RECIPES, withAddress } from "./shipper-recipes.js";

/** @typedef {import("./shipper-recipes.js").Recipe} Recipe */

/** Shows the configuration of the shipper that the user chooses, with this server's address in it. */
export function ShipperChooser() {
  const [title, setTitle] = useState(RECIPES[0].title);
  const recipe = RECIPES.find((each) => each.title === title) ?? RECIPES[0];
  return html`<div class="stack">
    <${Field} label="Shipper" value=${title} onChange=${setTitle} options=${RECIPES.map((each) => each.title)}
      hint=${describe(recipe)} />
    ${recipe.files.map((name) => html`<${RecipeFile} key=${name} name=${name} />`)}
  </div>`;
}

/** @param {{name: string}} props */
function RecipeFile({ name }) {
  const file = useLoad((signal) => read(name, signal), [name]);
  const show = (/** @type {string} */ text) =>
    html`<${Copyable} name=${name} copyLabel="Copy ${name}" text=${withAddress(text, location)} />`;
  return html`<${Loaded} load=${file}>${show}<//>`;
}

/** @param {Recipe} recipe */
function describe({ listener, tested, note }) {
  return [
    listener
      ? `It sends no key, and needs a ${listener} listener in the server's configuration. The dev command opens one on loopback.`
      : "It needs no listener. MILLRACE_API_KEY stands for an API key.",
    note,
    tested
      ? "Millrace's tests run this recipe."
      : "This recipe was checked against the shipper's documentation, and not run.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {string} name @param {AbortSignal} signal */
async function read(name, signal) {
  const response = await fetch(`/console/shippers/${name}`, { signal }).catch(() => {
    throw new ApiError(0, "The service cannot be reached.");
  });
  if (!response.ok) throw new ApiError(response.status, `The service answered ${response.status}.`);
  return response.text();
}
