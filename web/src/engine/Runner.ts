// One worker, from its start to its death.

import addresses from "virtual:engine";
import { Base64 } from "js-base64";
import { type Files, newId } from "../project/model.ts";
import { keep } from "./learnt.ts";
import type { FromWorker, ToWorker } from "./messages.ts";

export class Died extends Error {}

export class Runner {
  readonly ready: Promise<string>;
  isDead = false;
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private held: Files = new Map();
  private waiting?: { resolve(reply: string): void; reject(error: Error): void; hear?(news: string): void };

  constructor(learns: boolean) {
    const whole = (address: string) => new URL(address, document.baseURI).href;
    const start = {
      pyodide: whole(addresses.pyodide),
      library: whole(addresses.library),
      cupola: whole(addresses.cupola),
    };
    const lock = newId();
    this.worker.onerror = (event) => this.end(event.message || "its script could not be fetched");
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("news" in data) this.waiting?.hear?.(data.news);
      else if ("learnt" in data) keep(...data.learnt).catch(() => {});
      else if ("fault" in data) this.end(data.fault);
      else this.waiting?.resolve("reply" in data ? data.reply : "");
      if ("isReady" in data) navigator.locks?.request(lock, () => this.end("the browser ended it"));
    };
    this.ready = this.send({ start, lock, learns });
    this.ready.catch(() => {}); // whoever asks next is told
  }

  /** Only the files that it does not hold yet are sent. */
  request(body: object, files: Files, token: string, hear: (news: string) => void): Promise<string> {
    const gone = [...this.held.keys()].filter((name) => !files.has(name)).map((name) => [name, null]);
    const changed = [...files].filter(([name, data]) => this.held.get(name) !== data);
    const sent = [...gone, ...changed.map(([name, data]) => [name, Base64.fromUint8Array(data)])];
    this.held = files;
    return this.send({ request: JSON.stringify({ ...body, files: Object.fromEntries(sent) }), token }, hear);
  }

  end(reason: string): void {
    this.isDead = true;
    this.worker.terminate();
    this.waiting?.reject(new Died(reason));
  }

  private send(message: ToWorker, hear?: (news: string) => void): Promise<string> {
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject, hear };
      if (this.isDead) reject(new Died("the browser ended it"));
      else this.worker.postMessage(message);
    });
  }
}
