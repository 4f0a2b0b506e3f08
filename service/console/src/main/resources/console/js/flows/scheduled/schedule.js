export const NEW_QUERY = { language: "sql", text: "", frequency_minutes: 5, timezone: "UTC", delay_minutes: 1 };

/** @param {any} query the member of a query node */
export function describeSchedule(query) {
  const language = query.language === "promql" ? "PromQL" : "SQL";
  if (query.cron !== undefined) return `${language} at ${query.cron} ${query.timezone ?? "UTC"}`;
  return query.frequency_minutes ? `${language} every ${minutes(query.frequency_minutes)}` : language;
}

/** @param {number} length */
export function minutes(length) {
  if (length % 1440 === 0) return `${length / 1440} d`;
  return length % 60 === 0 ? `${length / 60} h` : `${length} min`;
}
