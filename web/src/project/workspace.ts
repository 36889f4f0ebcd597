// The project that is open.

import { batch, signal } from "@preact/signals";
import * as v from "valibot";
import { type Bytes, type Files, isSave, type Project, SettingsSchema } from "./model.ts";

export const projectId = signal("");
export const files = signal<Files>(new Map());
export const settings = signal(v.parse(SettingsSchema, {}));
/** Goes up whenever the rules or the scenario change. */
export const revision = signal(0);
/** How many changes made in place are still being written into a file. */
export const alterations = signal(0);

/** Files that another tab has changed since the editor last showed them. */
export const changedElsewhere = new Set<string>();

/** The setting that dates a save. Saves that are gone are forgotten. */
export function playedAt(save: string, time: number): Partial<Project["settings"]> {
  const others = Object.entries(settings.peek().played).filter(([name]) => files.peek().has(name));
  return { played: { ...Object.fromEntries(others), [save]: time } };
}

export const current = (): Project => ({ settings: settings.peek(), files: files.peek() });

/** A file given as null is deleted. */
export function change(changed: Iterable<readonly [string, Bytes | null]>, set: Partial<Project["settings"]> = {}) {
  const [before, now] = [settings.peek(), new Map(files.peek())];
  const after = { ...before, ...set };
  let isOfTheRules = before.house !== after.house || before.game !== after.game;
  for (const [name, data] of changed) {
    if (data) now.set(name, data);
    else now.delete(name);
    isOfTheRules ||= !isSave(name);
  }
  batch(() => {
    files.value = now;
    if (JSON.stringify(before) !== JSON.stringify(after)) settings.value = after;
    if (isOfTheRules) revision.value++;
  });
}

export function show(id: string, project: Project): void {
  batch(() => {
    projectId.value = id;
    files.value = project.files;
    settings.value = project.settings;
    revision.value++;
  });
}
