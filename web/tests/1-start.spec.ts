import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { PHONE, test } from "./designer.ts";
import { DIST } from "./host.ts";

test("the first screen has odds, and a number that moves them", async ({ designer }) => {
  await designer.expectOdds("knocked out", "20.14% → 13.50%");
  await designer.button("Lower Sandbag save").click();
  await designer.expectOdds("knocked out", "20.14% → 10.19%");
  await expect(designer.text("on a roll of 4 or more")).toBeVisible();
  await designer.expectAccessible();
  await designer.page.setViewportSize(PHONE);
  await expect(designer.box("Sandbag save")).toBeInViewport();
  await expect(designer.button(/Knocked out 20.14% → 10.19%/)).toBeInViewport();
  await designer.expectAccessible();
});

test("each game and each recipe is a click away, and works", async ({ designer }) => {
  const { page } = designer;
  await designer.button("Examples").click();
  await designer.expectAccessible();
  const names = await page.locator(".tiles b").allTextContents();
  expect(names.length).toBeGreaterThan(15);
  await page.keyboard.press("Escape");
  for (const name of names.slice(1)) {
    await designer.button("Examples").click();
    await page.locator(".tiles b").getByText(name, { exact: true }).click();
    await expect(designer.button(`Projects: ${name}`)).toBeVisible();
    await designer.go("Write");
    await expect(designer.text("No problems"), name).toBeVisible();
    const isDuel = (await designer.page.getByLabel("Scenario").inputValue()).endsWith("-duel");
    if (!isDuel) await expect(page.locator(".odds[data-status=done] .chart").first(), name).toBeVisible();
  }
});

test("the manual stands beside the editor, keeps its page, and Back stays on the site", async ({ designer }) => {
  const { page } = designer;
  const picker = designer.box("Page");
  await designer.open();
  await designer.go("Write");
  await designer.button("Manual").click();
  await picker.selectOption("cookbook");
  await page.getByRole("link", { name: "Spreadsheets", exact: true }).click();
  await expect(picker).toHaveValue("spreadsheets");
  await designer.editor.click();
  await designer.expectAccessible();
  await page.goBack();
  await expect(picker).toHaveValue("cookbook");
  await picker.press("Escape");
  await expect(designer.button("Manual")).toBeFocused();
  await designer.button("Manual").click();
  await expect(picker).toHaveValue("cookbook");
  await page.goBack();
  await expect(picker).toBeHidden();
  await expect(designer.editor).toBeVisible();
});

test("the whole site is at most 10 MB, compressed", () => {
  const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const sizes = files.map((each) => gzipSync(readFileSync(join(each.parentPath, each.name))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(10_000_000);
});
