import { useContext, useState } from "preact/hooks";
import { useAction } from "../../lib/async.js";
import { html } from "../../lib/html.js";
import { useSession } from "../../lib/session.js";
import { Button } from "../../ui/controls.js";
import { Failure } from "../../ui/states.js";
import { toast } from "../../ui/toasts.js";
import { faultText } from "../faults.js";
import { OwnFaults } from "../forms/fields.js";
import { FormContext } from "../forms/schema.js";
import { suggestRules } from "../service.js";
import { placeOf, stepAt } from "../steps.js";
import { tryRules, unparsedLines } from "./matching.js";
import { RulesField } from "./rules-field.js";
import { Extracted, Sample } from "./sample.js";
import { coloursOf, marksOf, offsetOf, ruleNames, withRules } from "./syntax.js";
import { useTrial } from "./trial.js";

/** @typedef {import("../steps.js").Step} Step */

/**
 * A grok parser's rules, tried on its samples at each keystroke. Real logs are tried too, but are saved only if kept.
 *
 * @param {{draft: Step, path: import("../steps.js").Path, query: string, mayEdit: boolean, onChange: (edit: (step: Step) => Step) => void}} props
 */
export function GrokEditor({ draft, path, query, mayEdit, onChange }) {
  const { vocabulary, faults: draftFaults, lines: offered = [] } = useContext(FormContext);
  const mayReadLogs = useSession().can("logs_read_data");
  const { grok, samples = [] } = stepAt(draft, path);
  const [loose, setLoose] = useState(offered.filter((line) => !samples.includes(line)));
  const [chosen, choose] = useState(0);
  /** @type {string[]} */
  const lines = [...samples, ...loose];
  const { results, faults, error, retry } = useTrial(grok, lines);
  const [showsSupport] = useState(mayEdit && Boolean(grok.support_rules));
  const colourOf = coloursOf(grok);
  const setSamples = (/** @type {string[]} */ next) => onChange((step) => ({ ...step, samples: next }));

  const suggest = useAction(async () => {
    const now = await tryRules(grok, lines);
    const unmatched = lines.filter((line, index) => line.trim() && !now.results[index]?.rule);
    if (!unmatched.length) return toast("Every line matches already.");
    const added = await suggestRules(unmatched);
    onChange((step) => ({ ...step, grok: { ...step.grok, match_rules: withRules(step.grok, added) } }));
  });
  const pull = useAction(async () => {
    const found = await unparsedLines(draft, path, query);
    const added = found.filter((line) => !lines.includes(line));
    if (!added.length) return toast("No further recent log is left unparsed.");
    setLoose((old) => [...old, ...added]);
    choose(lines.length);
  });

  /** @param {"match_rules" | "support_rules"} key @param {string} label @param {string} hint */
  const rulesField = (key, label, hint) => {
    const value = grok[key] ?? "";
    const marks = marksOf(value, colourOf);
    const { mismatch, line } = results[chosen] ?? {};
    if (mismatch?.in === key && line && !faults.length) {
      const start = offsetOf(value, mismatch.line, mismatch.column);
      marks.push({ start, end: start + Math.max(1, mismatch.expected.length), class: "expected" });
    }
    for (const fault of faults.filter((each) => each.place === key && each.line)) {
      const start = offsetOf(value, fault.line ?? 1, fault.column ?? 1);
      marks.push({ start, end: start + (/^(%\{)?[\w.]*/.exec(value.slice(start))?.[0].length || 1), class: "wrong" });
    }
    const matchers = [...ruleNames(grok.support_rules), ...vocabulary.matchers];
    return html`<${RulesField} label=${label} hint=${hint} value=${value} marks=${marks} readOnly=${!mayEdit}
      names=${{ matchers, filters: vocabulary.filters }} fault=${faultText(faults, key)}
      onChange=${(/** @type {string} */ next) => onChange((step) => ({ ...step, grok: { ...step.grok, [key]: next } }))} />`;
  };
  /** @param {string} line @param {number} index */
  const sample = (line, index) => {
    const isSaved = index < samples.length;
    const [list, at, set] = isSaved ? [samples, index, setSamples] : [loose, index - samples.length, setLoose];
    const label = `${isSaved ? "Sample" : "Unsaved line"} ${at + 1}`;
    const remove = () => set(list.toSpliced(at, 1));
    const keep = () => {
      remove();
      setSamples([...samples, line]);
    };
    return html`<${Sample} label=${label} line=${line} result=${results[index]} isChosen=${index === chosen} colourOf=${colourOf}
      fault=${faultText(draftFaults, `${placeOf(path)}.samples[${index}]`)} readOnly=${isSaved && !mayEdit}
      onChoose=${() => choose(index)} onChange=${(/** @type {string} */ next) => set(list.with(at, next))}>
      ${!isSaved && mayEdit && html`<${Button} kind="quiet" onClick=${keep}>Keep as a sample<//>`}
      ${(mayEdit || !isSaved) && html`<${Button} kind="quiet" icon="close" label=${`Remove ${label.toLowerCase()}`} onClick=${remove} />`}
    <//>`;
  };
  const addLine = () => {
    if (mayEdit) setSamples([...samples, ""]);
    else setLoose([...loose, ""]);
    choose(mayEdit ? samples.length : lines.length);
  };

  return html`${rulesField("match_rules", "Match rules", "One on each line: a name, a space and a pattern. Type %{ for the matchers.")}
    <details open=${showsSupport}>
      <summary class="muted">Support rules (${ruleNames(grok.support_rules).length})</summary>
      ${rulesField("support_rules", "Support rules", "Parts that other rules use as %{name}.")}
    </details>
    <${Failure} error=${error} onRetry=${retry} />
    <div class=${faults.length ? "grok-trial outdated" : "grok-trial"}>
      <section class="field" aria-label="Samples">
        <h3>Samples <span class="muted small">saved with the pipeline, for all who can read it</span></h3>
        <ul>${lines.map(sample)}</ul>
        <${OwnFaults} place=${`${placeOf(path)}.samples`} />
        <div class="row wrap">
          <${Button} icon="add" onClick=${addLine}>${mayEdit ? "Add a sample" : "Try a line"}<//>
          ${mayReadLogs && html`<${Button} icon="search" disabled=${pull.busy} onClick=${pull.run}>Find unparsed logs<//>`}
          ${mayEdit && html`<${Button} icon="edit" disabled=${suggest.busy || !lines.some(Boolean)} onClick=${suggest.run}>Suggest a rule<//>`}
        </div>
        <${Failure} error=${pull.error ?? suggest.error} />
      </section>
      <${Extracted} result=${results[chosen]} colourOf=${colourOf} />
    </div>`;
}
