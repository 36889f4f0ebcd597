import { writeFileSync } from "node:fs";
import { expect, type Locator } from "@playwright/test";
import { cupola, DESKTOP, type Designer, PHONE, SANDBAGS, test } from "./designer.ts";

const ROSTER = "Name,Like,Front armor,Hull\nSherman,Medium tank,5,3\nTiger,Medium tank,7,4\n";

/** Where a place is on the screen, by the name that is drawn in it. */
async function centreOf({ page }: Designer, place: string) {
  const name = page.locator(".board .cell-names text", { hasText: new RegExp(`^${place}$`) });
  await page.locator(".board").scrollIntoViewIfNeeded();
  return name.evaluate((text: SVGTextElement) => {
    const [x, y] = [Number(text.getAttribute("x")), Number(text.getAttribute("y")) + 12];
    const point = new DOMPoint(x, y).matrixTransform(text.getScreenCTM() ?? undefined);
    return [point.x, point.y] as const;
  });
}

async function settled({ page }: Designer) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await expect(page.locator("[aria-busy=true], [data-settling]")).toHaveCount(0);
}

/** A tap, or a stroke through several places: with a finger on a phone, and otherwise with the mouse. */
async function touch(designer: Designer, ...places: string[]) {
  const { page } = designer;
  await settled(designer);
  const finger = page.viewportSize()?.width === PHONE.width && (await page.context().newCDPSession(page));
  for (const [at, place] of places.entries()) {
    const [x, y] = await centreOf(designer, place);
    if (finger) {
      await finger.send("Input.dispatchTouchEvent", { type: at ? "touchMove" : "touchStart", touchPoints: [{ x, y }] });
    } else {
      await page.mouse.move(x, y);
      if (!at) await page.mouse.down();
    }
  }
  await (finger ? finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] }) : page.mouse.up());
}

async function placeOf({ page }: Designer, vehicle: string) {
  const told = await page.locator(`.board [data-entity=${vehicle}] title`).textContent();
  return told?.match(/: ([A-Z]+\d+)/)?.[1] ?? "";
}

/** A new game draws a seed of its own, so each worker is given one. */
async function loadTheDice({ page }: Designer) {
  const python = "import cupola.play.opening as opening; opening.new_seed = lambda: 1";
  for (const worker of page.workers()) await worker.evaluate(`pyodide.runPython(${JSON.stringify(python)})`);
}

async function passUntil(designer: Designer, wanted: Locator) {
  for (await settled(designer); !(await wanted.count()); await settled(designer)) {
    const ending = designer.button("End its go");
    await ((await ending.count()) ? ending : designer.page.locator(".prompt button.move").last()).click();
  }
}

