// Where in the making of a battle the designer is.

import { batch, signal } from "@preact/signals";
import { tab } from "../shell/place.ts";

export const STEPS = { board: "Board", forces: "Forces", victory: "Victory", verdict: "Verdict", points: "Points" };
export type Step = keyof typeof STEPS;

export const step = signal<Step>("board");
/** Spreadsheets that have been dropped, and that nothing uses yet. */
export const looseSheets = signal<string[]>([]);

export function goToStep(next: Step): void {
  batch(() => {
    step.value = next;
    tab.value = "battle";
  });
}
