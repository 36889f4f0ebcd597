import { Plus, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { Board } from "../board/Board.tsx";
import { Places } from "../board/Marks.tsx";
import type { Paint, Plan } from "../engine/battles.ts";
import { Segments } from "../ui/Segments.tsx";
import { capital, spaced } from "../ui/Words.tsx";
import { Bench, WetPaint } from "./Bench.tsx";
import { edit } from "./editing.ts";
import { NumberField } from "./NumberField.tsx";

const HOLE: Paint = { brush: { field: "", value: "" }, group: "", name: "off the board", help: "", look: null };
const LARGEST = 100;

const keyOf = ({ brush }: Paint) => `${brush.field}=${brush.value}`;

export function BoardStep({ plan }: { plan: Plan }) {
  const { map } = plan;
  const paints = plan.sheet ? [] : [...plan.paints, HOLE];
  const [chosen, choose] = useState(""); // a paint's key, or an area's name
  const area = Object.hasOwn(plan.areas, chosen) ? plan.areas[chosen] : undefined;
  const grounds = paints.filter((each) => each.look?.symbol !== ".");
  const paint = area ? undefined : (paints.find((each) => keyOf(each) === chosen) ?? grounds[0]);

  function stroke(places: string[]) {
    if (area) edit({ do: "mark area", name: chosen, places, is_on: !area.includes(places[0] ?? "") });
    else if (paint) edit({ do: "paint", places, brush: paint.brush }, paint.look?.colour);
  }
  const marks = (
    <>
      {area && <Places map={map} places={area} style="marked" />}
      <WetPaint map={map} />
    </>
  );
  const hint = area
    ? `Tap or drag to mark ${spaced(chosen)}. Start inside it to rub out.`
    : paint && `Tap or drag to paint: ${[paint.look ? "" : paint.group.toLowerCase(), paint.name].join(" ").trim()}.`;
  return (
    <Bench
      map={map}
      board={<Board map={map} under={marks} stroke="paint" onTouch={stroke} />}
      hint={hint}
      next="forces"
    >
      {plan.sheet && <p>The terrain and the size of this board come from {plan.sheet}. Change them there.</p>}
      {[...Map.groupBy(paints, (each) => each.group)].map(([group, own]) => (
        <fieldset key={group} class="palette">
          <legend>
            {group || "More"} {group && !own[0]?.look && <span class="quiet small">{own[0]?.help}</span>}
          </legend>
          {own.map((each) => (
            <button key={keyOf(each)} type="button" aria-pressed={each === paint} onClick={() => choose(keyOf(each))}>
              {each.look && <Swatch look={each.look} cell={map.cell} />}
              {capital(each.name)}
            </button>
          ))}
        </fieldset>
      ))}
      <Areas names={Object.keys(plan.areas)} chosen={chosen} choose={choose} />
      <Shape plan={plan} />
    </Bench>
  );
}

function Swatch({ look, cell }: { look: NonNullable<Paint["look"]>; cell: string }) {
  return (
    <span class="board-drawing swatch">
      <svg viewBox="-21 -18 42 36" aria-hidden="true">
        <path class={look.symbol === "." ? "ground plain" : "ground"} fill={look.colour} d={cell} />
        {look.glyph && <path class="glyph" d={`M0 0${look.glyph}`} />}
      </svg>
    </span>
  );
}

function Areas({ names, chosen, choose }: { names: string[]; chosen: string; choose(name: string): void }) {
  const [known, setKnown] = useState<string[]>(); // while a new one is awaited
  const added = known && names.find((each) => !known.includes(each));
  if (added) {
    choose(added);
    setKnown(undefined);
  }
  async function add(event: SubmitEvent) {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    setKnown(names);
    if (await edit({ do: "add area", name: String(new FormData(form).get("name")) })) form.reset();
  }
  return (
    <fieldset class="palette">
      <legend>Named areas</legend>
      {names.map((name) => (
        <button key={name} type="button" aria-pressed={name === chosen} onClick={() => choose(name)}>
          {capital(spaced(name))}
        </button>
      ))}
      {names.includes(chosen) && (
        <button
          type="button"
          class="icon"
          aria-label={`Delete the area ${spaced(chosen)}`}
          onClick={() => edit({ do: "remove area", name: chosen })}
        >
          <Trash2 />
        </button>
      )}
      <form class="joined" onSubmit={add}>
        <input name="name" aria-label="The name of a new area" placeholder="such as bridge" required maxLength={40} />
        <button type="submit">
          <Plus />
          Add an area
        </button>
      </form>
    </fieldset>
  );
}

function Shape({ plan: { map, sheet } }: { plan: Plan }) {
  const size = (label: string, way: "columns" | "rows") => (
    <NumberField
      label={label}
      value={map[way]}
      min={2}
      max={LARGEST}
      onChange={(typed) => edit({ do: "resize", [way]: Math.round(Number(typed)) })}
    />
  );
  return (
    <fieldset class="shape">
      <legend>Size and grid</legend>
      {!sheet && size("Columns", "columns")}
      {!sheet && size("Rows", "rows")}
      <Segments
        label="Grid"
        names={{ hex: "Hexes", square: "Squares" }}
        value={map.is_hex ? "hex" : "square"}
        onChange={(grid) => edit({ do: "regrid", is_hex: grid === "hex" })}
      />
    </fieldset>
  );
}
