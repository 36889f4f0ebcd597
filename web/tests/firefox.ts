// The installed Firefox, over WebDriver BiDi.

import { expect } from "@playwright/test";
import { Designer, test } from "./designer.ts";

test("Firefox starts, and an edit reaches the odds and outlasts a reload", async ({ page, host }) => {
  const designer = new Designer(page);
  await page.goto(host.address);
  await designer.expectOdds("knocked out", "20.14% → 13.50%");
  await designer.go("Write");
  await designer.cursorAfter("sandbag_save: 5");
  await page.keyboard.type(" - 1");
  await designer.expectOdds("knocked out", "20.14% → 10.19%");
  await page.reload();
  await expect(designer.editor).toContainText("sandbag_save: 5 - 1");
  expect(designer.mishaps).toEqual([]);
});
