// Has each change of the builder written into the scenario, and takes them back.

import { computed, signal } from "@preact/signals";
import type { Problem } from "../engine/answers.ts";
import type { Paint } from "../engine/battles.ts";
import { isSame, type Project } from "../project/model.ts";
import { change, current, files, settings } from "../project/workspace.ts";
import { alter } from "../rules/altering.ts";

type Marking = { places: string[]; is_on: boolean };

export type Edit =
  | { do: "rename"; title: string }
  | { do: "paint"; places: string[]; brush: Partial<Paint["brush"]> }
  | { do: "resize"; columns?: number; rows?: number }
  | { do: "regrid"; is_hex: boolean }
  | { do: "add area" | "remove area"; name: string }
  | ({ do: "mark area"; name: string } & Marking)
  | { do: "add"; side: string; preset: string }
  | { do: "count"; unit: string; by: number }
  | { do: "place"; vehicle: string; at: string }
  | { do: "turn"; vehicle: string; heading: string }
  | { do: "choose"; setting: string; value: string }
  | ({ do: "mark setting"; setting: string } & Marking);

const MOST_UNDONE = 100;

/** What stood in the way of the last change. */
export const refusal = signal<Problem[]>([]);
/** Strokes that the drawing does not show yet. */
export const wet = signal<{ places: string[]; fill?: string }[]>([]);

const made = signal<{ before: Project; after: Project }[]>([]);
let queue: Promise<unknown> = Promise.resolve();

/** Says whether it was made. */
export function edit(edit: Edit, fill?: string): Promise<boolean> {
  if ("places" in edit) wet.value = [...wet.peek(), { places: edit.places, fill }];
  const turn = queue.then(async () => {
    const before = current();
    refusal.value = await alter("building.edit", { edit });
    const [after, { game }] = [current(), settings.peek()];
    const isChanged = after.files.get(game) !== before.files.get(game);
    if (isChanged) made.value = [...made.peek().slice(-MOST_UNDONE), { before, after }];
    return !refusal.peek().length;
  });
  queue = turn;
  return turn;
}

/** Not once the file has been changed in some other way, since that would be lost. */
export const canUndo = computed(() => {
  const [after, { game }] = [made.value.at(-1)?.after, settings.value];
  return after?.settings.game === game && isSame(after.files.get(game), files.value.get(game));
});

export function undo(): void {
  queue = queue.then(() => {
    const [before, { game }] = [made.peek().at(-1)?.before, settings.peek()];
    if (!before || !canUndo.peek()) return;
    made.value = made.peek().slice(0, -1);
    refusal.value = [];
    change([[game, before.files.get(game) ?? null]], { game: before.settings.game });
  });
}
