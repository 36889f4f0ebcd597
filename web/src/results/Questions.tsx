// The forms in which a designer asks something of their own.

import { useId } from "preact/hooks";
import type { Scenario } from "../engine/answers.ts";
import { clerk } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { change, settings } from "../project/workspace.ts";
import { Fold } from "../ui/Fold.tsx";
import { capital } from "../ui/Words.tsx";

const CODE = { autocapitalize: "off", autocomplete: "off", spellcheck: false, maxLength: 2_000 } as const;

function read(event: SubmitEvent): (name: string) => string {
  event.preventDefault();
  const form = new FormData(event.target as HTMLFormElement);
  return (name) => String(form.get(name) ?? "").trim();
}

export function OwnQuestion({ scenario, hasGiven }: { scenario?: Scenario | null; hasGiven: boolean }) {
  const { watch, given } = settings.value;
  const own = Object.values(scenario?.watches ?? {});
  function ask(event: SubmitEvent) {
    const typed = read(event);
    change([], { watch: typed("watch"), given: hasGiven ? typed("given") : given });
  }
  return (
    <Fold title="Ask a question of your own" isOpen={!!(watch || given)}>
      <form key={`${watch}\n${given}`} class="pickers" onSubmit={ask}>
        <label class="field code">
          Watch these, one on each line
          <textarea name="watch" rows={2} defaultValue={watch} placeholder={own.slice(0, 2).join("\n")} {...CODE} />
        </label>
        {hasGiven && (
          <label class="field code">
            Given that, at the end
            <input name="given" defaultValue={given} placeholder="anything" {...CODE} />
          </label>
        )}
        <button type="submit" class="primary">
          Ask
        </button>
        {(watch || given) && (
          <button type="button" onClick={() => change([], { watch: "", given: "" })}>
            Clear
          </button>
        )}
      </form>
    </Fold>
  );
}

/** The one chance or mean that a weighing or an aim goes by. */
export function Followed({ label, watch }: { label: string; watch: string[] }) {
  const offered = useAnswer(clerk, "results.measures", { watch }).answer ?? [];
  const { followed } = settings.value;
  return (
    <label class="field followed">
      {label}
      <select
        value={offered.includes(followed) ? followed : offered[0]}
        onChange={(event) => change([], { followed: event.currentTarget.value })}
      >
        {offered.map((each) => (
          <option key={each} value={each}>
            {capital(each)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** No box that has been filled in is passed over. */
function requireWhole({ elements }: HTMLFormElement): void {
  const [name, values, aim] = ["name1", "values1", "aim"].map((each) => elements.namedItem(each) as HTMLInputElement);
  if (!name || !values || !aim) return;
  name.required = values.required = !!(name.value.trim() || values.value.trim());
  const isOnAGrid = name.required && aim.value.trim();
  aim.setCustomValidity(isOnAGrid ? "An aim finds the value of one figure. Clear this, or the second figure." : "");
}

export function SweepForm({ scenario, watch }: { scenario?: Scenario | null; watch: string[] }) {
  const { sweeps, aim } = settings.value;
  const names = useId();
  function sweep(event: SubmitEvent) {
    const typed = read(event);
    change([], { sweeps: [0, 1].map((at) => [typed(`name${at}`), typed(`values${at}`)]), aim: typed("aim") });
  }
  const suggested = scenario?.sweepable[0] ?? "";
  const pair = (at: number, label: string) => (
    <>
      <label class="field code">
        {label}
        <input
          name={`name${at}`}
          list={names}
          required={at ? undefined : true}
          defaultValue={sweeps[at]?.[0] ?? (at ? "" : suggested)}
          {...CODE}
        />
      </label>
      <label class="field code">
        {at ? "Over these values" : "Over the values"}
        <input
          name={`values${at}`}
          required={at ? undefined : true}
          defaultValue={sweeps[at]?.[1] ?? (at ? "" : "1..6")}
          placeholder="1..6, or 2, 4, 8"
          {...CODE}
        />
      </label>
    </>
  );
  return (
    <form key={suggested} class="sweep" onSubmit={sweep} onInput={(event) => requireWhole(event.currentTarget)}>
      {pair(0, "Vary a figure or a vehicle")}
      {pair(1, "And another, for a grid")}
      <Followed label="If you like, aim this" watch={watch} />
      <label class="field">
        At
        <input name="aim" defaultValue={aim} placeholder="such as 50%" {...CODE} />
      </label>
      <button type="submit" class="primary">
        Sweep it
      </button>
      <datalist id={names}>
        {scenario?.sweepable.map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
    </form>
  );
}
