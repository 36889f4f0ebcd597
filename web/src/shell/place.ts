// Where in the page the designer is. Back and Forward move between tabs, games and pages of the manual.

import { batch, effect, signal } from "@preact/signals";
import { change, files, projectId, settings } from "../project/workspace.ts";

export const TABS = ["rules", "write", "battle", "odds", "play", "print"] as const;
export type Tab = (typeof TABS)[number];

export interface Spot {
  file: string;
  line?: number;
  column?: number;
}

export const tab = signal<Tab>(TABS.find((each) => each === history.state?.tab) ?? "rules");

/** The page of the manual that is open, with any `#anchor`. Empty while it is shut. */
export const manualPage = signal<string>(history.state?.manual ?? "");

/** What the editor shows. With none, the house rule. */
export const spot = signal<Spot | null>(null);
projectId.subscribe(() => {
  spot.value = null;
});

export function goTo(place: Spot): void {
  batch(() => {
    spot.value = { ...place };
    tab.value = "write";
  });
}

function here() {
  const save = tab.value === "play" ? settings.value.save : "";
  return { project: projectId.value, tab: tab.value, manual: manualPage.value, save };
}

export const markPlace = () => history.replaceState(here(), "");

export function followHistory(): void {
  let isGoingBack = false;
  markPlace();
  effect(() => {
    const [now, last] = [here(), history.state];
    if (JSON.stringify(now) === JSON.stringify(last)) return;
    isGoingBack || now.project !== last?.project ? history.replaceState(now, "") : history.pushState(now, "");
  });
  addEventListener("popstate", ({ state }) => {
    if (!TABS.includes(state?.tab)) return;
    isGoingBack = true;
    batch(() => {
      tab.value = state.tab;
      manualPage.value = state.manual ?? "";
      const isInAGame = state.tab === "play" && state.project === projectId.peek();
      if (isInAGame) change([], { save: files.peek().has(state.save) ? state.save : "" });
    });
    markPlace();
    isGoingBack = false;
  });
}
