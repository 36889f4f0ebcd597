import { useId } from "preact/hooks";
import { Board } from "../board/Board.tsx";
import { Places } from "../board/Marks.tsx";
import type { BattleSetting, Plan } from "../engine/battles.ts";
import { capital } from "../ui/Words.tsx";
import { Bench, WetPaint } from "./Bench.tsx";
import { edit } from "./editing.ts";
import { NumberField } from "./NumberField.tsx";

const choose = ({ id }: BattleSetting, value: string) => edit({ do: "choose", setting: id, value });

export function VictoryStep({ plan }: { plan: Plan }) {
  const { map, settings } = plan;
  const area = settings.find((each) => each.sort === "area");
  const mark = (places: string[]) =>
    area && edit({ do: "mark setting", setting: area.id, places, is_on: !area.places.includes(places[0] ?? "") });
  const marks = (
    <>
      {area && <Places map={map} places={area.places} style="marked" />}
      <WetPaint map={map} />
    </>
  );
  const board = <Board map={map} under={marks} stroke={area && "paint"} onTouch={area && mark} />;
  const hint = area && `Tap or drag to mark ${area.label.toLowerCase()}. Start inside it to rub out.`;
  return (
    <Bench map={map} board={board} hint={hint} next="verdict">
      {settings.map((each) => (
        <Control key={each.id} setting={each} />
      ))}
      {!settings.length && <p>This scenario says in its own file who wins. Change that under Write.</p>}
      <ToDo plan={plan} />
    </Bench>
  );
}

function Control({ setting }: { setting: BattleSetting }) {
  const { label, value, options, sort } = setting;
  const group = useId();
  if (sort === "number") {
    return <NumberField label={label} value={value} min={setting.least} onChange={(typed) => choose(setting, typed)} />;
  }
  if (Object.keys(options).every((each) => each === value)) return null;
  return (
    <fieldset class="options">
      <legend>{label}</legend>
      {Object.entries(options).map(([option, words]) => (
        <label key={option} class="choice">
          <input type="radio" name={group} checked={option === value} onChange={() => choose(setting, option)} />
          {capital(words)}
        </label>
      ))}
    </fieldset>
  );
}

export function ToDo({ plan }: { plan: Plan }) {
  return (
    <div role="status">
      {plan.to_do.length > 0 && (
        <div class="to-do">
          <h3>Before it can be fought</h3>
          <ul>
            {plan.to_do.map((each) => (
              <li key={each}>{each}</li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
