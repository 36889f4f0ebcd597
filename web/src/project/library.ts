// All the designer's projects: stores each change at once, and takes in those made in another tab.

import { effect, signal } from "@preact/signals";
import { notify } from "../shell/notices.ts";
import * as database from "./database.ts";
import { FIRST } from "./examples.ts";
import { fromExample, isSame, newId, type Project } from "./model.ts";
import { change, current, files, projectId, settings, show } from "./workspace.ts";

/** Whether the browser has refused to store the latest change. */
export const isUnstored = signal(false);

const otherTabs = new BroadcastChannel("cupola");
const known = new Map<string, Project>(); // each as the database last had it
const unstored = new Map<string, Project>();
let queue: Promise<unknown> = Promise.resolve();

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
  } catch {
    isUnstored.value = true;
  }
}

/** What has been changed here meanwhile is left as it is. */
async function takeIn(): Promise<void> {
  const id = projectId.peek();
  const theirs = await database.read(id).catch(() => undefined);
  const [before, ours] = [known.get(id), current()];
  if (!theirs || !before || id !== projectId.peek()) return;
  const names = [...new Set([...theirs.files.keys(), ...before.files.keys()])];
  const news = names
    .filter((name) => ours.files.get(name) === before.files.get(name))
    .filter((name) => !isSame(theirs.files.get(name), ours.files.get(name)))
    .map((name) => [name, theirs.files.get(name) ?? null] as const);
  const stored = new Map(before.files);
  for (const [name, data] of news) data ? stored.set(name, data) : stored.delete(name);
  const isSettled = JSON.stringify(ours.settings) === JSON.stringify(before.settings);
  known.set(id, { files: stored, settings: isSettled ? theirs.settings : before.settings });
  change(news, isSettled ? theirs.settings : {});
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

/** Beside the others, and never in place of one. If the very same is there already, that is opened. */
export async function addProject(project: Project): Promise<void> {
  const listed = await listProjects();
  for (const { id, settings } of listed.filter((each) => each.settings.name === project.settings.name)) {
    if (isAlike({ ...project, settings: { ...project.settings, save: settings.save } }, await find(id)))
      return openProject(id);
  }
  let { name } = project.settings;
  const isTaken = () => listed.some((each) => each.settings.name === name);
  for (let number = 2; isTaken(); number++) name = `${project.settings.name.slice(0, 190)} ${number}`;
  show(newId(), { ...project, settings: { ...project.settings, name } });
}

export async function deleteProject(id: string): Promise<void> {
  unstored.delete(id);
  await inTurn(() => database.remove(id)).catch(() => {});
  if (id === projectId.peek()) await openLatest();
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
    if (known.has(id)) navigator.storage?.persisted().then((is) => is || askToPersist());
    unstored.set(id, project);
    inTurn(store);
  });
  effect(() => {
    if (projectId.value) history.replaceState({ ...history.state, project: projectId.value }, "");
  });
  otherTabs.onmessage = ({ data }) => data === projectId.peek() && inTurn(takeIn);
  document.addEventListener("visibilitychange", () => inTurn(takeIn));
  addEventListener("beforeunload", (event) => isUnstored.peek() && event.preventDefault());
}

let hasAsked = false;

/** So that the browser does not clear the projects to make room. Some ask the designer, so it waits for an edit. */
function askToPersist(): void {
  if (!hasAsked) navigator.storage.persist();
  hasAsked = true;
}
