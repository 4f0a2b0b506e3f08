const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const whole = new Intl.NumberFormat("en");

/** @type {[number, string][]} */
const UNITS = [
  [3.6e12, "h"],
  [6e10, "min"],
  [1e9, "s"],
  [1e6, "ms"],
  [1e3, "µs"],
];

/** 1,204, or 1.2M from 100,000 on. @param {number} value */
export function count(value) {
  return (value < 100_000 ? whole : compact).format(value);
}

/** Never 0% or 100% unless it is exactly that. @param {number} part @param {number} total */
export function percent(part, total) {
  if (!total) return "–";
  const rounded = Math.round((100 * part) / total);
  if (rounded === 0 && part > 0) return "<1%";
  return rounded === 100 && part < total ? ">99%" : `${rounded}%`;
}

/** @param {number} nanoseconds */
export function duration(nanoseconds) {
  const [size, unit] = UNITS.find(([least]) => nanoseconds >= least) ?? [1, "ns"];
  return `${Number((nanoseconds / size).toPrecision(3))} ${unit}`;
}

/** In the browser's zone, such as 2027-01-02 10:05:03. @param {string | number} time @param {{milliseconds?: boolean}} [options] */
export function dateTime(time, { milliseconds = false } = {}) {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return String(time);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return local
    .toISOString()
    .slice(0, milliseconds ? -1 : -5)
    .replace("T", " ");
}

/** "date_too_old" as "Date too old". @param {string} name */
export function words(name) {
  return name.replace(/[_-]/g, " ").replace(/^./, (first) => first.toUpperCase());
}
