// Playwright drives only a Firefox of its own making, so the one that is installed is driven by Puppeteer.

import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { onPath } from "../tools/places.ts";
import { DESKTOP, test } from "./designer.ts";

test("Firefox starts, and an edit reaches the odds and outlasts a reload", async ({ host }) => {
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
  const firefox = await launch({ browser: "firefox", executablePath, defaultViewport: DESKTOP, timeout: 0 });
  try {
    const [page, mishaps] = [await firefox.newPage(), [] as unknown[]];
    page.on("pageerror", (error) => mishaps.push(error));
    page.setDefaultTimeout(0);
    const textOf = (selector: string) => () =>
      page.evaluate((it) => document.querySelector(it)?.textContent ?? "", selector);
    const odds = textOf('.odds[data-status=done] [aria-label="knocked out"] .gist');
    await page.goto(host.address);
    await expect.poll(odds).toContain("20.14% → 13.50%");

    await page.click("nav [data-tab=write]");
    await page.locator(".cm-line::-p-text(sandbag_save: 5)").click({ offset: { x: 2, y: 5 } });
    for (const _ of "  sandbag_save: 5") await page.keyboard.press("ArrowRight");
    await page.keyboard.type(" - 1");
    await expect.poll(odds).toContain("20.14% → 10.19%");
    await page.reload();
    await expect.poll(textOf(".cm-content")).toContain("sandbag_save: 5 - 1");
    expect(mishaps).toEqual([]);
  } finally {
    await firefox.close();
  }
});
