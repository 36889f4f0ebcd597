import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  action?: { label: string; run(): void };
}

const BRIEF = 6_000;

export const notices = signal<Notice[]>([]);

export function notify(text: string, stay: "brief" | "lasting" = "lasting", action?: Notice["action"]): void {
  const notice = { text, action };
  notices.value = [...notices.peek().filter((each) => each.text !== text), notice];
  if (stay === "brief") setTimeout(() => dismiss(notice), BRIEF);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((each) => each !== notice);
}
