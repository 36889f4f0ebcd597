// Takes in what comes from outside: a link, or files that are dropped or chosen.

import { looseSheets } from "../battle/place.ts";
import { clerk } from "../engine/engines.ts";
import { notify } from "../shell/notices.ts";
import { goTo, markPlace, tab } from "../shell/place.ts";
import { decide } from "../shell/Questions.tsx";
import { addProject } from "./library.ts";
import { isLink, projectIn } from "./link.ts";
import { type Bytes, checkSizes, freeName, isFileName, isSame, isSave, isYaml, namesake, Unusable } from "./model.ts";
import { change, files, playedAt, projectId, settings } from "./workspace.ts";

/** Says whether the address held a project that could be opened. */
export async function followLink(): Promise<boolean> {
  const fragment = location.hash;
  if (!isLink(fragment)) return false;
  history.replaceState({ project: projectId.peek() }, "", location.pathname + location.search);
  if (projectId.peek()) markPlace();
  try {
    const isNew = await addProject(await projectIn(fragment));
    const asNew = "This link has opened as a project of its own. Your other projects are as you left them.";
    notify(isNew ? asNew : "You had this link’s project already, and it is open.", "brief");
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

export async function takeFiles(given: File[]): Promise<void> {
  const added: string[] = [];
  for (const file of given) {
    try {
      if (/\.zip$/i.test(file.name)) await takeZip(file);
      else added.push(...(await takeFile(file)));
    } catch (error) {
      complain(error);
    }
  }
  const [save, other] = [added.find(isSave), added.find((name) => !isSave(name))];
  if (added.length) notify(`Added ${added.join(", ")}.`, "brief");
  if (other && (added.some(isYaml) || tab.peek() === "write")) goTo({ file: other });
  if (save) {
    change([], { save });
    tab.value = "play";
  }
  if (other) await putToUse(added);
  if (other && !added.some(isYaml)) await offerAsRosters(added);
}

/** A spreadsheet that nothing uses is most likely a list of vehicles. */
async function offerAsRosters(names: string[]): Promise<void> {
  const unused = (await clerk.ask("editing.survey").catch(() => undefined))?.unused_sheets ?? [];
  looseSheets.value = names.filter((each) => unused.includes(each));
  if (looseSheets.peek().length) tab.value = "battle";
}

async function takeFile(file: File): Promise<string[]> {
  if (!isFileName(file.name)) {
    const sorts = "rule files (.yaml), spreadsheets (.csv, .tsv, .xlsx), saves (.json), or a folder of them as a .zip";
    throw new Unusable(`${file.name} was not added. Cupola reads ${sorts}.`);
  }
  const sizes = new Map([...files.peek()].map(([name, held]) => [name, held.length]));
  checkSizes(file.name, sizes.set(file.name, file.size));
  const data: Bytes = new Uint8Array(await file.arrayBuffer());
  const namesakes = [...files.peek().keys()].filter((each) =>
    each.toLowerCase().endsWith(`/${file.name.toLowerCase()}`),
  );
  let name = namesake(file.name, files.peek()) ?? ((namesakes.length === 1 && namesakes[0]) || file.name);
  if (files.peek().has(name) && !isSame(files.peek().get(name), data)) {
    const choice = await decide(`This project already has ${name}.`, ["Keep both", "Replace it"]);
    if (!choice) return [];
    if (choice === "Keep both") name = freeName(name, files.peek());
  }
  change([[name, data]], isSave(name) ? playedAt(name, file.lastModified) : {});
  return [name];
}

async function takeZip(file: File): Promise<void> {
  const { passedOver, ...project } = await (await import("./archive.ts")).unzipped(file);
  await addProject(project);
  const rest = passedOver.length ? ` Left out, as not Cupola’s: ${passedOver.slice(0, 5).join(", ")}.` : "";
  notify(`${file.name} has opened as a project of its own.${rest}`, rest ? "lasting" : "brief");
  if (!project.settings.house && !project.settings.game) await putToUse([...project.files.keys()]);
}

/** A game becomes the scenario, and a ruleset the house rule. Neither is left beside one of another game. */
export async function putToUse(names: string[]): Promise<void> {
  const id = projectId.peek();
  const chosen = await clerk.ask("editing.choose", { names }).catch(() => settings.peek());
  if (id === projectId.peek()) change([], { house: chosen.house, game: chosen.game });
}

function complain(error: unknown): void {
  notify(error instanceof Unusable ? error.message : "That could not be read. If it is a folder, zip it first.");
}
