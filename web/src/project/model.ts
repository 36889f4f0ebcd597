// What a project is, and what may go into one.

import { Base64 } from "js-base64";
import * as v from "valibot";

export type Bytes = Uint8Array<ArrayBuffer>;
export type Files = ReadonlyMap<string, Bytes>;

export const MOST_FILES = 200;
export const MIB = 1024 * 1024;
export const ENDINGS = [".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".json"];

const words = v.optional(v.pipe(v.string(), v.maxLength(2_000)), "");

/** Whatever is missing has a default, and whatever is unknown is left out, so any release reads any other's. */
export const SettingsSchema = v.object({
  name: v.optional(v.pipe(v.string(), v.maxLength(200)), "Untitled"),
  house: words,
  game: words,
  watch: words,
  given: words,
  sweeps: v.optional(v.pipe(v.array(v.tuple([words, words])), v.maxLength(2)), []),
  aim: words,
  followed: words,
  effort: v.fallback(v.optional(v.picklist([0.1, 0.3, 1]), 0.3), 0.3),
  /** Whether the computer learns to play, where the scenario gives it a tactic. */
  learns: v.optional(v.boolean(), false),
  typedDice: v.optional(v.boolean(), false),
  save: words,
  /** When each save was last played, as a time in milliseconds. */
  played: v.optional(v.record(v.string(), v.pipe(v.number(), v.minValue(0), v.maxValue(8e15))), {}),
});
export type Settings = v.InferOutput<typeof SettingsSchema>;

export interface Project {
  settings: Settings;
  files: Files;
}

export interface Example {
  name: string;
  about: string;
  house: string;
  game: string;
  files: Record<string, string>;
}

export interface Page {
  id: string;
  title: string;
  html: string;
}

/** Its message is for the designer. */
export class Unusable extends Error {}

export const encode = (text: string): Bytes => new TextEncoder().encode(text);
export const fromBase64 = (text: string): Bytes => new Uint8Array(Base64.toUint8Array(text));
export const isSave = (name: string) => /\.json$/i.test(name);
export const isYaml = (name: string) => /\.ya?ml$/i.test(name);
export const isBundled = (name: string) => name.startsWith("bundled:");
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export function isSame(one: Bytes | undefined, other: Bytes | undefined): boolean {
  return one === other || (one?.length === other?.length && !!one?.every((byte, at) => byte === other?.[at]));
}

/** It has to be safe to unpack on any computer. */
export function isFileName(name: string): boolean {
  const isPlain = name.split("/").every((part) => /^[^.\s\p{C}\\<>:"|?*][^\p{C}\\<>:"|?*]*$/u.test(part));
  return isPlain && name.length <= 200 && ENDINGS.some((ending) => name.toLowerCase().endsWith(ending));
}

/** Refuses, before it is read, what would be slow for the page and of no use to the engine. */
export function checkSizes(what: string, sizes: Map<string, number>): void {
  const large = [...sizes].find(([name, size]) => size > 8 * MIB && !isSave(name))?.[0];
  if (large) throw new Unusable(`${large} is too large: a rule file or a spreadsheet holds at most 8 MiB.`);
  if (sizes.size > MOST_FILES || [...sizes.values()].reduce((sum, size) => sum + size, 0) > 64 * MIB) {
    throw new Unusable(`${what} is too much: a project holds at most ${MOST_FILES} files, and 64 MiB in all.`);
  }
}

/** The file that has this name on a computer that tells neither capitals nor ways of writing an accent apart. */
export function namesake(name: string, files: Files): string | undefined {
  const plain = (each: string) => each.normalize().toLowerCase();
  return files.has(name) ? name : [...files.keys()].find((each) => plain(each) === plain(name));
}

export function freeName(name: string, files: Files): string {
  let free = name;
  for (let number = 2; namesake(free, files); number++) free = name.replace(/(\.save)?\.\w+$/, `-${number}$&`);
  return free;
}

export function fromExample({ name, house, game, files }: Example): Project {
  const encoded = Object.entries(files).map(([file, text]) => [file, encode(text)] as const);
  return { settings: v.parse(SettingsSchema, { name, house, game }), files: new Map(encoded) };
}