for (const [size, viewport] of Object.entries({ desk: DESKTOP, phone: PHONE })) {
  test(`from a roster to a verdict and a game, on a ${size}`, async ({ designer }, info) => {
    const { page } = designer;
    const side = (name: string) => page.getByRole("region", { name, exact: true });
    const board = page.getByRole("application");
    await page.setViewportSize(viewport);
    await designer.open();
    await designer.drop({ "tanks.csv": ROSTER });
    await expect(designer.text("It has Sherman, Tiger.")).toBeVisible();
    await designer.dismiss();
    await designer.expectAccessible();
    await designer.button(/^In a new battle Armor Actions/).click();

    await designer.button("Board").click();
    await designer.box("Columns").fill("7");
    await designer.box("Rows").fill("5");
    await designer.box("Rows").blur();
    await expect(board).toHaveAccessibleName("A board of 7 by 5 hexes");
    await designer.button("Woods").click();
    await touch(designer, "C1", "C3");
    await designer.button("Water").click();
    await touch(designer, "E5");
    await touch(designer, "A1");
    await designer.button("Undo").click();
    await expect(page.locator(".board .wet")).toHaveCount(0);
    await designer.expectAccessible();

    await designer.button("Next: Forces").click();
    await side("Attackers").getByRole("button", { name: "Add a vehicle" }).click();
    await designer.expectAccessible();
    await designer.button(/^Sherman like/).click();
    await designer.button("One Sherman more").click();
    await expect(designer.button(/^Sherman 2, in/)).toHaveAttribute("aria-pressed", "true");
    await touch(designer, "E5");
    await expect(designer.text("cannot enter water")).toBeVisible();
    await touch(designer, "B4");
    await designer.button("Face north-east").click();
    await side("Defenders").getByRole("button", { name: "Add a vehicle" }).click();
    await designer.button(/^Tiger like/).click();
    await expect(designer.button("Tiger, in G3")).toHaveAttribute("aria-pressed", "true");
    for (const key of ["ArrowLeft", "Enter"]) await board.press(key);
    await expect(designer.button("Tiger, in F3")).toBeVisible();
    await touch(designer, "A3", "A2");
    await expect(designer.button("Sherman 1, in A2")).toBeVisible();
    await designer.expectAccessible();

    await designer.button("Next: Victory").click();
    await designer.box("Turns").fill("3");
    await designer.box("Hold the area").click();
    await expect(designer.text("Mark the area on the board.")).toBeVisible();
    await touch(designer, "E2", "E3");
    await expect(designer.text("Before it can be fought")).toBeHidden();
    await designer.expectAccessible();

    await designer.button("Next: Verdict").click();
    await expect(side("Verdict")).toContainText(/win about \d+% of battles.*Base rules.*Your rules/);
    await designer.button("Fires from").click();
    await expect(page.locator(".board .spot").first()).toBeVisible();
    await designer.expectAccessible();

    const written = {
      "my-battle.yaml": await designer.file("my-battle.yaml"),
      "tanks.csv": ROSTER,
      "s.yaml": SANDBAGS,
    };
    expect(written["my-battle.yaml"]).toContain(". . w . . . .\n    . . . . . . .\n    . . . . W . .");
    for (const [name, text] of Object.entries(written)) writeFileSync(info.outputPath(name), text);
    const command = "compare my-battle.yaml --with s.yaml --trials 2000 --seed 1 --format json".split(" ");
    for (const { watch } of JSON.parse(cupola(info.outputPath(), ...command)).columns) {
      await expect(side("Verdict")).toContainText(`Attackers ${Math.round(watch["attackers win"].true / 20)}%`);
    }

    await designer.button("Watch a typical battle").click();
    await expect(designer.text("A typical battle:")).toBeVisible();
    await expect(async () => {
      await designer.button("Step on").click();
      await expect(page.locator(".board .arrow.attacks").first()).toBeVisible({ timeout: 1_500 });
    }).toPass();
    await designer.expectAccessible();
    await designer.button("The verdict").click();

    await designer.button("Play it").click();
    await loadTheDice(designer);
    await designer.button("Start a new game").click();
    await expect(designer.text(/^Sherman 1: tap a dot/)).toBeVisible();
    await designer.expectAccessible();
    await touch(designer, await placeOf(designer, "tiger"));
    await expect(page.locator(".hint")).toContainText(/^Tiger, in/);
    await touch(designer, "A2");
    await touch(designer, "B2");
    await expect(designer.button(/^Driver: drive.*B2/)).toBeInViewport();
    await designer.expectAccessible();
    await touch(designer, "B2");
    await expect(page.locator(".board [data-entity=sherman_1]")).toContainText(": B2");
    const target = page.locator(".board .ring.target");
    await passUntil(designer, target);
    await expect(page.locator(".board .label")).toContainText(/\d+%/);
    await touch(designer, await placeOf(designer, "tiger"));
    const shot = page.locator(".orders button", { hasText: /to hit: \d+%.*out of action: \S+%/ }).first();
    await expect(shot).toBeVisible();
    await designer.expectAccessible();
    await shot.click();
    await expect(page.locator(".news")).toContainText(/fires .* at the Tiger/);
    await passUntil(designer, page.locator(".prompt .facts"));
    await designer.expectAccessible();
  });
}

