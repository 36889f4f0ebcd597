// What the computer has taught itself, kept between visits. It can all be learnt again, so a failure here is no loss.

import { type DBSchema, openDB } from "idb";

interface Schema extends DBSchema {
  lessons: { key: string; value: string };
  ages: { key: string; value: { key: string; at: number; size: number } };
}

const MOST_CHARACTERS = 48_000_000;

const database = () =>
  openDB<Schema>("cupola-learning", 1, {
    upgrade(made) {
      made.createObjectStore("lessons");
      made.createObjectStore("ages", { keyPath: "key" });
    },
  });

let opened: ReturnType<typeof database> | undefined;

function open() {
  opened ??= database();
  return opened;
}

/** With null, it is forgotten. The oldest make room. */
export async function keep(key: string, lesson: string | null): Promise<void> {
  const work = (await open()).transaction(["lessons", "ages"], "readwrite");
  const [lessons, ages] = [work.objectStore("lessons"), work.objectStore("ages")];
  const forget = (gone: string) => Promise.all([lessons.delete(gone), ages.delete(gone)]);
  const write = async () => {
    if (lesson === null) return forget(key);
    await Promise.all([lessons.put(lesson, key), ages.put({ key, at: Date.now(), size: lesson.length })]);
    let total = 0;
    for (const each of (await ages.getAll()).sort((a, b) => b.at - a.at)) {
      total += each.size;
      if (total > MOST_CHARACTERS) await forget(each.key);
    }
  };
  await Promise.all([write(), work.done]);
}

/** A worker cannot wait for the database while it works, so it fetches beforehand whatever it lacks. */
export async function fetchInto(known: Map<string, string>): Promise<void> {
  const stored = await open();
  for (const key of (await stored.getAllKeys("lessons")).filter((each) => !known.has(each))) {
    const lesson = await stored.get("lessons", key);
    if (lesson) known.set(key, lesson);
  }
}
