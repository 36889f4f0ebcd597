import type { Bytes } from "./model.ts";

/** Null unless it is UTF-8. A byte order mark is kept, so the text gives back the very same bytes. */
export function textOf(data: Bytes): string | null {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(data);
  } catch {
    return null;
  }
}
