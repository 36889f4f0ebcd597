// A game in progress. Each reply brings the save, which is stored like any other file.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Problem, Progress, Table } from "../engine/answers.ts";
import { problemsOf, STOP, solver } from "../engine/engines.ts";
import { type Bytes, fromBase64, isSame } from "../project/model.ts";
import { change, files, playedAt, projectId, revision, settings } from "../project/workspace.ts";

/** The second tap of a double tap comes within so many milliseconds. */
const DOUBLE_TAP = 450;

export interface Sitting {
  table?: Table;
  isBusy: boolean;
  /** Just after a line, when a tap was meant for the question before. */
  isSettling?: boolean;
  isStopped: boolean;
  progress?: Progress;
  problems: Problem[];
  begin(computer: string[], learns: boolean): void;
  /** With no line, only shows how things stand. */
  play(line?: string): void;
  stop(): void;
}

export function seat() {
  const { save, typedDice } = settings.peek();
  return { save, typed_dice: typedDice };
}

export function useSitting(): Sitting {
  const [state, setState] = useState<Omit<Sitting, "begin" | "play" | "stop">>({
    isBusy: false,
    isStopped: false,
    problems: [],
  });
  const note = (news: Partial<Sitting>) => setState((last) => ({ ...last, ...news }));
  const last = useRef<{ underway?: AbortController; saved?: Bytes; revision?: number; line?: string; timer?: number }>(
    {},
  ).current;

  async function ask(
    name: "table.begin" | "table.play",
    given: { save?: string; line?: string; [other: string]: unknown },
  ) {
    const [id, underway] = [projectId.peek(), new AbortController()];
    last.underway?.abort();
    Object.assign(last, { underway, revision: revision.peek(), line: given.line });
    if (name === "table.begin" || given.line !== undefined) {
      note({ isSettling: true });
      clearTimeout(last.timer);
      last.timer = window.setTimeout(() => note({ isSettling: false }), DOUBLE_TAP);
    }
    note({ isBusy: true, isStopped: false, progress: undefined });
    try {
      const table = await solver.ask(name, given, {
        signal: underway.signal,
        hear: (news) => "progress" in news && note(news),
      });
      if (id !== projectId.peek()) return;
      const [held, sent] = [files.peek().get(table.save), fromBase64(table.data ?? "")];
      last.saved = !table.data || isSame(held, sent) ? held : sent;
      const exports = Object.entries(table.exports).map(([name, data]): [string, Bytes] => [name, fromBase64(data)]);
      const hasLeft = given.save !== undefined && given.save !== settings.peek().save;
      if (hasLeft && !held) return; // and has deleted the save
      change([[table.save, last.saved ?? null], ...exports], {
        ...(!hasLeft && { save: table.save, typedDice: table.typed_dice ?? settings.peek().typedDice }),
        ...(last.saved !== held && playedAt(table.save, Date.now())),
      });
      if (exports.length) last.revision = revision.peek(); // an export is none of this game's rules
      if (!hasLeft) note({ table, problems: table.problems });
    } catch (error) {
      if (!underway.signal.aborted) note({ problems: problemsOf(error) });
    } finally {
      if (last.underway === underway) {
        last.underway = undefined;
        note({ isBusy: false });
      }
    }
  }

  // The save or the rules may change elsewhere: in another tab, or by a file being dropped.
  const { save } = settings.value;
  const [saved, now] = [files.value.get(save), revision.value];
  // biome-ignore lint/correctness/useExhaustiveDependencies: only these call for another look
  useEffect(() => {
    if (!saved && last.line === "advise") last.underway?.abort(STOP); // a move is left to finish, and be saved
    if (!saved) note({ table: undefined, problems: [] });
    else if (saved !== last.saved || now !== last.revision || !state.table) ask("table.play", seat());
  }, [saved, now]);

  return {
    ...state,
    table: saved && state.table?.save === save ? state.table : undefined,
    begin: (computer, learns) => ask("table.begin", { computer, learns, typed_dice: settings.peek().typedDice }),
    play: (line) => void (last.underway || ask("table.play", { ...seat(), line })),
    stop() {
      last.underway?.abort(STOP);
      note({ isBusy: false, isStopped: true });
    },
  };
}
