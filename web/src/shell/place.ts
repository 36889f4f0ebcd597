// Where in the page the designer is.

import { batch, signal } from "@preact/signals";

export const TABS = ["rules", "write", "battle", "odds", "play", "print"] as const;
export type Tab = (typeof TABS)[number];

export interface Spot {
  file: string;
  line?: number;
  column?: number;
}

export const tab = signal<Tab>(TABS.find((each) => each === history.state?.tab) ?? "rules");
tab.subscribe((now) => history.replaceState({ ...history.state, tab: now }, ""));

/** What the editor shows. With none, the house rule. */
export const spot = signal<Spot | null>(null);

export function goTo(place: Spot): void {
  batch(() => {
    spot.value = { ...place };
    tab.value = "write";
  });
}
