// Someone at the page, and the fixtures that provide them.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import type { PyodideInterface } from "pyodide";
import { REPOSITORY } from "../tools/places.ts";
import { Host } from "./host.ts";

export const SANDBAGS = readFileSync(join(REPOSITORY, "web/examples/sandbags.yaml"), "utf8");
export const DESKTOP = { width: 1360, height: 860 };
export const PHONE = { width: 375, height: 740 };

export const fragmentOf = (data: object | Buffer) =>
  `#project=${gzipSync(Buffer.isBuffer(data) ? data : JSON.stringify(data)).toString("base64url")}`;

/** The native command, which has to be on PATH. */
export const cupola = (cwd: string, ...words: string[]) =>
  execFileSync("cupola", words, { cwd, encoding: "utf8", input: "", stdio: "pipe" });

/** Python that samples a game, and then gives the counts, its seconds, and how many plays were left to Python. */
export const sampling = (game: string, trials: number, overrides = {}) => `
import json, time
from cupola.project.project import Project
from cupola.ruleset.store import MemoryStore
from cupola.sampling.trials import PythonTrials
project, replays, play = Project(MemoryStore({"game.yaml": ${JSON.stringify(game)}})), [], PythonTrials.play
game = project.game(${JSON.stringify(game.includes("\n") ? "game.yaml" : game)}, overrides=${JSON.stringify(overrides)})
PythonTrials.play = lambda *given: replays.append(1) or play(*given)
started = time.perf_counter()
counts = [list(each.amounts.items()) for each in project.simulate(game, ${trials}, 1, 1).watch.values()]
PythonTrials.play = play
found = json.dumps({"counts": str(counts), "replays": len(replays), "seconds": time.perf_counter() - started})
found`;

export const natively = (python: string) =>
  execFileSync("python", ["-c", `${python}\nprint(found)`], { encoding: "utf8", stdio: "pipe" });

export async function unzipped(zip: Buffer): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const each of await new ZipReader(new Uint8ArrayReader(new Uint8Array(zip))).getEntries()) {
    if (!each.directory) files[each.filename] = Buffer.from(await each.arrayBuffer()).toString();
  }
  return files;
}

let projects = 0;

export class Designer {
  /** Whatever went wrong unseen: exceptions, broken policies, and requests to other hosts. */
  readonly mishaps: string[] = [];

  constructor(readonly page: Page) {
    page.on("pageerror", (error) => this.mishaps.push(String(error)));
    page.on("console", (said) => /Content Security|Traceback/.test(said.text()) && this.mishaps.push(said.text()));
    page.on(
      "request",
      (sent) => /^(blob:)?http:\/\/127\.0\.0\.1:|^data:/.test(sent.url()) || this.mishaps.push(sent.url()),
    );
  }

  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true });
  box = (label: string) => this.page.getByLabel(label, { exact: true });
  text = (words: string | RegExp) => this.page.getByText(words).filter({ visible: true }).first();
  unfold = (title: string) => this.page.locator("summary").getByText(title, { exact: true }).first().click();
  go = (tab: string) => this.page.getByRole("navigation").getByRole("button", { name: tab }).click();

  get editor() {
    return this.page.locator(".cm-content");
  }

  async follow(fragment: string): Promise<void> {
    await this.page.evaluate((hash) => location.assign(hash), fragment);
  }

  /** A new project, with no need to start the engine again. */
  async open(files: Record<string, string> = { "sandbags.yaml": SANDBAGS }, settings = {}): Promise<void> {
    const name = `Project ${++projects}`;
    const all = { name, house: Object.keys(files)[0], game: "one-hit", ...settings };
    await this.follow(fragmentOf({ format: 1, settings: all, texts: Object.entries(files), others: [] }));
    await expect(this.button(`Projects: ${name}`)).toBeVisible();
    await this.dismiss();
    await this.go("Rules");
  }

  async dismiss(): Promise<void> {
    await expect(async () => {
      await this.button("Dismiss").evaluateAll((all) => all.map((each) => (each as HTMLElement).click()));
      expect(await this.button("Dismiss").count()).toBe(0);
    }).toPass();
  }

  async expectOdds(watch: string, figures: string): Promise<void> {
    await expect(this.page.locator(`.odds[data-status=done] [aria-label="${watch}"] .gist`)).toContainText(figures);
  }

  /** Puts the editor's cursor just after these words. */
  async cursorAfter(words: string): Promise<void> {
    const line = this.editor.locator(".cm-line", { hasText: words }).first();
    const text = (await line.textContent()) ?? "";
    await line.click({ position: { x: 2, y: 5 } });
    for (let at = 0; at < text.indexOf(words) + words.length; at++) await this.page.keyboard.press("ArrowRight");
  }

  /** What a Python expression gives, in one of the page's workers, after these lines. */
  async python(lines: string): Promise<string | undefined> {
    return this.page.workers()[0]?.evaluate((source) => {
      const { pyodide } = globalThis as unknown as { pyodide: PyodideInterface };
      return pyodide.runPython(source, { globals: pyodide.toPy({}) }) as string;
    }, lines);
  }

  async download(name: string): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name).first().click()]);
    return readFileSync(await download.path());
  }

  async file(name: string): Promise<string> {
    await this.button("Share").click();
    await expect(this.page.getByRole("dialog")).toBeVisible(); // the page behind it may have a button of that name
    const data = await this.download(name);
    await this.button("Close").click();
    return (data.toString("latin1", 0, 2) === "PK" ? (await unzipped(data))[name] : data.toString()) ?? "";
  }

  async drop(files: Record<string, Buffer | string>): Promise<void> {
    const listed = Object.entries(files).map(([name, data]) => [name, [...Buffer.from(data)]] as const);
    await this.page.evaluate((given) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of given) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, listed);
  }

  /** In light and in dark, with nothing running off the side. */
  async expectAccessible(): Promise<void> {
    for (const colorScheme of ["dark", "light"] as const) {
      await this.page.emulateMedia({ colorScheme });
      const axe = new AxeBuilder({ page: this.page }).setLegacyMode().exclude("iframe");
      const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
      const serious = violations.filter((each) => each.impact === "serious" || each.impact === "critical");
      expect(serious.map((each) => `${each.id}: ${each.nodes[0]?.html}`)).toEqual([]);
    }
    const overflows = await this.page
      .locator("html, .pane, .boards")
      .evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth));
    expect(Math.max(...overflows)).toBe(0);
  }
}

export const test = base.extend<{ designer: Designer }, { host: Host; regular: Designer }>({
  host: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
    async ({}, use) => {
      const host = new Host();
      await host.start();
      await use(host);
      host.stop();
    },
    { scope: "worker" },
  ],
  regular: [
    async ({ browser, host }, use) => {
      const context = await browser.newContext({ viewport: DESKTOP, serviceWorkers: "block" });
      const designer = new Designer(await context.newPage());
      await designer.page.goto(host.address);
      await use(designer);
      await context.close();
    },
    { scope: "worker" },
  ],
  async designer({ regular }, use) {
    await regular.page.setViewportSize(DESKTOP);
    await use(regular);
    expect(regular.mishaps).toEqual([]);
  },
});
