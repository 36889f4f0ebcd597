import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { cupola, PHONE, SANDBAGS, test, unzipped } from "./designer.ts";

const CHICKEN = `game: Chicken
kinds:
  vehicle: {speed: int = 1}
rules:
  nerve:
    script: |
      action floor_it(v: vehicle): v.speed = v.speed + 1 if roll d6 > v.speed + 1 else 0
      forbid floor_it(v) when v.speed == 0 because "{v} is in the ditch"
vehicles: {coupe: {}, van: {}}
players:
  ann: {controls: [coupe], wants: coupe.speed > van.speed}
  bob: {controls: [van], wants: van.speed > coupe.speed}
steps: take_turn(ann); take_turn(bob)
`;

const FORD = `game: The ford
enums: {Terrain: [open, woods, water]}
kinds:
  place: {terrain: Terrain = open}
  vehicle: {at: place, heading: Direction = south_east}
board:
  grid: hex
  key: {w: woods, "~": water}
  rows: |
    ..w~......
    .ww~..w...
    ......w...
    ...~......
  areas: {ford: [D3]}
rules:
  driving:
    script: |
      action drive(v: vehicle): v.at = D3
      forbid drive(v) when v.at in ford because "{v} is there"
vehicles: {red: {at: A1}, blue: {at: J4, heading: north_west}}
players: {raiders: {controls: [red], wants: red.at in ford}, guards: {controls: [blue]}}
steps: act(red)
`;

test("a board is drawn in a story and at the table, and stays enlarged as play goes on", async ({ designer }) => {
  const { page } = designer;
  await designer.open({ "sandbags.yaml": SANDBAGS, "ford.yaml": FORD }, { house: "", game: "ford.yaml" });
  await designer.button("Story").click();
  const [start, end] = [page.getByRole("figure").first(), page.getByRole("figure").last()];
  await expect(start).toContainText(/red A1, facing south-east/i);
  await expect(end).toContainText(/red D3, facing south-east/i);
  await designer.expectAccessible();
  await page.setViewportSize(PHONE);
  await designer.go("Play");
  await designer.button("Start a new game").click();
  await expect(page.locator(".game [data-entity=red]")).toBeInViewport();
  await expect(designer.button(/^Drive/)).toBeInViewport();
  await designer.expectAccessible();
  await designer.button("Enlarge the board").click();
  await designer.button(/^Drive/).click();
  await expect(page.locator(".game [data-entity=red]")).toContainText(/red: D3/i);
  await expect(designer.button("Enlarge the board")).toHaveAttribute("aria-pressed", "true");
});

test("a phone referees, with the players' own dice, and the command line resumes its save", async ({
  designer,
}, info) => {
  const { page } = designer;
  await page.setViewportSize(PHONE);
  await designer.open();
  await designer.go("Play");
  const scenario = page.getByLabel("Scenario");
  await scenario.focus();
  await scenario.selectOption("two-tanks");
  await expect(scenario).toBeFocused();
  await designer.button("I roll my own dice").click();
  await designer.button("Start a new game").click();
  const [sherman, panzer] = [
    page.getByRole("region", { name: "Sherman" }),
    page.getByRole("region", { name: "Panzer" }),
  ];
  await sherman.getByText("Gunner", { exact: true }).click();
  await designer.unfold("Why not the others?");
  await expect(sherman).toContainText("gunner is not a driver");
  await designer.button(/^Fire (the )?cannon/).click();
  await page.getByLabel("Facing").selectOption("rear");
  await designer.button("Do it").click();
  await expect(designer.text(/gunner, roll d6 .*hit/)).toBeInViewport();
  await designer.expectAccessible();
  await designer.button("6").click();
  await expect(page.locator(".prompt h3")).not.toContainText("to hit");
  while (!(await page.locator(".prompt h3").textContent())?.includes("damage")) {
    await designer.button("6").click();
    await expect(page.locator(".game")).toHaveAttribute("aria-busy", "false");
  }
  await designer.button("2").click();
  await expect(panzer).toContainText("hull 2");
  await expect(page.getByRole("log")).toContainText(/Panzer.* hull.* 2/);

  await designer.go("Print");
  await expect(page.frameLocator("iframe").locator("body")).toContainText("Panzer");
  await expect(designer.box("The game in play, as it stands")).toBeChecked();
  await page.goBack();
  await expect(panzer).toBeVisible();
  await page.goBack();
  await expect(designer.button(/^Two tanks.* After 1 step .*\d:\d\d/)).toBeVisible();
  const kept = await unzipped(await designer.download("Download two-tanks.save.json"));
  for (const [name, text] of Object.entries(kept)) writeFileSync(info.outputPath(name), text);
  const resumed = cupola(info.outputDir, "play", "two-tanks.save.json", "--format", "json");
  expect(JSON.parse(resumed).state.panzer.hull).toBe(2);
  await page.goForward();
  await designer.button("Undo").click();
  await expect(panzer).toContainText("hull 3");
});

