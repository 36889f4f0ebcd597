// Keeps the site for use offline, and swaps in a new release when the designer is ready.

import { registerSW } from "virtual:pwa-register";
import { solver } from "../engine/engines.ts";
import { allStored } from "../project/library.ts";
import { notify } from "./notices.ts";

export function workOffline(): void {
  // Only once the engine has come, so that nothing is fetched twice at the same time.
  const unsubscribe = solver.isReady.subscribe((isReady) => {
    if (!isReady) return;
    queueMicrotask(() => unsubscribe());
    const update = registerSW({
      immediate: true,
      onNeedRefresh() {
        // Every tab has to follow, since the old release's files are gone.
        navigator.serviceWorker.addEventListener("controllerchange", () => allStored().then(() => location.reload()));
        notify("A new release of the workbench is ready. Your work stays as it is.", "lasting", {
          label: "Use it now",
          run: () => update(),
        });
      },
      onNeedReload() {}, // a tab on its first visit is never told of this
    });
  });
}
