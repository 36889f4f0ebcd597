import { expect } from "@playwright/test";
import { PHONE, SANDBAGS, test } from "./designer.ts";

test("errors, quick fixes, completion, hover, definitions and examples", async ({ designer }) => {
  const { page } = designer;
  await designer.open({ "sandbags.yaml": SANDBAGS.replace("damage_hull(v)", 'say "😀"; damage_hul(v)') });
  await designer.go("Write");
  await expect(page.locator(".code-keyword").first()).toHaveText("instead");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("damage_hul");
  await designer.expectAccessible();
  await designer.button("Change to damage_hull").click();
  await expect(designer.text("1 example passed")).toBeVisible();

  await designer.cursorAfter("else: usual()");
  await page.keyboard.type("\nv.front_a");
  await expect(page.getByRole("option", { name: "front_armor" })).toBeVisible();
  await page.getByRole("option", { name: "front_armor" }).click();
  await page.keyboard.type(" -= 1; usual()");
  await expect(designer.text("1 of 1 example failed")).toBeVisible();

  await designer.cursorAfter("instead of cook");
  await page.keyboard.press("F1");
  await expect(page.locator(".hover")).toContainText("event cook_off(v: vehicle)");
  await page.keyboard.press("F12");
  await expect(page.locator(".cm-activeLine")).toContainText("event cook_off");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(designer.button("Explain")).toBeFocused();
});

test("a scenario is copied, and a second house rule begun", async ({ designer }) => {
  await designer.open();
  await designer.go("Write");
  await designer.button("Bundled one-hit.yaml").click();
  await designer.button("Edit a copy").click();
  await expect(designer.button("my-one-hit.yaml")).toHaveAttribute("aria-pressed", "true");
  await designer.cursorAfter("steps: hit(tank)");
  await designer.page.keyboard.insertText("; cook_off(tank)");
  await designer.expectOdds("knocked out", "100.00% →");

  await designer.button("New file").click();
  await designer.page.keyboard.type("night\n");
  await expect(designer.editor).toContainText("ruleset: night");
  await designer.expectOdds("knocked out", "no change");
  await designer.page.getByRole("combobox", { name: "House rule" }).selectOption("sandbags.yaml");
  await designer.expectOdds("knocked out", "100.00% →");
});

test("Enter ends a line, and files keep their sort, their names and their place", async ({ designer }) => {
  const { page } = designer;
  const tab = (name: string) => page.getByRole("group", { name: "Files" }).getByRole("button", { name, exact: true });
  await page.setViewportSize(PHONE);
  await designer.open({
    "sandbags.yaml": `${SANDBAGS}rosters: [tanks.csv]\n`,
    "a-long-name-that-fills-the-strip.yaml": "ruleset: idle",
    "tanks.csv": "Name,Like,Hull\nTiger,Medium tank,7\n",
  });
  await designer.go("Write");
  await expect(tab("sandbags.yaml")).toBeInViewport({ ratio: 0.9 });
  await designer.cursorAfter("expect not tank.cooked_off");
  await page.keyboard.type(" and sandbag_s");
  await expect(page.getByRole("option", { name: "sandbag_save" })).toBeVisible();
  await page.keyboard.type("ave\n#");
  await expect(page.locator(".cm-activeLine")).toHaveText("#");

  await designer.drop({ "Tanks.csv": "Name,Like,Hull\nTiger,Medium tank,8\n" });
  await designer.button("Replace it").click();
  await designer.button("Rename, download or delete this file").click();
  await designer.box("Name").fill("club tanks");
  await designer.button("Rename").click();
  await expect(tab("club tanks.csv")).toHaveAttribute("aria-pressed", "true");
  expect(await designer.file("sandbags.yaml")).toContain("rosters: [./club tanks.csv]");

  await tab("Bundled one-hit.yaml").click();
  await designer.open(undefined, { game: "two-tanks" });
  await designer.go("Write");
  await expect(tab("sandbags.yaml")).toHaveAttribute("aria-pressed", "true");
});
