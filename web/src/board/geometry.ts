// Where things are in a drawing. The engine gives the centres, so nothing here knows a grid.

import type { BoardMap } from "../engine/battles.ts";

export type Spot = BoardMap["places"][number];

const REACH = 24; // a little more than from a centre to a corner

const indexes = new WeakMap<BoardMap, Map<string, Spot>>();

export function spotOf(map: BoardMap, name: string): Spot | undefined {
  if (!indexes.has(map)) indexes.set(map, new Map(map.places.map((each) => [each.name, each])));
  return indexes.get(map)?.get(name);
}

export function nearest(map: BoardMap, x: number, y: number): Spot | undefined {
  let [found, least]: [Spot | undefined, number] = [undefined, REACH];
  for (const each of map.places) {
    const far = Math.hypot(each.x - x, each.y - y);
    if (far < least) [found, least] = [each, far];
  }
  return found;
}

/** It stops at the edge. */
export function beside(map: BoardMap, from: Spot, columns: number, rows: number): Spot {
  const at = map.places.indexOf(from);
  const within = (number: number, most: number) => Math.min(Math.max(number, 0), most - 1);
  const column = within(Math.floor(at / map.rows) + columns, map.columns);
  return map.places[column * map.rows + within((at % map.rows) + rows, map.rows)] ?? from;
}

export function outlineOf(map: BoardMap, places: Iterable<string>): string {
  const spots = [...places].flatMap((name) => spotOf(map, name) ?? []);
  return spots.map(({ x, y }) => map.cell.replace("M0 0", `M${x} ${y}`)).join("");
}

export function describe(map: BoardMap, { name, terrain }: Spot): string {
  const here = map.counters.filter((each) => each.at === name).map((each) => each.name);
  return [name, terrain === null ? "off the board" : map.terrains[terrain], ...here].filter(Boolean).join(", ");
}
