import escapeHatches from "../../examples/escape-hatches.yaml?raw";
import flakJackets from "../../examples/flak-jackets.yaml?raw";
import sandbags from "../../examples/sandbags.yaml?raw";
import type { Example } from "./model.ts";

function example(name: string, about: string, game: string, house: string, text: string): Example {
  return { name, about, game, house, files: { [house]: text } };
}

export const FIRST = example(
  "Sandbags",
  "Tanks and their crews, in Armor Actions",
  "one-hit",
  "sandbags.yaml",
  sandbags,
);

export const BLANK: Example = { name: "Untitled", about: "", game: "", house: "", files: {} };

export const EXAMPLES = [
  FIRST,
  example("Escape hatches", "Crews in a hex-and-counter game", "hex-bail-out", "escape-hatches.yaml", escapeHatches),
  example("Flak jackets", "Crowded cars, in car combat", "car-loaded-pickup", "flak-jackets.yaml", flakJackets),
];
