// Keeps an answer up to date with the project, and knows when it is not.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { newId } from "../project/model.ts";
import { alterations, revision } from "../project/workspace.ts";
import type { Answers, Chances, Problem, Progress } from "./answers.ts";
import { type Engine, problemsOf, STOP } from "./engines.ts";

export interface Asked<Answer> {
  /** The last there was, which holds only if `status` is `done`. */
  answer?: Answer;
  status: "idle" | "working" | "done" | "failed" | "stopped";
  problems: Problem[];
  progress?: Progress;
  estimate?: Chances;
  stop(): void;
  again(): void;
}

/** A delay that gives the odds a head start after an edit, since a phone has few fast cores. */
export const AFTER_THE_ODDS = 400;

type Found<Answer> = Partial<Asked<Answer>> & { key?: string };

/** With `given` null, nothing is asked. `delay` is how long edits have to pause. It asks again if `cause` changes. */
export function useAnswer<Name extends keyof Answers>(
  engine: Engine,
  ask: Name,
  given: object | null = {},
  delay = 0,
  cause?: unknown,
): Asked<Answers[Name]> {
  const [found, setFound] = useState<Found<Answers[Name]>>({});
  const [tries, setTries] = useState(0);
  const underway = useRef(new AbortController());
  // biome-ignore lint/correctness/useExhaustiveDependencies: it stands for the cause
  const occasion = useMemo(newId, [cause]);
  const key = given ? JSON.stringify([ask, given, revision.value, tries, occasion]) : undefined;
  const note = (news: Found<Answers[Name]>) =>
    setFound((last) => ({ ...(last.key === key ? last : { answer: last.answer }), ...news, key }));

  // biome-ignore lint/correctness/useExhaustiveDependencies: the key stands for them all
  useEffect(() => {
    if (!given || (found.key === key && found.status === "done")) return;
    underway.current = new AbortController();
    const { signal } = underway.current;
    const timer = setTimeout(
      async () => {
        try {
          const answer = await engine.ask(ask, given, { signal, hear: note });
          note({ answer, status: "done", estimate: undefined });
        } catch (error) {
          if (!signal.aborted) note({ problems: problemsOf(error), status: "failed", estimate: undefined });
        }
      },
      found.key ? delay : 0,
    );
    return () => {
      clearTimeout(timer);
      underway.current.abort();
    };
  }, [key]);

  const current = found.key === key && !alterations.value ? found : { answer: found.answer };
  return {
    status: given ? "working" : "idle",
    problems: [],
    ...current,
    stop() {
      underway.current.abort(STOP);
      note({ status: "stopped" });
    },
    again: () => setTries(tries + 1),
  };
}
