// The forms in which a designer asks something of their own.

import { useId } from "preact/hooks";
import type { Scenario } from "../engine/answers.ts";
import { change, settings } from "../project/workspace.ts";
import { Fold } from "../ui/Fold.tsx";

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

export function SweepForm({ scenario }: { scenario?: Scenario | null }) {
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
          required={!at}
          defaultValue={sweeps[at]?.[0] ?? (at ? "" : suggested)}
          {...CODE}
        />
      </label>
      <label class="field code">
        {at ? "Over these values" : "Over the values"}
        <input
          name={`values${at}`}
          required={!at}
          defaultValue={sweeps[at]?.[1] ?? (at ? "" : "1..6")}
          placeholder="1..6, or 2, 4, 8"
          {...CODE}
        />
      </label>
    </>
  );
  return (
    <form key={suggested} class="sweep" onSubmit={sweep}>
      {pair(0, "Vary a figure or a vehicle")}
      {pair(1, "And another, for a grid")}
      <label class="field">
        Aim the first watch at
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
