// A phone ends a page that takes too much memory. The same work must not start again by itself, and end it again.

import { useEffect, useState } from "preact/hooks";

const KEY = "cupola-was-solving";

function mark(isSolving: boolean): boolean {
  try {
    const was = !!sessionStorage.getItem(KEY);
    isSolving ? sessionStorage.setItem(KEY, "yes") : sessionStorage.removeItem(KEY);
    return was;
  } catch {
    return false; // a browser that stores nothing starts afresh anyway
  }
}

let wasCutOff = mark(false);
addEventListener("pagehide", () => mark(false));

export function useCrashGuard() {
  const [isHeld, setHeld] = useState(wasCutOff);
  useEffect(() => {
    wasCutOff = false;
    return () => void mark(false);
  }, []);
  return { isHeld, release: () => setHeld(false), watch: mark };
}
