// Takes the README's picture.

import { join } from "node:path";
import { expect } from "@playwright/test";
import { REPOSITORY } from "../tools/places.ts";
import { Designer, test } from "./designer.ts";

test("the first screen", async ({ browser, host }) => {
  const page = await browser.newPage({ viewport: { width: 1200, height: 716 } });
  const designer = new Designer(page);
  await page.goto(host.address);
  await designer.expectOdds("knocked out", "13.50%");
  await expect(designer.box("Sandbag save")).toBeVisible();
  await expect(designer.text("One shot gets through")).toBeVisible();
  await expect(page.getByLabel("Scenario")).toContainText("One hit");
  await page.screenshot({ path: join(REPOSITORY, "docs/workbench.png") });
});
