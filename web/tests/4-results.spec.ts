import { expect } from "@playwright/test";
import { natively, SANDBAGS, sampling, test } from "./designer.ts";

// Four counters that all bear on the answer: far too many states to finish while a test waits.
const SLOW = `game: Slow
rulesets: [armor-actions]
steps: |
  let a = 0; let b = 0; let c = 0
  repeat 40:
    a = (a + roll d6) % 97; b = (b + a) % 89; c = (c + b) % 83
watch:
  even: (a + b + c) % 2 == 0
`;

// Its list outgrows the module's first memory, and now and then its number is left to Python.
const SELDOM_HUGE = `game: Seldom huge
rulesets: [armor-actions]
steps: |
  let long = [[n] for n in 1..(40000 if roll d100 == 1 else 1)]
  let n = count(long) + roll d100
watch:
  n: n * 10000000000 if n == 2 else n
`;

test("odds follow each edit, and old ones never pass for new", async ({ designer }) => {
  const { page } = designer;
  await designer.open();
  await designer.go("Write");
  await designer.expectOdds("knocked out", "13.50%");
  await designer.cursorAfter("sandbag_save: 5");
  await page.keyboard.type(" +");
  expect(await page.locator(".odds .badge").textContent()).toBe("Out of date");
  await expect(page.locator(".odds .problems")).toBeVisible();
  await expect(page.locator(".odds .stale .watches")).toBeAttached();
  await page.keyboard.type(" 2");
  await designer.expectOdds("knocked out", "no change");
});

test("a question, a grid, a weighing, a story and a search", async ({ designer }) => {
  const { page } = designer;
  await designer.open();
  await designer.unfold("Ask a question of your own");
  await page.getByLabel("Watch these").fill("tank.cooked_off");
  await page.getByLabel("Given that").fill("knocked_out(tank)");
  await designer.button("Ask").click();
  await designer.expectOdds("tank.cooked_off", "99.31% →");
  await designer.button("Clear").click();

  await designer.button("Sweep").click();
  await expect(page.getByLabel("Vary a figure")).toHaveValue("sandbag_save");
  await page.getByLabel("Over the values").fill("4..5");
  await page.getByLabel("And another").fill("tank.hull");
  await page.getByLabel("Over these values").fill("1, 3");
  await designer.button("Sweep it").click();
  await expect(page.getByRole("region", { name: "knocked out" }).locator(".matrix")).toContainText("10.19%");
  await designer.expectAccessible();

  await designer.button("Weigh").click();
  await page.getByLabel("move this most").selectOption("knocked out");
  await expect(page.locator(".finding").first()).toContainText("knocked out");
  await expect(page.locator(".ranking")).toContainText("sandbag save");
  await designer.button("Story").click();
  await expect(page.locator(".report li").first()).toBeVisible();
  await designer.button("Full account").click();
  await expect(page.locator(".story")).toContainText("d6 rolls");
  await designer.button("Verify").click();
  await expect(designer.text("No trouble found")).toBeVisible();
});

test("slow odds are estimated, leave the editor free, and can be stopped", async ({ designer }) => {
  const { page } = designer;
  await designer.open({ "sandbags.yaml": SANDBAGS, "slow.yaml": SLOW }, { game: "slow.yaml" });
  await designer.go("Write");
  await expect(designer.text(/^Estimate, from/)).toBeVisible();
  await expect(designer.text(/^Working: [\d,]+ states/)).toBeVisible();
  await designer.cursorAfter("instead of cook");
  await page.keyboard.press("F1");
  await expect(page.locator(".hover")).toBeVisible();
  const workers = page.workers();
  await designer.button("Stop").click();
  await expect(designer.text("Stopped.")).toBeVisible();
  await expect(designer.text(/^Estimate, from/)).toBeVisible();
  await page.getByLabel("Scenario").selectOption("one-hit");
  await designer.expectOdds("knocked out", "13.50%");
  expect(workers).toHaveLength(2);
});

test("the browser samples as WebAssembly, with the same plays as the command", async ({ designer }) => {
  await designer.open();
  await designer.expectOdds("knocked out", "13.50%");
  await expect(designer.box("Sandbag save")).toBeVisible();
  for (const [python, hasReplays] of [
    [sampling("armor-skirmish", 2000), false],
    [sampling(SELDOM_HUGE, 2000), true],
  ] as const) {
    const [here, native] = [await designer.python(python), natively(python)].map((each) => JSON.parse(each ?? ""));
    expect({ ...here, seconds: 0 }).toEqual({ ...native, seconds: 0 });
    expect(here.replays > 0).toBe(hasReplays);
  }
});

test("a battle is estimated from plays at native speed", async ({ designer }) => {
  await designer.open(undefined, { game: "armor-skirmish" });
  await expect(designer.text(/^Estimate, from [\d,]{5,} /)).toBeVisible();
  await designer.button("Stop").click();
  await expect(designer.text("Stopped.")).toBeVisible();
});

test("a worker that dies is started again", async ({ designer }) => {
  await designer.open();
  await designer.expectOdds("knocked out", "13.50%");
  for (const worker of designer.page.workers()) await worker.evaluate(() => void setTimeout(close));
  await designer.button("Lower Sandbag save").click();
  await designer.expectOdds("knocked out", "10.19%");
});
