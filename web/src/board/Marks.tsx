// What is drawn over a board.

import type { BoardMap, Trails } from "../engine/battles.ts";
import { outlineOf, spotOf } from "./geometry.ts";

interface Props {
  map: BoardMap;
  style: string;
}

export function Places({ map, places, style, fill }: Props & { places: Iterable<string>; fill?: string }) {
  return <path class={style} style={{ fill }} d={outlineOf(map, places)} />;
}

export function Dots({ map, places, style }: Props & { places: Iterable<string> }) {
  const spots = [...places].flatMap((name) => spotOf(map, name) ?? []);
  return <path class={`dots ${style}`} d={spots.map(({ x, y }) => `M${x - 5} ${y}a5 5 0 1 0 0-.01z`).join("")} />;
}

export function Ring({ map, at, style }: Props & { at: string }) {
  const spot = spotOf(map, at);
  return spot ? <circle class={`ring ${style}`} cx={spot.x} cy={spot.y} r={17} /> : null;
}

/** It stops short of the counters at its ends. */
export function Arrow({ map, from, to, style }: Props & { from: string; to: string }) {
  const [a, b] = [spotOf(map, from), spotOf(map, to)];
  if (!a || !b || a === b) return null;
  const tip = Math.hypot(b.x - a.x, b.y - a.y) - 13;
  const degrees = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  return (
    <g class={`arrow ${style}`} transform={`translate(${a.x} ${a.y}) rotate(${degrees})`}>
      <path class="shaft" d={`M${style.startsWith("moves") ? 0 : 10} 0H${tip - 6}`} />
      <path class="tip" d={`M${tip} 0l-9-5v10z`} />
    </g>
  );
}

export function TrailMarks({ map, trails, style }: Props & { trails: Trails }) {
  const arrows = (["moves", "attacks"] as const).flatMap((sort) =>
    trails[sort].map(([from, to]) => (
      <Arrow key={sort + from + to} {...{ map, from, to }} style={`${sort} ${style}`} />
    )),
  );
  return <>{arrows}</>;
}

export function Label({ map, at, text, style }: Props & { at: string; text: string }) {
  const spot = spotOf(map, at);
  const width = 8 + 7.5 * text.length;
  return spot ? (
    <g class={`label ${style}`} transform={`translate(${spot.x} ${spot.y - 20})`}>
      <rect x={-width / 2} y={-8} width={width} height={16} rx={8} />
      <text>{text}</text>
    </g>
  ) : null;
}

/** A small counter in a side's colours, to stand beside its name. */
export function SideMark({ map, side }: { map: BoardMap; side: number }) {
  return (
    <span class="board-drawing side-mark">
      <svg viewBox="-12 -12 24 24" aria-hidden="true">
        <g class={`counter side-${side % 4} ${map.hues[side] ?? "grey"}`}>
          <rect class="body" x="-10" y="-10" width="20" height="20" rx={side % 4 === 0 || side % 4 === 3 ? 10 : 3} />
        </g>
      </svg>
    </span>
  );
}
