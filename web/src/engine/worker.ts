// Runs the Python package under Pyodide, and hands it each request.

import { fetchInto } from "./learnt.ts";
import type { Addresses, FromWorker, ToWorker } from "./messages.ts";

const HOME = "/cupola";

let answer: (request: string) => string;
let token = "";
let learns = false;

const tell = (message: FromWorker) => postMessage(message);

async function fetched(address: string): Promise<Blob> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be fetched`);
  return response.blob();
}

const inflated = (blob: Blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).blob();

/** A static host gives no shared memory, and a busy worker hears no message. It can still see that a blob is gone. */
function isWanted(): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", token, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

const lessons = new Map<string, string>();

/** The page stores each lesson, since this worker may be ended before it has a moment to. */
const shelf = {
  recall: (key: string) => lessons.get(key) ?? "",
  listed: () => [...lessons.keys()].join("\n"),
  keep(key: string, lesson: string) {
    lesson ? lessons.set(key, lesson) : lessons.delete(key);
    tell({ learnt: [key, lesson || null] });
  },
};

function listen(news: string): boolean {
  tell({ news });
  return isWanted();
}

/** Pyodide only logs a failure to compile its module, and then never settles. This is rejected instead. */
function failureToCompile(): Promise<never> {
  const compile = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (source, imports) => {
      try {
        const response = await source;
        const headers = { "content-type": "application/wasm" }; // some hosts do not know the type
        const isTyped = response.headers.get("content-type") === headers["content-type"];
        return await compile(isTyped ? response : new Response(response.body, { headers }), imports);
      } catch (error) {
        reject(new Error("one of its files did not arrive whole"));
        throw error;
      }
    };
  });
}

async function start(addresses: Addresses): Promise<void> {
  const [{ loadPyodide }, library, cupola] = await Promise.all([
    import(/* @vite-ignore */ `${addresses.pyodide}pyodide.mjs`) as Promise<typeof import("pyodide")>,
    fetched(addresses.library).then(inflated),
    fetched(addresses.cupola),
  ]);
  const stdLibURL = URL.createObjectURL(library);
  const pyodide = await Promise.race([
    failureToCompile(),
    loadPyodide({ indexURL: addresses.pyodide, stdLibURL, env: { PYTHONPATH: HOME } }),
  ]);
  URL.revokeObjectURL(stdLibURL);
  const unpacked = pyodide.pyimport("lzma").decompress(pyodide.toPy(await cupola.arrayBuffer()));
  pyodide.unpackArchive(unpacked.toJs(), "zip", { extractDir: HOME });
  unpacked.destroy();
  pyodide.pyimport("importlib").invalidate_caches();
  pyodide.pyimport("cupola.syntax.parser").grammar_cache = `${HOME}/grammar`;
  pyodide.pyimport("gc").set_threshold(20_000); // loading rules builds many objects, and frees few
  const bench = pyodide.pyimport("cupola.workbench.bench").Bench(listen, shelf);
  answer = (request) => bench.answer(request);
  Object.assign(globalThis, { pyodide }); // for the browser's console, and the tests
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("start" in data) {
      // Held for life, so that the page can tell when this worker has died.
      await new Promise((held) => navigator.locks?.request(data.lock, () => new Promise(held)) ?? held(null));
      learns = data.learns;
      await start(data.start);
      tell({ isReady: true });
    } else {
      token = data.token;
      if (learns) await fetchInto(lessons).catch(() => {});
      tell({ reply: answer(data.request) });
    }
  } catch (error) {
    console.error(error);
    tell({
      fault:
        String(error)
          .trim()
          .split("\n")
          .at(-1)
          ?.replace(/^Error: /, "") ?? "",
    });
  }
});
