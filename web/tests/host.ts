// A static host that sets no header but the type, and keeps the built site in a folder of its own.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { REPOSITORY } from "../tools/places.ts";

export const DIST = join(REPOSITORY, "web/dist");
const FOLDER = "/our/club/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".txt": "text/plain",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export class Host {
  types = TYPES;
  /** Served in place of the files of these names. With null, the connection is dropped. */
  instead: (name: string, built: Buffer) => Promise<Buffer | string | null> | Buffer | string | null = (_, built) =>
    built;
  private readonly server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://host");
    const name = pathname.slice(FOLDER.length) || "index.html";
    const built = pathname.startsWith(FOLDER) && (await readFile(join(DIST, name)).catch(() => null));
    const body = built && (await this.instead(name, built));
    if (!built) response.writeHead(404).end();
    else if (body)
      response.writeHead(200, { "content-type": this.types[extname(name)] ?? "application/octet-stream" }).end(body);
    else response.destroy();
  });

  get address(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${FOLDER}`;
  }

  start(): Promise<void> {
    return new Promise((started) => this.server.listen(0, "127.0.0.1", started));
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}
