// All the designer's projects: stores each change at once, and takes in those made in another tab.

import { effect, signal } from "@preact/signals";
import { notify } from "../shell/notices.ts";
import * as database from "./database.ts";
import { FIRST } from "./examples.ts";
import { fromExample, isSame, isSave, newId, type Project } from "./model.ts";
import { noteUnstored } from "./unstored.ts";
import { alterations, change, changedElsewhere, current, files, projectId, settings, show } from "./workspace.ts";

/** Whether the browser has refused to store the latest change. */
export const isUnstored = signal(false);

/** Whether the designer has changed something, and the browser has not promised to keep it. */
export const mayBeCleared = signal(false);

const otherTabs = new BroadcastChannel("cupola");
const known = new Map<string, Project>(); // each as the database last had it
const unstored = new Map<string, Project>();
let queue: Promise<unknown> = Promise.resolve();

const noteWhatIsLeft = () => noteUnstored(unstored, (id) => known.get(id)?.files ?? new Map());

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const turn = queue.then(work);
  queue = turn.catch(() => {});
  return turn;
}

async function store(): Promise<void> {
  try {
    for (const [id, project] of [...unstored]) {
      const setAside = await database.write(id, project, known.get(id)?.files ?? new Map());
      known.set(id, project);
      if (unstored.get(id) === project) unstored.delete(id);
      otherTabs.postMessage(id);
      for (const name of setAside) notify(`Another tab changed the same file. Its version is kept as ${name}.`);
      if (setAside.length) await takeIn();
    }
    isUnstored.value = false;
    if (!unstored.size) noteWhatIsLeft();
  } catch {
    isUnstored.value = true;
  }
}

/** What has been changed here meanwhile is left as it is. */
async function takeIn(): Promise<void> {
  const id = projectId.peek();
  const theirs = await database.read(id).catch(() => null);
  const [before, ours] = [known.get(id), current()];
  if (theirs === null || !before || id !== projectId.peek()) return;
  if (!theirs) return unstored.has(id) ? undefined : void leaveDeleted(id, ours);
  const names = [...new Set([...theirs.files.keys(), ...before.files.keys()])];
  const news = names
    .filter((name) => ours.files.get(name) === before.files.get(name))
    .filter((name) => !isSame(theirs.files.get(name), ours.files.get(name)))
    .map((name) => [name, theirs.files.get(name) ?? null] as const);
  const stored = new Map(before.files);
  for (const [name, data] of news) data ? stored.set(name, data) : stored.delete(name);
  for (const [name] of news) changedElsewhere.add(`${id}/${name}`);
  const isSettled = JSON.stringify(ours.settings) === JSON.stringify(before.settings);
  known.set(id, { files: stored, settings: isSettled ? theirs.settings : before.settings });
  change(news, isSettled ? theirs.settings : {});
}

/** Out of turn, since opening another project takes a turn of its own. */
async function leaveDeleted(id: string, project: Project): Promise<void> {
  known.delete(id);
  await openLatest();
  const action = { label: "Bring it back", run: () => addProject(project) };
  notify(`“${project.settings.name}” has been deleted, in another tab or by the browser.`, "lasting", action);
}

function isAlike(one: Project, other: Project | undefined): boolean {
  const isSameFile = ([name, data]: [string, Uint8Array<ArrayBuffer>]) => isSame(data, other?.files.get(name));
  const isSetAlike = JSON.stringify(one.settings) === JSON.stringify(other?.settings);
  return isSetAlike && one.files.size === other?.files.size && [...one.files].every(isSameFile);
}

export async function listProjects(): Promise<database.Listed[]> {
  const stored = await inTurn(database.list).catch(() => []);
  const waiting = [...unstored].map(([id, project]) => ({ id, settings: project.settings, updated: Date.now() }));
  return [...waiting, ...stored.filter((each) => !unstored.has(each.id))].sort((a, b) => b.updated - a.updated);
}

async function find(id: string): Promise<Project | undefined> {
  return unstored.get(id) ?? inTurn(() => database.read(id)).catch(() => undefined);
}

export async function openProject(id: string): Promise<void> {
  const project = await find(id);
  if (!project) return;
  if (!unstored.has(id)) known.set(id, project);
  show(id, project);
}

/** Whether `held` is `project` as it was once added: perhaps numbered, and perhaps played since. */
function isCopyOf(project: Project, held: Project): boolean {
  const { name, save, typedDice, played } = held.settings;
  const files = new Map([...held.files].filter(([file]) => project.files.has(file) || !isSave(file)));
  return isAlike({ ...project, settings: { ...project.settings, name, save, typedDice, played } }, { ...held, files });
}

/** Beside the others, and never in place of one. If the very same is there already, that is opened, and it gives false. */
export async function addProject(project: Project): Promise<boolean> {
  const listed = await listProjects();
  for (const { id, settings } of listed) {
    const isNamesake = [settings.name, settings.name.replace(/ \d+$/, "")].includes(project.settings.name);
    const held = isNamesake ? await find(id) : undefined;
    if (held && isCopyOf(project, held)) return openProject(id).then(() => false);
  }
  let { name } = project.settings;
  const isTaken = () => listed.some((each) => each.settings.name === name);
  for (let number = 2; isTaken(); number++) name = `${project.settings.name.slice(0, 190)} ${number}`;
  show(newId(), { ...project, settings: { ...project.settings, name } });
  return true;
}

export async function deleteProject(id: string): Promise<void> {
  unstored.delete(id);
  await inTurn(() => database.remove(id)).catch(() => {});
  known.delete(id);
  if (id === projectId.peek()) await openLatest();
  await allStored(); // so that another tab finds the same project to go on with
  otherTabs.postMessage(id);
}

/** The one that this tab had open, or else the one last changed, or else the first example. */
export async function openLatest(): Promise<void> {
  const listed = await listProjects();
  const latest = listed.find((each) => each.id === history.state?.project) ?? listed[0];
  await (latest ? openProject(latest.id) : addProject(fromExample(FIRST)));
}

/** Resolves once all that can be stored has been. */
export const allStored = () => inTurn(store);

export function keepProjects(): void {
  effect(() => {
    const [id, project] = [projectId.value, { settings: settings.value, files: files.value }];
    if (!id || (isAlike(project, known.get(id)) && !unstored.has(id))) return;
    if (known.has(id)) askToPersist();
    unstored.set(id, project);
    inTurn(store);
  });
  otherTabs.onmessage = ({ data }) => data === projectId.peek() && inTurn(takeIn);
  document.addEventListener("visibilitychange", () => inTurn(takeIn));
  addEventListener("pagehide", noteWhatIsLeft);
  addEventListener("beforeunload", (event) => {
    if (!noteWhatIsLeft() || isUnstored.peek() || alterations.peek()) event.preventDefault();
  });
}

let hasAsked = false;

/** So that the browser does not clear the projects. Some ask the designer, so it waits for an edit. */
async function askToPersist(): Promise<void> {
  if (hasAsked) return;
  hasAsked = true;
  if (await navigator.storage?.persisted?.().catch(() => false)) return;
  mayBeCleared.value = true;
  mayBeCleared.value = !(await navigator.storage?.persist?.().catch(() => false));
}
