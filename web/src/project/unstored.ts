// A page that is closing cannot wait for the database. What is still unstored goes where it can be written at once.

import { Base64 } from "js-base64";
import * as v from "valibot";
import * as database from "./database.ts";
import { type Files, fromBase64, isSame, newId, type Project, SettingsSchema } from "./model.ts";

const PREFIX = "cupola-unstored-";
const OWN = PREFIX + newId();

const NoteSchema = v.array(
  v.object({
    id: v.string(),
    time: v.number(),
    settings: SettingsSchema,
    changed: v.array(v.tuple([v.string(), v.nullable(v.string())])),
  }),
);

/** Says whether it could. */
export function noteUnstored(unstored: Map<string, Project>, known: (id: string) => Files): boolean {
  const note = [...unstored].map(([id, { settings, files }]) => {
    const names = [...new Set([...files.keys(), ...known(id).keys()])];
    const changed = names
      .map((name) => [name, files.get(name)] as const)
      .filter(([name, data]) => !isSame(data, known(id).get(name)))
      .map(([name, data]) => [name, data ? Base64.fromUint8Array(data) : null]);
    return { id, time: Date.now(), settings, changed };
  });
  try {
    note.length ? localStorage.setItem(OWN, JSON.stringify(note)) : localStorage.removeItem(OWN);
    return true;
  } catch {
    return !note.length;
  }
}

/** If the project has been changed since, nothing is written over: both versions are kept. */
export async function storeWhatWasLeft(): Promise<void> {
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
    const note = v.safeParse(NoteSchema, JSON.parse(localStorage.getItem(key) ?? "[]"));
    for (const { id, time, settings, changed } of note.success ? note.output : []) {
      const stored = (await database.read(id))?.files ?? new Map();
      const isLatest = !(await database.list()).some((each) => each.id === id && each.updated > time);
      const [files, known] = [new Map(stored), new Map(stored)];
      for (const [name, data] of changed) {
        if (data !== null) files.set(name, fromBase64(data));
        else if (isLatest) files.delete(name);
        if (data !== null && !isLatest) known.delete(name);
      }
      await database.write(id, { settings, files }, known);
    }
    localStorage.removeItem(key);
  }
}
