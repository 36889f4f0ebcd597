// Asks the Python package, one request at a time for each worker. There are two, so that typing never waits for odds.

import { signal } from "@preact/signals";
import { files, settings } from "../project/workspace.ts";
import type { Answers, News, Problem } from "./answers.ts";
import { Died, Runner } from "./Runner.ts";

/** Why a request is aborted, when somebody presses Stop. Otherwise a newer request has taken its place. */
export const STOP = "stop";

// Most work notices at once that it is not wanted. The rest loses its worker, after so many milliseconds.
const GRACE_AFTER_STOP = 700;
const GRACE_AFTER_EDIT = 15_000;

export class Refused extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems[0]?.summary);
  }
}

export function problemsOf(error: unknown): Problem[] {
  if (error instanceof Refused) return error.problems;
  const summary = `the engine stopped, because ${error instanceof Error ? error.message : error}`;
  const notes = ["Your work is safe. If the page has not finished loading, check your connection."];
  return [{ code: "engine", severity: "error", summary, fix: "", notes, place: null, related: [], replacement: null }];
}

interface Options {
  signal?: AbortSignal;
  hear?(news: News): void;
}

export class Engine {
  readonly isReady = signal(false);
  private runner: Runner;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly learns: boolean) {
    this.runner = new Runner(learns);
  }

  /** About the project as it stands when its turn comes. */
  ask<Name extends keyof Answers>(ask: Name, given: object = {}, options: Options = {}): Promise<Answers[Name]> {
    const attempt = () => this.attempt(ask, given, options);
    const turn = this.queue.then(attempt).catch((error) => (error instanceof Died ? attempt() : Promise.reject(error)));
    this.queue = turn.catch(() => {});
    return turn;
  }

  private async attempt(ask: string, given: object, { signal, hear }: Options) {
    if (this.runner.isDead) {
      this.isReady.value = false;
      this.runner = new Runner(this.learns);
    }
    signal?.throwIfAborted();
    const { runner } = this;
    await runner.ready;
    this.isReady.value = true;
    signal?.throwIfAborted();

    const token = URL.createObjectURL(new Blob());
    let timer: number | undefined;
    const stop = () => {
      URL.revokeObjectURL(token);
      const grace = signal?.reason === STOP ? GRACE_AFTER_STOP : GRACE_AFTER_EDIT;
      timer = window.setTimeout(() => runner.end("it was told to"), grace);
    };
    signal?.addEventListener("abort", stop);
    try {
      const { house, game, effort } = settings.peek();
      const tell = (news: string) => signal?.aborted || hear?.(JSON.parse(news));
      const reply = JSON.parse(
        await runner.request({ ask, arguments: given, house, game, effort }, files.peek(), token, tell),
      );
      signal?.throwIfAborted();
      if (reply.problems) throw new Refused(reply.problems);
      return reply.answer;
    } finally {
      signal?.removeEventListener("abort", stop);
      clearTimeout(timer);
      URL.revokeObjectURL(token);
    }
  }
}

/** For whatever may take long: odds, searches and play. */
export const solver = new Engine(true);
/** For what takes a moment: the editor, and the rules in words. */
export const clerk = new Engine(false);
