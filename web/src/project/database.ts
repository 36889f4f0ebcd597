// Keeps projects in the browser. A file is never written over unseen: two tabs may hold one project.

import { type DBSchema, openDB } from "idb";
import * as v from "valibot";
import { type Bytes, type Files, freeName, isSame, type Project, type Settings, SettingsSchema } from "./model.ts";

export interface Listed {
  id: string;
  settings: Settings;
  updated: number;
}

interface Schema extends DBSchema {
  projects: { key: string; value: Listed };
  files: { key: [string, string]; value: { project: string; name: string; data: Bytes } };
}

let opened: ReturnType<typeof openDB<Schema>> | undefined;

async function database() {
  const forget = () => {
    opened = undefined;
  };
  opened ??= openDB<Schema>("cupola", 1, {
    upgrade(made) {
      made.createObjectStore("projects", { keyPath: "id" });
      made.createObjectStore("files", { keyPath: ["project", "name"] });
    },
    terminated: forget,
  });
  opened.catch(forget);
  return opened;
}

const filesOf = (id: string) => IDBKeyRange.bound([id], [id, []]);

export async function list(): Promise<Listed[]> {
  return (await database()).getAll("projects");
}

export async function read(id: string): Promise<Project | undefined> {
  const reading = (await database()).transaction(["projects", "files"]);
  const listed = await reading.objectStore("projects").get(id);
  const files = await reading.objectStore("files").getAll(filesOf(id));
  const settings = v.safeParse(SettingsSchema, listed?.settings);
  const named = new Map(files.map((each) => [each.name, each.data]));
  return listed && { settings: settings.success ? settings.output : v.parse(SettingsSchema, {}), files: named };
}

/** Writes what differs from `known`. Gives the names under which another tab's versions were set aside. */
export async function write(id: string, { settings, files }: Project, known: Files): Promise<string[]> {
  const writing = (await database()).transaction(["projects", "files"], "readwrite");
  writing.done.catch(() => {}); // a request that fails says so first
  const [projects, store, setAside] = [writing.objectStore("projects"), writing.objectStore("files"), [] as string[]];
  const isThere = await projects.getKey(id);
  for (const name of new Set([...files.keys(), ...known.keys()])) {
    const data = files.get(name);
    if (isThere && data === known.get(name)) continue;
    const stored = (await store.get([id, name]))?.data;
    if (stored && !isSame(stored, known.get(name)) && !isSame(stored, data)) {
      const taken = (await store.getAllKeys(filesOf(id))).map(([, each]) => [each, stored] as const);
      const aside = freeName(name, new Map([...files, ...taken]));
      await store.put({ project: id, name: aside, data: stored });
      setAside.push(aside);
    }
    await (data ? store.put({ project: id, name, data }) : store.delete([id, name]));
  }
  await projects.put({ id, settings, updated: Date.now() });
  await writing.done;
  return setAside;
}

export async function remove(id: string): Promise<void> {
  const writing = (await database()).transaction(["projects", "files"], "readwrite");
  await Promise.all([
    writing.objectStore("projects").delete(id),
    writing.objectStore("files").delete(filesOf(id)),
    writing.done,
  ]);
}