test("a project starts blank, and any of the three games is built, priced and found from Play", async ({
  designer,
}) => {
  const { page } = designer;
  await designer.open();
  await designer.button(/^Projects/).click();
  await designer.button("Start a blank project").click();
  await expect(designer.button(/^Hex-and-counter crews on a board/)).toBeVisible();
  await designer.expectAccessible();
  await designer.button(/^Car combat on a board/).click();
  await designer.box("Columns").fill("6");
  await designer.box("The name of a new area").fill("Lay-by");
  await designer.button("Add an area").click();
  await expect(designer.button("Lay by")).toHaveAttribute("aria-pressed", "true");
  await touch(designer, "C1", "D1");
  await settled(designer);
  await designer.button("Verdict").click();
  await expect(designer.text("Give the attackers a vehicle.")).toBeVisible();
  expect(await designer.file("my-battle.yaml")).toContain("lay_by: C1..D1");
  await designer.button("Forces").click();
  for (const [at, car] of ["Renegade", "Interceptor"].entries()) {
    await designer.button("Add a vehicle").nth(at).click();
    await designer.button(new RegExp(`^${car} `)).click();
  }
  await designer.button("Victory").click();
  await designer.box("Turns").fill("1");
  await designer.button("Points").click();
  await settled(designer);
  await designer.button("Work out the prices").click();
  await designer.button("Stop").click();
  await designer.button("Try again").click();
  await expect(page.getByRole("row", { name: /^Renegade 100/ })).toBeVisible({ timeout: 200_000 });
  await designer.expectAccessible();
  await page.setViewportSize(PHONE);
  await designer.expectAccessible();

  await designer.open();
  await designer.go("Play");
  await designer.button(/^The crossroads/).scrollIntoViewIfNeeded();
  await designer.expectAccessible();
  await designer.button(/^Run for the state line/).click();
  await expect(designer.button("Projects: Run for the state line")).toBeVisible();
  await designer.dismiss();
  await designer.button("Start a new game").click();
  await expect(designer.text("tap a dot")).toBeVisible();
  await expect(designer.button("Enlarge the board")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".board .ring.chosen")).toBeInViewport();
  await designer.expectAccessible();
});

const DUEL = `game: A short duel
rulesets: [armor-board]
board: {grid: hex, size: 5 x 3}
state: {battle_turns_left: 3}
vehicles:
  red: {like: medium_tank, at: A2, heading: south_east, attacking: true}
  blue: {like: light_tank, at: E2, heading: north_west}
players:
  attackers: {controls: [red], wants: attackers_win(), plays: stock}
  defenders: {controls: [blue], wants: defenders_win(), plays: stock}
steps: fight_battle()
`;

test("learning shows its progress, can be stopped, and is kept for a game after a reload", async ({ designer }) => {
  const { page } = designer;
  const learning = designer.text(/parts learnt/);
  await page.setViewportSize(PHONE);
  await designer.open({ "duel.yaml": DUEL }, { house: "", game: "duel.yaml" });
  await designer.go("Battle");
  await designer.button("Verdict").click();
  await designer.button("Learnt players").click();
  await page.getByLabel("It learns").selectOption("Briefly");
  await designer.expectAccessible();
  await designer.button("Start learning").click();
  await expect(designer.text(/parts learnt; so far, the Attackers win/)).toBeVisible();
  await designer.expectAccessible();
  await designer.button("Stop").click();
  await designer.button("Try again").click();
  await expect(designer.text("taught itself")).toBeVisible({ timeout: 200_000 });
  await designer.expectAccessible();
  await page.setViewportSize(DESKTOP);
  await designer.expectAccessible();
  await designer.button("Play it").click();

  await page.reload();
  await expect(designer.button("As it has learnt")).toHaveAttribute("aria-pressed", "true");
  await designer.expectAccessible();
  const hasLearntAgain = learning.waitFor({ timeout: 0 }).then(
    () => true,
    () => false,
  );
  await designer.button("Start a new game").click();
  await expect(page.locator(".table-board")).toBeVisible();
  await passUntil(designer, page.locator(".prompt .facts, .prompt h3:text-matches('^You')"));
  expect(await Promise.race([hasLearntAgain, false])).toBe(false);
});
