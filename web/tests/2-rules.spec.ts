import { expect } from "@playwright/test";
import { SANDBAGS, test } from "./designer.ts";

test("a row, a vehicle and a bundled house rule are written into the file", async ({ designer }) => {
  const typed = `# Ours\r\n${SANDBAGS.replaceAll("\n", "\r\n")}`;
  await designer.open({ "ours.yaml": typed });
  await designer.box("Search the rules").fill("cook-off");
  await designer.box("Damage type, row 6").selectOption({ label: "Hull damage" });
  await designer.expectOdds("survivors", "3.72 → 4.61");
  await designer.expectAccessible();
  await designer.box("Search the rules").fill("medium tank");
  await designer.unfold("Medium tank");
  await designer.box("Hull").fill("1");
  await designer.expectOdds("hull", "→ 0.44");
  await designer.box("Search the rules").fill("wet stowage");
  await designer.page.getByRole("switch", { name: /^Wet stowage When/ }).click();
  await expect(designer.box("Wet stowage save")).toHaveValue("3");

  const written = await designer.file("ours.yaml");
  expect(written.startsWith(typed.replace("[armor-actions]", "[armor-actions, wet-stowage]"))).toBe(true);
  expect(written).toContain("6: {label: Hull damage, script: damage_hull(v)}\r\n  presets:\r\n    medium_tank:");
});

test("by keyboard, a figure is refused, changed and put back", async ({ designer }) => {
  const { keyboard } = designer.page;
  await designer.open();
  await designer.box("Search the rules").focus();
  await keyboard.type("actions per turn");
  await expect(designer.box("Actions per turn")).toBeVisible();
  await keyboard.press("Tab");
  await keyboard.press("Tab");
  await keyboard.type("lots\n");
  await expect(designer.page.getByRole("alert")).toContainText("lots");
  await keyboard.press("ArrowDown");
  await expect(designer.button(/was 3/)).toHaveCount(2);
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await expect(designer.button(/was 3/)).toHaveCount(0);
  expect(await designer.file("sandbags.yaml")).toBe(SANDBAGS);
});

test("a switch asks what it has to, and a figure that stops the game says so", async ({ designer }) => {
  const { page } = designer;
  const toggle = (name: RegExp) => page.getByRole("switch", { name });
  await designer.open();
  await designer.unfold("Bundled house rules");
  await toggle(/^Every penetration/).click();
  await toggle(/^Damage on two dice/).click();
  await designer.button("Cancel").click();
  await expect(toggle(/^Damage on two dice/)).not.toBeChecked();
  await toggle(/^Damage on two dice/).click();
  await designer.button("Turn off “Every penetration does damage”").click();
  await expect(toggle(/^Every penetration/)).not.toBeChecked();

  await designer.box("Sandbag save").first().fill("lots");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("lots");
  await toggle(/^Damage on two dice/).click();
  await expect(page.getByRole("alert")).toBeHidden();

  const zero = SANDBAGS.replace("d6 >= sandbag_save", "d6 >= 25 / sandbag_save");
  await designer.open({ "sandbags.yaml": zero });
  await designer.expectOdds("knocked out", "13.50%");
  await designer.box("Sandbag save").fill("0");
  await expect(page.locator(".own-rule").getByRole("alert")).toContainText("there are no odds");
  await designer.button("Sandbag save was 5. Put it back").click();
  await expect(page.getByRole("alert")).toBeHidden();
});
