// Has a change that was made in place written into the designer's files.

import { useRef, useState } from "preact/hooks";
import type { Problem } from "../engine/answers.ts";
import { clerk, problemsOf } from "../engine/engines.ts";
import { fromBase64 } from "../project/model.ts";
import { alterations, change, projectId, revision } from "../project/workspace.ts";

type Alteration =
  `rulebook.${"fill" | "switch" | "add_roster" | "copy_game"}` | `building.${"begin" | "edit" | "add_roster"}`;

let queue: Promise<unknown> = Promise.resolve();

/** One at a time, each on the files as they are by then. Gives what stood in its way. */
export async function alter(ask: Alteration, given: object = {}, isWanted = () => true): Promise<Problem[]> {
  const id = projectId.peek();
  async function attempt(): Promise<void> {
    const before = revision.peek();
    if (id !== projectId.peek() || !isWanted()) return;
    const { files, house, game } = await clerk.ask(ask, given);
    if (before !== revision.peek()) return attempt(); // something was typed meanwhile, and must not be lost
    const written = Object.entries(files).map(([name, data]) => [name, fromBase64(data)] as const);
    change(written, { house, game });
  }
  alterations.value++;
  const turn = queue.then(attempt).then(() => [], problemsOf);
  queue = turn;
  return turn.finally(() => alterations.value--);
}

/** A control shows what was asked of it, until the rules that it is drawn from have caught up. */
export function useDraft<Value>(source: unknown) {
  const [draft, setDraft] = useState<{ value: Value; isPending: boolean; source?: unknown }>();
  const [problems, setProblems] = useState<Problem[]>([]);
  const latest = useRef({ source, count: 0 }).current;
  latest.source = source;

  async function send(value: Value, ask: Alteration, given: object): Promise<void> {
    const count = ++latest.count;
    setDraft({ value, isPending: true });
    const found = await alter(ask, given, () => count === latest.count);
    if (count !== latest.count) return;
    setProblems(found);
    setDraft(found.length ? undefined : { value, isPending: false, source: latest.source });
  }
  return { draft: draft && (draft.isPending || draft.source === source) ? draft : undefined, problems, send };
}
