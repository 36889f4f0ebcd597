// What dsl/cupola/workbench answers, by the name of the function that does.

import type { BattleAnswers, BoardMap, Passage, Trails } from "./battles.ts";

export interface Answers extends BattleAnswers {
  "editing.survey": Survey;
  "editing.problems": Problem[];
  "editing.examples": ExampleResult[] | null;
  "editing.complete": { start: number; items: { text: string; sort: string; outline: string; words: string }[] };
  "editing.hover": { place: Place; sections: { caption: string; lines: string[] }[] } | null;
  "editing.definition": Place | null;
  "editing.source": string;
  "editing.choose": { house: string; game: string };
  "rulebook.rules": Rules;
  "rulebook.scenario": Scenario | null;
  "rulebook.preset": Part[];
  "rulebook.piece": Part[];
  "rulebook.script": { script: string; hook: string; file: string; line: number };
  "rulebook.fill": Altered;
  "rulebook.switch": Altered | Undecided;
  "rulebook.rename": Altered;
  "rulebook.add_roster": Altered;
  "rulebook.copy_game": Altered;
  "rulebook.new": string;
  "rulebook.page": string;
  "results.measures": string[];
  "results.view": Chances;
  "results.file": string;
  "stories.story": {
    report: Passage[];
    is_told_in_full: boolean;
    lines: Line[];
    boards: string[];
    watch: Record<string, string>;
    notes: string[];
    problems: Problem[];
  };
  "stories.verify": { is_sound: boolean; words: string[]; lines: Line[]; problems: Problem[]; replay?: string };
  "table.begin": Table;
  "table.play": Table;
  "table.sheet": string;
  "saved.listed": Record<string, { title: string; side: string; standing: string }>;
  "table.moves": { permitted: Move[]; refused: { name: string; reasons: string[] }[] };
  "table.story": Line[];
  "table.judge": { line: string; reasons: string[]; words: string };
}

export type News = { progress: Progress } | { estimate: Chances };

export interface Progress {
  done: number;
  total: number | null;
  unit: string;
}

// Files

export interface Place {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Problem {
  code: string;
  severity: "error" | "warning";
  summary: string;
  fix: string;
  notes: string[];
  place: Place | null;
  related: { place: Place | null; words: string }[];
  replacement: string | null;
}

export interface Survey {
  games: { id: string; title: string; file: string; is_own: boolean }[];
  rulesets: string[];
  unused_rulesets: string[];
  unused_sheets: string[];
}

export interface ExampleResult {
  name: string;
  place: Place;
  problems: Problem[];
  replay: string;
}

// Rules

export interface Altered {
  /** In base64, or null for one that goes. */
  files: Record<string, string | null>;
  house: string;
  game: string;
}

/** It is to be asked again, with one of the choices added to its `answers`. */
export interface Undecided {
  question: string;
  choices: string[];
}

export interface Slot {
  keys: string[];
}

export interface Option {
  words: string;
  value: unknown;
}

export interface Setting {
  label: string;
  value: unknown;
  slot: Slot | null;
  was: string | null;
  is_own: boolean;
  options: Option[];
  is_number: boolean;
  is_assumed: boolean;
  is_minor: boolean;
  about: string;
  caveat: string;
}

export interface Part {
  label: string;
  settings: Setting[];
}

export interface Entry {
  id: string;
  name: string;
  text: string;
  cite: string;
  house_rule: string;
  amended: string[];
  ruling?: string;
  cost?: string;
  cost_modifiers?: string[];
  limits?: string[];
}

export interface RuleTable {
  printed: {
    entry: Entry;
    key: string;
    column: string;
    columns: string[];
    chance_heading: string;
    rows: { key: string; cells: string[]; chance_in_words: string }[];
    modifiers: string[];
    assumed: string;
  };
  cells: { rows: Setting[][]; results: Option[]; new_row: Slot | null };
}

export interface Switch {
  id: string;
  title: string;
  text: string;
  is_on: boolean;
  is_fixed: boolean;
}

export interface Piece {
  id: string;
  name: string;
  about: string;
}

export interface Scenario {
  title: string;
  text: string;
  steps: string;
  pieces: Piece[];
  watches: Record<string, string>;
  players: string[];
  /** Those that want something, and do not play best as it is. */
  could_learn: string[];
  sweepable: string[];
}

export interface Rules {
  base: string;
  title: string;
  own_rules: string[];
  differences: { what: string; was: string; now: string }[];
  switches: Switch[];
  figures: Setting[];
  defaults: Setting[];
  tables: RuleTable[];
  actions: { heading: string; actions: Entry[] }[];
  rules: Entry[];
  presets: Piece[];
  scenario: Scenario | null;
}

// Results

export interface Gist {
  is_chance: boolean;
  was: string | null;
  now: string;
  change: string;
}

export interface Chances {
  trials: number | null;
  is_paired: boolean;
  findings: string[];
  /** `chart` and `tables` are HTML, in which a designer's text is escaped. */
  sections: { name: string; gist: Gist | null; chart: string; tables: string }[];
  notes: string[];
  assumed: Record<string, string>;
  refusal?: Problem[];
}

export interface Line {
  number: string;
  depth: number;
  kind: string;
  text: string;
  source: string;
}

// Play

export interface Mark {
  field: string;
  label: string;
  sort: "box" | "track" | "choices" | "space" | "blank";
  value: string;
  boxes: { label: string; is_ticked: boolean }[];
}

export interface Member {
  id: string;
  name: string;
  figures: string[];
  marks: Mark[];
}

export interface Card {
  vehicle: Member;
  groups: { heading: string; figures: string[]; records: Member[] }[];
  /** Whose it is. */
  side: string;
  state: string[];
}

export interface Move {
  id: string;
  name: string;
  text: string;
  cost: string;
  chance: string;
  settled: string[];
  blanks: { name: string; label: string; values: string[] | null; words: string[]; first: string }[];
  line: string | null;
  is_main?: boolean;
}

export interface Roll {
  kind: "roll";
  text: string;
  dice: number;
  sides: number;
  choices: string[];
  lowest_face?: number;
}

export interface Decision {
  kind: "decision";
  text: string;
  groups: { actor: string; buttons: Move[] }[];
  options: { text: string; line: string }[];
}

export interface Table {
  save: string;
  /** Game files that the line wrote, in base64. */
  exports: Record<string, string>;
  /** The notes tell how the game opens, and matter more than its story. */
  has_news: boolean;
  /** After a line, which may have changed who rolls. */
  typed_dice?: boolean;
  data: string | null;
  title: string;
  under: string;
  computer: string[];
  map: BoardMap | null;
  /** What has been done on it since the last answer. */
  trails: Trails;
  /** 0 if no turn is under way. */
  turn: number;
  cards: Card[];
  others: Member[];
  actors: string[];
  question: Roll | Decision | null;
  open_moves: Move[];
  events: Move[];
  has_steps: boolean;
  has_decisions: boolean;
  /** Who is to decide in secret, if another person plays at this screen. */
  private_side: string;
  can_undo: boolean;
  can_redo: boolean;
  history: { number: number; typed: string; changes: string[] }[];
  lines: Line[];
  lines_seen: number;
  brief: Line[];
  ending: { verdict: string; facts: Record<string, string> } | null;
  said: string[];
  advice: {
    columns: string[];
    options: { option: string; line: string; figures: string[]; is_best: boolean }[];
    notes: string[];
  } | null;
  notes: string[];
  problems: Problem[];
}
