import { download } from "./download.js";

/**
 * CSV that a spreadsheet opens as it is. Text that it would take for a formula gets an apostrophe before it.
 *
 * @param {unknown[][]} rows
 */
export function toCsv(rows) {
  return rows.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("");
}

/** The byte order mark makes Excel read UTF-8. @param {string} name @param {unknown[][]} rows */
export function downloadCsv(name, rows) {
  download(name, new Blob(["\uFEFF", toCsv(rows)], { type: "text/csv;charset=utf-8" }));
}

/** @param {unknown} value */
function csvCell(value) {
  if (value === null || value === undefined) return "";
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  const text = typeof value === "string" ? value : JSON.stringify(value);
  const isFormula = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/.test(text) && !/^-\d+(?:\.\d+)?$/.test(text);
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}
