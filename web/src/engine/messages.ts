// What passes between the page and a worker.

export interface Addresses {
  pyodide: string;
  library: string;
  cupola: string;
}

export type ToWorker =
  | { start: Addresses; lock: string; learns: boolean }
  | {
      request: string;
      /** A blob's address, which is revoked to stop the work. */
      token: string;
    };

export type FromWorker =
  | { isReady: true }
  | { news: string }
  | { reply: string }
  | { fault: string }
  | { learnt: [key: string, lesson: string | null] };
