// Says so when the browser cannot be trusted with the designer's work.

import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { isUnstored, mayBeCleared } from "../project/library.ts";
import { projectId } from "../project/workspace.ts";
import { downloadProject } from "./Share.tsx";

const DAY = 24 * 60 * 60 * 1000;

/** When the designer last heeded the warning for this project. With `now`, notes that they have. */
function heededAt(now?: number): number {
  const key = `cupola-warned-${projectId.peek()}`;
  try {
    if (now) localStorage.setItem(key, String(now));
    return Number(localStorage.getItem(key));
  } catch {
    return now ?? 0;
  }
}

/** Below the panes, so that nothing moves under a finger when it appears. */
export function Keeping() {
  const [heeded, setHeeded] = useState(heededAt());
  if (isUnstored.value) {
    return (
      <p class="banner" role="alert">
        This browser will not store your work, so it is lost when you close the page.
        <button type="button" onClick={downloadProject}>
          Download it
        </button>
      </p>
    );
  }
  if (!mayBeCleared.value || Date.now() - heeded < DAY) return null;
  const heed = () => setHeeded(heededAt(Date.now()));
  return (
    <aside class="banner mild" aria-label="Keeping your work">
      <span>This browser may clear your work, as Safari does after a week.</span>
      <button type="button" onClick={() => downloadProject().then(heed)}>
        Keep a copy
      </button>
      <button type="button" class="icon" aria-label="Not now" onClick={heed}>
        <X />
      </button>
    </aside>
  );
}
