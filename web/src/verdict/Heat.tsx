// Where each side drives, fires from and dies.

import { useState } from "preact/hooks";
import { spotOf } from "../board/geometry.ts";
import { SideMark } from "../board/Marks.tsx";
import type { BoardMap, Verdict } from "../engine/battles.ts";
import { Segments } from "../ui/Segments.tsx";

const LARGEST = 16;
const SMALLEST = 2;
const MOST_NAMED = 3;

const named = (names: string[]) => Object.fromEntries(names.entries()) as Record<string, string>;
const rate = (times: number) => (times < 0.005 ? "under 0.01" : times.toFixed(times < 1 ? 2 : 1));

/** What is drawn on the board, and the controls that go with it. */
export function useHeat(verdict: Verdict | undefined, map: BoardMap) {
  const [layerAt, setLayer] = useState("0");
  const [isBase, setBase] = useState(false);
  const [hidden, setHidden] = useState<number>();
  const layer = verdict?.layers[Number(layerAt)] ?? verdict?.layers[0];
  if (!verdict || !layer) return undefined;
  const sides = layer.columns.at(isBase ? 0 : -1) ?? [];
  const most = Math.max(...layer.columns.flat().map((each) => Math.max(0, ...Object.values(each))));
  // The first side has the left half of each place, and the second the right, so neither hides the other.
  const marks = sides.flatMap((places, side) =>
    Object.entries(side === hidden ? {} : places).map(([place, times]) => {
      const { x = 0, y = 0 } = spotOf(map, place) ?? {};
      const radius = Math.max(LARGEST * Math.sqrt(times / most), SMALLEST);
      const half = `M${x} ${y - radius}a${radius} ${radius} 0 0 ${side} 0 ${2 * radius}z`;
      return (
        <path key={side + place} class={`spot ${map.hues[side]}`} d={half}>
          <title>{`${verdict.sides[side]}, ${place}: ${rate(times)} a battle`}</title>
        </path>
      );
    }),
  );
  const layers = (
    <>
      Where each side
      <Segments label="Show" names={named(verdict.layers.map((it) => it.name))} value={layerAt} onChange={setLayer} />
    </>
  );
  const key = (
    <>
      {sides.map((places, side) => {
        const busiest = Object.keys(places).sort((a, b) => (places[b] ?? 0) - (places[a] ?? 0));
        return (
          <label key={side} class="choice">
            <input
              type="checkbox"
              checked={side !== hidden}
              onChange={() => setHidden(side === hidden ? undefined : side)}
            />
            <SideMark map={map} side={side} />
            <span>
              <b>{verdict.sides[side]}</b>:{" "}
              {busiest.length ? `most at ${busiest.slice(0, MOST_NAMED).join(", ")}` : "never"}
            </span>
          </label>
        );
      })}
      {layer.columns.length > 1 && (
        <Segments
          label="Under"
          names={{ base: "Base rules", own: "Your rules" }}
          value={isBase ? "base" : "own"}
          onChange={(each) => setBase(each === "base")}
        />
      )}
      <p class="quiet small">{verdict.sides[0]} are on the left of each place. The larger a mark, the more often.</p>
    </>
  );
  return { name: layer.name, marks, layers, key };
}
