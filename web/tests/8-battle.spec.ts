import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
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

/** A tap, or a stroke through several places. */
async function touch(designer: Designer, first: string, ...rest: string[]) {
  const { mouse } = designer.page;
  await expect(designer.page.locator("[aria-busy=true]")).toHaveCount(0);
  await mouse.move(...(await centreOf(designer, first)));
  await mouse.down();
  for (const place of rest) await mouse.move(...(await centreOf(designer, place)));
  await mouse.up();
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
  });
}
