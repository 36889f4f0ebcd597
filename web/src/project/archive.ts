// A project as a zip file, which unpacks to a folder that the command line reads.

import {
  BlobReader,
  BlobWriter,
  configure,
  type FileEntry,
  Uint8ArrayReader,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import * as v from "valibot";
import { type Bytes, checkSizes, encode, isFileName, type Project, SettingsSchema, Unusable } from "./model.ts";

const SETTINGS = ".workbench.json";

configure({ useWebWorkers: false });

export async function zipped({ settings, files }: Project): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter("application/zip"));
  for (const [name, data] of [...files, [SETTINGS, encode(JSON.stringify(settings))] as const]) {
    await zip.add(name, new Uint8ArrayReader(data));
  }
  return zip.close();
}

/** Also gives the names of the files that are not Cupola's. */
export async function unzipped(file: File): Promise<Project & { passedOver: string[] }> {
  const files = new Map<string, Bytes>();
  let settings = v.parse(SettingsSchema, { name: file.name.replace(/\.zip$/i, "").slice(0, 200) });
  try {
    const entries = await new ZipReader(new BlobReader(file), { checkSignature: true }).getEntries();
    const named = withoutTheirFolder(entries.filter((each): each is FileEntry => !each.directory));
    const ours = named.filter(([name]) => isFileName(name) || name === SETTINGS);
    checkSizes(file.name, new Map(ours.map(([name, each]) => [name, each.uncompressedSize])));
    for (const [name, entry] of ours) {
      const data = new Uint8Array(await entry.arrayBuffer());
      if (name === SETTINGS) settings = v.parse(SettingsSchema, JSON.parse(new TextDecoder().decode(data)));
      else files.set(name, data);
    }
    if (!files.size) throw new Unusable(`${file.name} holds no rule file, spreadsheet or save.`);
    const passedOver = named.map(([name]) => name).filter((name) => !files.has(name) && !/(^|\/)\./.test(name));
    return { settings, files, passedOver };
  } catch (error) {
    throw error instanceof Unusable ? error : new Unusable(`${file.name} is damaged, or locked with a password.`);
  }
}

/** People zip a folder, more often than what is in it. */
function withoutTheirFolder(entries: FileEntry[]): [string, FileEntry][] {
  const own = entries.filter((each) => !each.filename.startsWith("__MACOSX/"));
  const named = own.map((each): [string, FileEntry] => [each.filename.replaceAll("\\", "/"), each]);
  const folder = named[0]?.[0].match(/^[^/]+\//)?.[0] ?? "";
  return named.every(([name]) => name.startsWith(folder))
    ? named.map(([name, each]) => [name.slice(folder.length), each])
    : named;
}
