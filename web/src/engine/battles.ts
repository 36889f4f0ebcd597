// What dsl/cupola/workbench answers about battles on a board.

import type { Altered, Chances, Problem } from "./answers.ts";

export interface BattleAnswers {
  "building.plan": Plan | null;
  "building.catalogue": Catalogue;
  "building.fit": { base: string; vehicles: string[]; problems: Problem[] }[];
  "building.begin": Altered;
  "building.edit": Altered;
  "building.add_roster": Altered;
  "points.view": { html: string; totals: Record<string, number>; notes: string[]; csv: string };
  "verdict.view": Verdict;
  "verdict.battle": { seed: number; report: Passage[]; winner: number | null; problems: Problem[] };
  "verdict.line": Trails & { map: BoardMap | null };
  /** `chances` are those of the first rolls of the attacks on each place. */
  "table.aims": { unit: string | null; aims: Aim[]; ending: string; chances: Record<string, string> };
  "table.harm": [id: number, words: string][];
}

export interface Counter {
  id: string;
  name: string;
  at: string;
  side: number | null;
  is_out: boolean;
  told: string;
}

export interface BoardMap {
  /** The engine's drawing, in which a designer's text is escaped. */
  html: string;
  /** The path of one place, around the origin. */
  cell: string;
  columns: number;
  rows: number;
  is_hex: boolean;
  /** Column by column. A hole has no terrain. */
  places: { name: string; x: number; y: number; terrain: number | null }[];
  terrains: string[];
  hues: string[];
  counters: Counter[];
}

/** Each goes from one place to another. */
export interface Trails {
  moves: [string, string][];
  attacks: [string, string][];
}

export interface Aim {
  id: number;
  start: string;
  at: string;
  sort: "move" | "attack" | "other";
  words: string;
  chance: string;
  /** Empty if it is only to be looked at. */
  line: string;
  skips: string;
}

// Building

export interface Catalogue {
  bases: { id: string; title: string; text: string; fits_the_house_rule: boolean }[];
  battles: { id: string; title: string; rules: string; fits_the_house_rule: boolean }[];
}

export interface Paint {
  brush: { field: string; value: string };
  group: string;
  name: string;
  help: string;
  look: { colour: string; symbol: string; glyph: string } | null;
}

export interface Vehicle {
  id: string;
  name: string;
  at: string;
  heading: string;
}

export interface Side {
  id: string;
  name: string;
  forces: { id: string; name: string; like: string; vehicles: Vehicle[] }[];
}

export interface BattleSetting {
  id: string;
  label: string;
  sort: "number" | "choice" | "area";
  value: string;
  options: Record<string, string>;
  least: number;
  places: string[];
}

export interface Plan {
  title: string;
  map: BoardMap;
  sheet: string;
  paints: Paint[];
  areas: Record<string, string[]>;
  headings: string[];
  sides: Side[];
  presets: { id: string; name: string; about: string; roster: string; needs_a_crew: boolean; is_fielded: boolean }[];
  settings: BattleSetting[];
  to_do: string[];
}

// The verdict

export interface Passage {
  kind: "turn" | "action" | "news" | "forces";
  text: string;
  turn: number;
}

export interface Finding {
  sides: string[];
  balance: string;
  headline: string;
  doubt: string;
  change: string;
  /** The base rules come first, if there are two. `doubt` is of the first side's chance. */
  columns: { wins: number[]; told: string[]; doubt: [number, number] }[];
}

export interface Verdict extends Finding {
  /** For each column and each side: how often it happens in each place, in an average battle. */
  layers: { id: string; name: string; columns: Record<string, number>[][] }[];
  caveats: string[];
  deeds: string[];
  figures: Chances;
}
