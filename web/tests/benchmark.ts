// How long an edit takes to reach the odds of `one-hit`, and how long a sample takes, beside the native command.

import { writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { cupola, DESKTOP, Designer, natively, SANDBAGS, sampling, test } from "./designer.ts";

const ROUNDS = 15;
const PAUSE = 1_500; // for the page to finish whatever else an edit starts

/** In seconds, from the next key to the frame that shows the new odds. */
function untilShown(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const key = await new Promise<Event>((heard) => addEventListener("keydown", heard, { capture: true, once: true }));
    const odds = document.querySelector(".odds") as HTMLElement;
    await new Promise((done) =>
      new MutationObserver(() => odds.dataset.status === "done" && done(0)).observe(odds, { attributes: true }),
    );
    await new Promise(requestAnimationFrame);
    return (performance.now() - key.timeStamp) / 1000;
  });
}

const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? 0;

test("an edit reaches the odds no later than the native command does", async ({ browser, host }, info) => {
  const page = await browser.newPage({ viewport: DESKTOP, serviceWorkers: "block" });
  const designer = new Designer(page);
  await page.goto(host.address);
  const first = await page.waitForFunction(
    () => document.querySelector(".odds[data-status=done]") && performance.now(),
  );
  const times = { typed: [] as number[], "in place": [] as number[], native: [] as number[] };

  async function timed(key: string): Promise<number> {
    const shown = untilShown(page);
    await page.waitForTimeout(PAUSE);
    await page.keyboard.press(key);
    return shown;
  }
  for (let round = 0; round < ROUNDS; round++) {
    const save = 2 + (round % 2) * 2;
    await designer.go("Write");
    await designer.cursorAfter("sandbag_save: ");
    await page.keyboard.press("Shift+ArrowRight");
    times.typed.push(await timed(String(save)));
    await designer.go("Rules");
    await designer.box("Sandbag save").focus();
    times["in place"].push(await timed("ArrowUp"));

    writeFileSync(info.outputPath("sandbags.yaml"), SANDBAGS.replace("save: 5", `save: ${save + 1}`));
    await page.waitForTimeout(PAUSE);
    const started = performance.now();
    const printed = cupola(info.outputDir, "compare", "one-hit", "--with", "sandbags.yaml");
    times.native.push((performance.now() - started) / 1000);
    expect(printed).toContain(await page.locator('[aria-label="knocked out"] .gist b').innerText());
  }

  console.log(`First odds, from an empty cache: ${(Number(await first.jsonValue()) / 1000).toFixed(1)} s`);
  for (const [name, each] of Object.entries(times)) {
    console.log(`${name}: median ${median(each).toFixed(2)} s, least ${Math.min(...each).toFixed(2)} s`);
  }
  expect(Math.max(median(times.typed), median(times["in place"]))).toBeLessThanOrEqual(median(times.native));
});

test("a sample takes at most twice as long as under wasmtime", async ({ designer }) => {
  await designer.open();
  await designer.expectOdds("knocked out", "13.50%");
  await expect(designer.box("Sandbag save")).toBeVisible();
  const seconds = (found = "") => JSON.parse(found).seconds as number;
  for (const [trials, plays] of [
    [100_000, "stock"],
    [5_000, "random"],
  ] as const) {
    const python = sampling("armor-skirmish", trials, { "allies.plays": plays, "axis.plays": plays });
    const [here, native] = [seconds(await designer.python(python)), seconds(natively(python))];
    console.log(`${trials} plays, ${plays}: ${here.toFixed(1)} s, and natively ${native.toFixed(1)} s`);
    expect(here).toBeLessThanOrEqual(2 * native);
  }
});