test("the computer plays one side, and advises the other", async ({ designer }) => {
  await designer.page.setViewportSize(PHONE);
  await designer.open({ "chicken.yaml": CHICKEN }, { house: "", game: "chicken.yaml", typedDice: true });
  await designer.go("Play");
  await expect(designer.page.getByLabel("You play")).toHaveValue("ann");
  await designer.expectAccessible();
  await designer.button("Start a new game").click();
  await designer.button(/^Floor it/).click();
  await designer.button("5").click();
  await designer.button("Advice").click();
  await designer.button(/^Pass.* win\s33.3%/).click();
  await expect(designer.page.getByRole("log")).toContainText(/van: floor it/i);
  await designer.button("2").click();
  await expect(designer.text("You win")).toBeVisible();
});

test("a double tap answers one question, and a game that is left stays left", async ({ designer }) => {
  const { page } = designer;
  const rolls = CHICKEN.replace("roll d6 >", "roll d6 + roll d6 + roll d6 >");
  await designer.open({ "chicken.yaml": rolls }, { house: "", game: "chicken.yaml" });
  await designer.go("Play");
  await designer.button("Start a new game").click();
  await designer.button("Advice").evaluate((advice: HTMLElement) => {
    advice.click();
    document.querySelector<HTMLElement>(".toolbar button")?.click();
  });
  await expect(designer.button("Start a new game")).toBeEnabled();
  await designer.button(/^Chicken Under way/).click();
  await designer.unfold("Type a line");
  await page.getByLabel("A line to play").fill("dice typed");
  await designer.button("Enter").click();
  await expect(page.getByRole("switch", { name: "I roll my own dice" })).toBeChecked();
  await designer.button(/Floor it/i).click();
  await designer.button("5").dblclick({ delay: 80 });
  await expect(page.locator(".game")).toHaveAttribute("aria-busy", "false");
  expect(JSON.parse(await designer.file("chicken.save.json")).pending.answers).toHaveLength(2);
});

test("a fight outlasts an export, an edit of its rules and a reload", async ({ designer }) => {
  const { page } = designer;
  await page.setViewportSize(PHONE);
  await designer.open({ "chicken.yaml": CHICKEN }, { house: "", game: "chicken.yaml", typedDice: true });
  await designer.go("Play");
  await designer.button("Start a new game").click();
  await designer.button(/^Floor it/).click();
  await designer.button("5").click();
  await expect(page.getByRole("log")).toContainText("speed: up from 1 to 2");
  await designer.unfold("Type a line");
  await page.getByLabel("A line to play").fill("export next");
  await designer.button("Enter").click();
  await expect(page.getByRole("log")).toContainText("Wrote next.yaml");
  expect(await designer.file("next.yaml")).toContain("speed: 2");

  const files = {
    "chicken.yaml": CHICKEN.replace("roll d6 >", "roll d6 - 3 >"),
    "chicken.save.json": await designer.file("chicken.save.json"),
  };
  await designer.open(files, { house: "", game: "chicken.yaml", typedDice: true, save: "chicken.save.json" });
  await designer.go("Play");
  await page.reload();
  await designer.go("Play");
  await expect(page.getByRole("log")).toContainText("under the rules that it began with");
  await expect(page.getByRole("log")).toContainText("speed: up from 1 to 2");
  expect(await designer.file("chicken.save.json")).toBe(files["chicken.save.json"]);
});

const DIALS = `game: Dials
rulesets: []
enums: {Lane: [nowhere, road, ford]}
kinds: {vehicle: {lane: Lane = nowhere}}
vehicles: {coupe: {}, van: {}}
players:
  ann: {controls: [coupe], wants: coupe.lane != van.lane}
  bob: {controls: [van], wants: coupe.lane == van.lane}
steps: |
  secretly:
    for v in every vehicle: v.lane = choose(v, [road, ford])
`;

test("two people hand the screen over for their secret decisions", async ({ designer }) => {
  const { page } = designer;
  await page.setViewportSize(PHONE);
  await designer.open({ "dials.yaml": DIALS }, { house: "", game: "dials.yaml" });
  await designer.go("Play");
  await page.getByLabel("You play").selectOption("");
  await designer.button("Start a new game").click();
  await designer.button("Begin the fight").click();
  await designer.button("Nobody else is looking").click();
  await designer.button("Ford").click();
  await expect(page.getByRole("heading", { name: "Bob to choose in secret", exact: true })).toBeVisible();
  await expect(page.getByRole("region", { name: "Play" })).not.toContainText(/ford/i);
  await designer.button("Nobody else is looking").click();
  await designer.button("Advice").click();
  await expect(page.getByRole("region", { name: "Play" })).toContainText("1/2");
  await designer.button("Road").first().click();
  await expect(page.getByRole("log")).toContainText("Ann chooses ford");
});
