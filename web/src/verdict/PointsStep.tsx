import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { ToDo } from "../battle/VictoryStep.tsx";
import type { Plan } from "../engine/battles.ts";
import { solver } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { download } from "../project/download.ts";
import { Drawn } from "../results/ChancesView.tsx";
import { Status } from "../ui/Status.tsx";
import { Notes } from "../ui/Words.tsx";
import { useRequest } from "./useRequest.ts";

const USUAL_PRICE = 100;
const FIRST_TICKED = 3;

interface Question {
  presets: string[];
  price: number;
}

export function PointsStep({ plan }: { plan: Plan }) {
  const [question, ask] = useRequest<Question>("points");
  const fielded = plan.presets.filter((each) => each.is_fielded);
  const likeliest = (fielded[1] ? fielded : plan.presets.slice(0, FIRST_TICKED)).map((each) => each.id);
  const [touched, setTicked] = useState(question?.presets);
  const wished = touched ?? likeliest;
  const ticked = plan.presets.filter((each) => wished.includes(each.id));
  const asked = useAnswer(solver, "points.view", plan.to_do.length ? null : (question ?? null));
  const prices = asked.status === "done" ? asked.answer : undefined;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const presets = [...new Set([String(form.get("anchor")), ...ticked.map((each) => each.id)])];
    ask({ presets, price: Number(form.get("price")) });
    if (asked.status === "stopped") asked.again();
  }
  return (
    <div class="pane points">
      <form class="watch stack" onSubmit={submit}>
        <h3>What is each vehicle worth?</h3>
        <p class="quiet">
          Forces of each sort fight on this board, from both sides, until Cupola finds prices at which equal points make
          an even fight. Each one more takes longer.
        </p>
        <fieldset class="options" aria-label="Vehicles to price">
          {plan.presets.map(({ id, name }) => (
            <label key={id} class="choice">
              <input
                type="checkbox"
                checked={wished.includes(id)}
                onChange={() => setTicked(wished.includes(id) ? wished.filter((it) => it !== id) : [...wished, id])}
              />
              {name}
            </label>
          ))}
        </fieldset>
        <div class="pickers">
          <label class="field">
            Measure against
            <select name="anchor" defaultValue={question?.presets[0]}>
              {ticked.map((each) => (
                <option key={each.id} value={each.id}>
                  {each.name}
                </option>
              ))}
            </select>
          </label>
          <label class="field">
            Which costs
            <input
              name="price"
              type="number"
              min={1}
              max={1e6}
              required
              defaultValue={question?.price ?? USUAL_PRICE}
            />
          </label>
        </div>
        <ToDo plan={plan} />
        {!ticked[1] && <p class="quiet small">Tick two or more.</p>}
        <button type="submit" class="primary" disabled={!ticked[1] || plan.to_do.length > 0}>
          Work out the prices
        </button>
        <Status asked={asked} engine={solver} />
      </form>
      {prices && (
        <section class="watch stack" aria-label="Prices" tabIndex={-1} ref={reveal}>
          <Drawn html={prices.html} />
          {Object.keys(prices.totals).length > 0 && (
            <p class="finding">
              In this battle:{" "}
              {Object.entries(prices.totals)
                .map(([side, points]) => `${side} ${points.toLocaleString()} points`)
                .join(", ")}
              .
            </p>
          )}
          <Notes notes={prices.notes} />
          <button type="button" onClick={() => download("points.csv", prices.csv)}>
            <Download />
            For a spreadsheet
          </button>
        </section>
      )}
    </div>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
