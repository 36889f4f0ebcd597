// A whole project in the fragment of a link, which a browser sends to no host.

import { Base64 } from "js-base64";
import * as v from "valibot";
import { encode, fromBase64, isFileName, MIB, MOST_FILES, type Project, SettingsSchema, Unusable } from "./model.ts";
import { textOf } from "./text.ts";

const PREFIX = "#project=";
const LONGEST = 500_000;
const MOST_UNPACKED = 8 * MIB;
const FORMAT = 1;

const name = v.pipe(v.string(), v.check(isFileName));
const LinkSchema = v.object({
  format: v.literal(FORMAT),
  settings: SettingsSchema,
  texts: v.pipe(v.array(v.tuple([name, v.string()])), v.maxLength(MOST_FILES)),
  others: v.pipe(v.array(v.tuple([name, v.pipe(v.string(), v.base64())])), v.maxLength(MOST_FILES)),
});

const DAMAGED =
  "This link is damaged, or was cut short on its way. Ask for it again, or for the project as a zip file.";
const TOO_LARGE = "This project is too large for a link. It can be sent as a zip file.";

// On its way through a mail or a chat, a link may be escaped, wrapped, or given the full stop that came after it.
const OPENING = /^#project(=|%3D)/i;
const STRAY = /%[\dA-F]{2}|[^\w-]/gi;

export const isLink = (fragment: string) => OPENING.test(fragment);

export async function linkTo({ settings, files }: Project): Promise<string> {
  const all = [...files].map(([file, data]) => ({ file, data, text: textOf(data) }));
  const packed = JSON.stringify({
    format: FORMAT,
    settings,
    texts: all.flatMap(({ file, text }) => (text === null ? [] : [[file, text]])),
    others: all.flatMap(({ file, data, text }) => (text === null ? [[file, Base64.fromUint8Array(data)]] : [])),
  });
  const whole = new Blob([packed]);
  const zipped = await new Response(whole.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const fragment = PREFIX + Base64.fromUint8Array(new Uint8Array(zipped), true);
  if (fragment.length > LONGEST || whole.size > MOST_UNPACKED) throw new Unusable(TOO_LARGE);
  return new URL(fragment, location.href).href;
}

export async function projectIn(fragment: string): Promise<Project> {
  if (fragment.length > LONGEST) throw new Unusable(TOO_LARGE);
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      size += chunk.length;
      if (size > MOST_UNPACKED) throw new RangeError();
      onward.enqueue(chunk);
    },
  });
  let unpacked: { format?: unknown } | null;
  try {
    const zipped = new Blob([fromBase64(fragment.replace(OPENING, "").replace(STRAY, ""))]);
    unpacked = await new Response(
      zipped.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(bounded),
    ).json();
  } catch {
    throw new Unusable(size > MOST_UNPACKED ? TOO_LARGE : DAMAGED);
  }
  if (typeof unpacked?.format === "number" && unpacked.format > FORMAT) {
    throw new Unusable("This link is from a newer release of the workbench. Reload this page to get it.");
  }
  const read = v.safeParse(LinkSchema, unpacked);
  if (!read.success) throw new Unusable(DAMAGED);
  const { settings, texts, others } = read.output;
  const files = new Map(texts.map(([file, text]) => [file, encode(text)]));
  for (const [file, data] of others) files.set(file, fromBase64(data));
  return { settings, files };
}
