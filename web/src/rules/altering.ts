// Has a change that was made in place written into the designer's files.

import { signal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import type { Problem } from "../engine/answers.ts";
import { clerk, problemsOf } from "../engine/engines.ts";
import { fromBase64 } from "../project/model.ts";
import { alterations, change, projectId, revision } from "../project/workspace.ts";
import { decide } from "../shell/Questions.tsx";

type Alteration =
  | `rulebook.${"fill" | "switch" | "rename" | "add_roster" | "copy_game"}`
  | `building.${"begin" | "edit" | "add_roster"}`;

let queue: Promise<unknown> = Promise.resolve();

/** The last change that was made in place, by the name of its control. */
let lastMade: { name: string; revision: number } | undefined;

/** Why there are no odds, and the control whose change was the first to stop them. */
export const stoppage = signal<{ name: string; problems: Problem[]; revision: number } | null>(null);

/** With null, the odds have come, so no change so far is at fault. */
export function noteStoppage(problems: Problem[] | null): void {
  const [earlier, now] = [stoppage.peek(), revision.peek()];
  const name = earlier && earlier.revision >= now - 1 ? earlier.name : lastMade?.revision === now ? lastMade.name : "";
  stoppage.value = problems && { name, problems, revision: now };
  lastMade = undefined;
}
projectId.subscribe(() => noteStoppage(null));

/** One at a time, each on the files as they are by then. Gives what stood in its way. */
export async function alter(ask: Alteration, given: object = {}, isWanted = () => true): Promise<Problem[]> {
  const id = projectId.peek();
  async function attempt(answers: string[] = []): Promise<void> {
    const before = revision.peek();
    if (id !== projectId.peek() || !isWanted()) return;
    const reply = await clerk.ask(ask, answers.length ? { ...given, answers } : given);
    if (before !== revision.peek()) return attempt(answers); // something was typed meanwhile, and must not be lost
    if ("question" in reply) {
      const answer = await decide(reply.question, reply.choices);
      return answer ? attempt([...answers, answer]) : undefined;
    }
    const written = Object.entries(reply.files).map(
      ([name, data]) => [name, data === null ? null : fromBase64(data)] as const,
    );
    change(written, { house: reply.house, game: reply.game });
  }
  alterations.value++;
  const turn = queue.then(() => attempt()).then(() => [], problemsOf);
  queue = turn;
  return turn.finally(() => alterations.value--);
}

/** Why something was refused, for as long as the files stay as they were. */
export function useRefusal(): [Problem[], (problems: Problem[]) => void] {
  const [refusal, setRefusal] = useState({ problems: [] as Problem[], revision: -1 });
  const note = (problems: Problem[]) => setRefusal({ problems, revision: revision.peek() });
  return [refusal.problems.length && refusal.revision === revision.value ? refusal.problems : [], note];
}

/** A control shows what was asked of it, until the rules that it is drawn from have caught up. */
export function useDraft<Value>(source: unknown, name: string) {
  const [draft, setDraft] = useState<{ value: Value; isPending: boolean; source?: unknown }>();
  const [problems, setProblems] = useRefusal();
  const latest = useRef({ source, count: 0 }).current;
  latest.source = source;

  async function send(value: Value, ask: Alteration, given: object): Promise<void> {
    const [count, before] = [++latest.count, revision.peek()];
    setDraft({ value, isPending: true });
    const found = await alter(ask, given, () => count === latest.count);
    if (count !== latest.count) return;
    const isMade = !found.length && revision.peek() !== before;
    if (isMade) lastMade = { name, revision: revision.peek() };
    setProblems(found);
    setDraft(isMade ? { value, isPending: false, source: latest.source } : undefined);
  }
  return { draft: draft && (draft.isPending || draft.source === source) ? draft : undefined, problems, send };
}
