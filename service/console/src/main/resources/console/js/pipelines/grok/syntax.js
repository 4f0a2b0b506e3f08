/** @typedef {import("./matching.js").Grok} Grok @typedef {{start: number, end: number, class: string, title?: string}} Mark */

const HUES = 8;
const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"`;
const PART = String.raw`(?:${QUOTED}|[^:{}"\n])*`;
const TOKEN = new RegExp(String.raw`(?<!\\)%\{${PART}(?::(${PART})(?::${PART})?)?\}`, "g");
const OPEN_TOKEN = new RegExp(String.raw`(?<!\\)%\{(${PART}:${PART}:)?([\w.-]*)$`);
const RULE_NAME = /^[ \t]*([\w.-]+)(?=[ \t])/gm;
const COMMENT = /^[ \t]*#.*/gm;

/** Gives each attribute a colour, the same in the rules and in the samples. @param {Grok} grok */
export function coloursOf({ match_rules = "", support_rules = "" }) {
  const names = [
    ...new Set([...`${match_rules}\n${support_rules}`.matchAll(TOKEN)].map((token) => token[1]).filter(Boolean)),
  ];
  return (/** @type {string | undefined} */ name) =>
    name ? `hue-${(names.includes(name) ? names.indexOf(name) : name.length) % HUES}` : "token";
}

/** @param {string} rules @param {(name: string) => string} colourOf @returns {Mark[]} */
export function marksOf(rules, colourOf) {
  /** @param {RegExp} pattern @param {(match: RegExpExecArray) => string} classOf */
  const marked = (pattern, classOf) =>
    [...rules.matchAll(pattern)].map((match) => ({
      start: match.index,
      end: match.index + match[0].length,
      class: classOf(match),
    }));
  return [
    ...marked(RULE_NAME, () => "rule-name"),
    ...marked(TOKEN, (token) => colourOf(token[1])),
    ...marked(COMMENT, () => "comment"),
  ];
}

/** @param {string} text @param {number} line @param {number} column both from 1 */
export function offsetOf(text, line, column) {
  return text.split("\n", line - 1).reduce((offset, earlier) => offset + earlier.length + 1, column - 1);
}

/** @param {string} [rules] */
export function ruleNames(rules = "") {
  return [...rules.matchAll(RULE_NAME)].map((match) => match[1]);
}

/**
 * The names that could go on from the text before the caret.
 *
 * @param {string} before @param {{matchers: string[], filters: string[]}} names
 */
export function completions(before, { matchers, filters }) {
  const [open, inFilter, typed = ""] = OPEN_TOKEN.exec(before.slice(before.lastIndexOf("\n") + 1)) ?? [];
  const position = (/** @type {string} */ name) => name.toLowerCase().indexOf(typed.toLowerCase());
  const found = open ? [...new Set(inFilter ? filters : matchers)].filter((name) => position(name) >= 0) : [];
  return {
    typed,
    names: found.includes(typed) ? [] : found.sort((a, b) => position(a) - position(b) || a.length - b.length),
  };
}

/** Adds rules after the others, under names that are still free. @param {Grok} grok @param {string} added */
export function withRules({ match_rules = "", support_rules }, added) {
  const taken = new Set([...ruleNames(match_rules), ...ruleNames(support_rules)]);
  let number = 0;
  const renamed = added.replace(RULE_NAME, () => {
    do number++;
    while (taken.has(`rule_${number}`));
    return `rule_${number}`;
  });
  return match_rules.trim() ? `${match_rules.replace(/\n+$/, "")}\n${renamed}` : renamed;
}
