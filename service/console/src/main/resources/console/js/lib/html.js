import htm from "htm";
import { h } from "preact";

/** @typedef {import("preact").ComponentChildren} Children */

/** Templates that build elements, never markup, so whatever is put in them stays text. */
export const html = htm.bind(h);
