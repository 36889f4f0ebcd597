import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { REPOSITORY } from "../tools/places.ts";
import { cupola, DESKTOP, Designer, fragmentOf, SANDBAGS, test, unzipped } from "./designer.ts";
import { Host } from "./host.ts";

function newRelease(name: string, built: Buffer) {
  if (name === "sw.js") return String(built).replace(/("index.html",revision:")/, "$1new");
  return name === "index.html" ? String(built).replace("<body", '<body data-release="new"') : built;
}

test("a link carries the project, and replaces nothing", async ({ designer }) => {
  await designer.open();
  await designer.button("Share").click();
  const link = await designer.box("Link").inputValue();
  await designer.expectAccessible();
  await designer.button("Close").click();
  await designer.button("Lower Sandbag save").click();
  await designer.expectOdds("knocked out", "10.19%");
  const mine = await designer.button(/^Projects/).innerText();
  await designer.follow(`${link.slice(0, 90)}%0D%0A${link.slice(90)}).`); // as a mail may hand it on
  await designer.expectOdds("knocked out", "13.50%");
  const theirs = await designer.button(/^Projects/).innerText();
  await designer.follow(link);
  await expect(designer.text("You had this link’s project already")).toBeVisible();
  expect(await designer.button(/^Projects/).innerText()).toBe(theirs);
  await designer.button(/^Projects/).click();
  await designer.page
    .locator(".rows")
    .getByText(mine.split("\n").at(-1) ?? "", { exact: true })
    .click();
  await designer.expectOdds("knocked out", "10.19%");
});

test("no button moves from under the pointer while a link is made", async ({ designer }) => {
  await designer.open();
  await designer.page.evaluate(() => {
    const { arrayBuffer } = Response.prototype;
    Response.prototype.arrayBuffer = async function () {
      Response.prototype.arrayBuffer = arrayBuffer;
      await new Promise((later) => setTimeout(later, 500));
      return this.arrayBuffer();
    };
  });
  await designer.button("Share").click();
  const atFirst = await designer.button("Everything, as a zip").boundingBox();
  await expect(designer.box("Link")).toBeVisible();
  expect(await designer.button("Everything, as a zip").boundingBox()).toEqual(atFirst);
  await designer.button("Close").click();
});

test("a damaged or oversized link or file gets a message", async ({ designer }) => {
  const whole = { format: 1, settings: {}, texts: [["a.yaml", SANDBAGS]], others: [] };
  const links = {
    "cut short": [fragmentOf(whole).slice(0, -9), "#project=%%%", fragmentOf({ ...whole, texts: [["../a.yaml", ""]] })],
    "too large for a link": [fragmentOf(Buffer.alloc(40_000_000, " "))],
    "newer release": [fragmentOf({ format: 2 })],
  };
  await designer.open();
  for (const [message, fragments] of Object.entries(links)) {
    for (const fragment of fragments) {
      await designer.follow(fragment);
      await expect(designer.text(message)).toBeVisible();
      await designer.dismiss();
    }
  }
  await designer.drop({ "photo.png": "?", "club.zip": "PK?", "old.save.json": '{"save": ' });
  await designer.page.locator("input[type=file]").setInputFiles({
    name: "all.csv",
    mimeType: "text/csv",
    buffer: Buffer.alloc(9_000_000, "\n"),
  });
  await expect(designer.text("all.csv is too large")).toBeVisible();
  await expect(designer.text("photo.png was not added")).toBeVisible();
  await expect(designer.text("club.zip is damaged")).toBeVisible();
  await expect(designer.page.locator(".lobby .problems")).toContainText("save");
  expect(await designer.file("sandbags.yaml")).toBe(SANDBAGS);
});

test("a stranger's words stay words", async ({ designer }) => {
  const markup = "</title></svg><img src=x onerror=alert(1)><script>alert(1)</script>";
  const house = SANDBAGS.replace("title: Sandbags", `title: ${markup}`).replace("The tank takes", markup);
  const game = `game: ${markup}\nrulesets: [armor-actions]\nvehicles: {t: {}}\nsteps: say "${markup}"\nwatch:\n  ${markup}: '"${markup}"'`;
  await designer.open({ "h.yaml": house, "g.yaml": game }, { game: "g.yaml" });
  await expect(designer.page.locator(".own-rule h2")).toHaveText(markup);
  await expect(designer.page.locator(".chart")).toContainText(markup);
  await expect(designer.page.locator("main img, main script")).toHaveCount(0);
  await designer.go("Print");
  const sheet = designer.page.frameLocator("iframe");
  await expect(sheet.locator("h1")).toHaveText(markup);
  await expect(sheet.locator("img, script")).toHaveCount(0);
});

test("spreadsheets and zips go in and out, and pages are the command line's", async ({ designer }, info) => {
  const { page } = designer;
  const workbook = readFileSync(join(REPOSITORY, "web/tests/tanks.xlsx"));
  await designer.open();
  await designer.drop({ "tanks.xlsx": workbook });
  await designer.button("Open it under Write").click();
  await designer.button("Use it as a roster").click();
  await expect(designer.text("No rule uses")).toBeHidden();
  await designer.drop({ "sandbags.yaml": "ruleset: other\nextends: [armor-actions]" });
  await designer.button("Keep both").click();
  await page.getByRole("combobox", { name: "House rule" }).selectOption("sandbags.yaml");

  await designer.button("Share").click();
  const zip = await designer.download("Everything, as a zip");
  await designer.button("Close").click();
  await designer.open({ "other.yaml": "ruleset: other" });
  await designer.drop({ "club.zip": zip });
  await designer.box("Search the rules").fill("tiger");
  await expect(designer.text("A vehicle: hull 7")).toBeVisible();

  for (const name of ["sandbags.yaml", "my-one-hit.yaml"])
    writeFileSync(info.outputPath(name), await designer.file(name));
  writeFileSync(info.outputPath("tanks.xlsx"), workbook);
  cupola(info.outputDir, "sheet", "my-one-hit.yaml", "--with", "sandbags.yaml", "--quick", "-o", "sheet.html");
  await designer.button("Report").click();
  await expect(page.frameLocator("iframe").locator("pre")).toContainText("cupola compare my-one-hit.yaml");
  await designer.button("Close").click();
  await designer.go("Print");
  expect(readFileSync(info.outputPath("sheet.html"), "utf8")).toContain(
    (await designer.download("Download")).toString().trim(),
  );
  const printing = page
    .locator("iframe")
    .evaluate(
      (frame: HTMLIFrameElement) =>
        new Promise((heard) => frame.contentWindow?.addEventListener("beforeprint", () => heard(true))),
    );
  await page.getByRole("main").getByRole("button", { name: "Print" }).click();
  expect(await printing).toBe(true);

  await designer.button("All the rules").click();
  const sheet = page.frameLocator("iframe");
  await sheet.getByRole("link", { name: "Figures" }).click();
  await expect(sheet.locator("#figures")).toBeInViewport();
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("body > :visible")).toHaveClass("for-print");
  await page.emulateMedia({ media: null });
});

test("work survives a second tab, a crash, a new release and the loss of the network", async ({ browser }) => {
  const host = new Host();
  await host.start();
  const context = await browser.newContext({ viewport: DESKTOP });
  const visit = async () => {
    const designer = new Designer(await context.newPage());
    await designer.page.goto(host.address);
    await designer.go("Write");
    return designer;
  };

  // The engine is held back, and the page is typed in meanwhile.
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  host.instead = (name, built) => (name.endsWith("pyodide.mjs") ? released.then(() => built) : built);
  const [first, second] = [await visit(), await visit()];
  await first.cursorAfter("sandbag_save: 5");
  await first.page.keyboard.insertText(" - 1");
  await expect(second.editor).toContainText("5 - 1");
  await second.cursorAfter("title: Sandbags");
  await second.page.keyboard.insertText(" for all");
  await expect(first.editor).toContainText("Sandbags for all");
  await first.editor.press("ControlOrMeta+z");
  await expect(second.editor).not.toContainText("5 - 1");
  await expect(second.editor).toContainText("Sandbags for all");
  await first.editor.press("ControlOrMeta+Shift+Z");
  await expect(first.text("Starting the engine")).toBeVisible();
  await second.page.close();
  release();

  await first.go("Play");
  await first.button("Start a new game").click();
  await first.unfold("Type a line");
  await first.box("A line to play").fill("tank.hull = 1");
  await first.page.keyboard.press("Enter");
  await expect(first.page.locator(".card")).toContainText("hull 1");
  await first.page.waitForFunction(() => navigator.serviceWorker.controller);
  const crashed = first.page.waitForEvent("crash");
  (await context.newCDPSession(first.page)).send("Page.crash").catch(() => {});
  await crashed;

  host.instead = newRelease;
  const third = await visit();
  await expect(third.editor).toContainText("Sandbags for all");
  const offer = third.button("Use it now");
  await expect(offer).toBeVisible();
  host.stop();
  await offer.click();
  await expect(third.page.locator("body")).toHaveAttribute("data-release", "new");
  await third.expectOdds("knocked out", "10.19%");
  await third.go("Play");
  await expect(third.page.locator(".card")).toContainText("hull 1");
  expect([...first.mishaps, ...third.mishaps]).toEqual([]);
  await context.close();
});

test("two tabs that cannot hear each other lose nothing, and a full disk is owned up to", async ({ browser }) => {
  const host = new Host();
  host.instead = (name, built) => (name.endsWith(".wasm") ? built.subarray(0, 9_000) : built);
  await host.start();
  const context = await browser.newContext({ viewport: DESKTOP, serviceWorkers: "block" });
  await context.addInitScript(() => Object.assign(BroadcastChannel.prototype, { postMessage() {} }));
  const [first, second] = [new Designer(await context.newPage()), new Designer(await context.newPage())];
  for (const each of [first, second]) {
    await each.page.goto(host.address);
    await each.go("Write");
  }
  await expect(first.text("one of its files did not arrive whole")).toBeVisible();
  await first.cursorAfter("title: Sandbags");
  await first.page.keyboard.insertText(" one");
  await second.cursorAfter("title: Sandbags");
  await second.page.keyboard.insertText(" two");
  await expect(second.text("Its version is kept as sandbags-2.yaml")).toBeVisible();
  expect(await second.file("sandbags-2.yaml")).toContain("Sandbags one");

  await second.page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await second.editor.press("s");
  await expect(second.page.getByRole("alert")).toContainText("will not store your work");
  expect((await second.download("Download it")).length).toBeGreaterThan(0);
  await context.close();
  host.stop();
});

test("the last keys outlast a reload, a deleted project stays deleted, and a first visit takes a release", async ({
  browser,
}) => {
  const host = new Host();
  host.types = { ...host.types, ".wasm": "text/plain" };
  await host.start();
  const context = await browser.newContext({ viewport: DESKTOP });
  const [first, second] = [new Designer(await context.newPage()), new Designer(await context.newPage())];
  const serve = host.instead;
  host.instead = (name, built) => (name.startsWith("engine/") ? null : built);
  await first.page.goto(host.address);
  await first.go("Write");
  await first.cursorAfter("title: Sandbags");
  await first.page.keyboard.insertText(" for");
  await expect(first.text("This browser may clear your work")).toBeVisible();
  expect((await unzipped(await first.download("Keep a copy")))["sandbags.yaml"]).toContain("Sandbags for");
  await first.page.evaluate(() => {
    IDBObjectStore.prototype.getKey = () => Object.create(IDBRequest.prototype, { addEventListener: { value() {} } }); // too slow
  });
  await first.cursorAfter("title: Sandbags for");
  await first.page.keyboard.insertText(" all");
  await first.page.reload();
  await expect(first.editor).toContainText("Sandbags for all");

  await second.page.goto(host.address);
  await second.button(/^Projects/).click();
  await second.button("Delete Sandbags").click();
  await second.button("Delete it").click();
  await expect(first.text("has been deleted")).toBeVisible();
  await expect(first.editor).not.toContainText("Sandbags for all");
  await second.page.close();

  host.instead = serve;
  await first.page.reload();
  await first.page.waitForFunction(() => navigator.serviceWorker.controller);
  host.instead = newRelease;
  await first.page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  await first.button("Use it now").click();
  await expect(first.page.locator("body")).toHaveAttribute("data-release", "new");
  await context.close();
  host.stop();
});

test("what 0.2.0 stored, shared and downloaded opens whole", async ({ browser, host }) => {
  const stored = JSON.parse(readFileSync(join(REPOSITORY, "web/tests/stored-by-0.2.0.json"), "utf8"));
  const context = await browser.newContext({ viewport: DESKTOP, serviceWorkers: "block" });
  const designer = new Designer(await context.newPage());
  const { page } = designer;
  await page.goto(`${host.address}licences.txt`);
  await page.evaluate(({ name, version, stores }) => {
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const each in stores) {
        const store = opening.result.createObjectStore(each, { keyPath: stores[each].keyPath });
        for (const { data, ...record } of stores[each].records) {
          store.put(data ? { ...record, data: Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)) } : record);
        }
      }
    };
    return new Promise((stored) => opening.addEventListener("success", () => stored(opening.result.close())));
  }, stored.database);

  await page.goto(host.address);
  await expect(page.getByLabel("Scenario")).toHaveValue("my-hex-bail-out.yaml");
  await expect(designer.text("is 9, not 7")).toBeVisible();

  // Each is known for the stored project only if its every byte and setting is the same.
  await designer.follow(stored.link);
  await expect(designer.text("You had this link’s project already")).toBeVisible();
  await designer.drop({ "Sandbags.zip": Buffer.from(stored.zip, "base64") });
  await expect(designer.text("Sandbags.zip has opened")).toBeVisible();
  await expect(designer.button("Projects: Sandbags")).toBeVisible();
  await designer.dismiss();
  await designer.expectOdds("knocked out", "20.14% → 10.19%");
  await designer.box("Search the rules").fill("tiger");
  await expect(designer.text(/hull 7/i)).toBeVisible();
  await designer.button("Sweep").click();
  await expect(page.getByLabel("Over the values")).toHaveValue("3..5");
  await designer.go("Play");
  await expect(page.locator(".card")).toContainText(/hull 2/i);
  await designer.button("4").click();
  await expect(page.locator(".card")).toContainText(/hull 1/i);
  expect(designer.mishaps).toEqual([]);
  await context.close();
});
