import { X } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Page } from "../project/model.ts";
import { manualPage } from "./place.ts";

let lastRead = manualPage.peek() || "guide";
const scrolledTo = new Map<string, number>();

/** It opens where it was left. */
export function toggleManual(): void {
  manualPage.value = manualPage.peek() ? "" : lastRead;
}

function turnTo(place: string): void {
  scrolledTo.delete(place);
  manualPage.value = place;
}

/** It stands beside the editor, where there is room for both. */
export function Manual() {
  const [pages, setPages] = useState<Page[]>([]);
  const body = useRef<HTMLDivElement>(null);
  const place = manualPage.value;
  const [id, anchor] = place.split("#");
  const page = pages.find((each) => each.id === id) ?? pages[0];

  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    import("virtual:manual").then((manual) => setPages(manual.default));
    body.current?.focus();
    body.current?.addEventListener("click", (event) => {
      const to = (event.target as Element).closest("a")?.dataset.to;
      if (to === undefined) return;
      event.preventDefault();
      turnTo(to);
    });
    return () => opener?.focus();
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `place` comes from a signal
  useLayoutEffect(() => {
    if (!page || !place) return;
    lastRead = place;
    const heading = anchor && body.current?.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`);
    if (heading && !scrolledTo.has(place)) heading.scrollIntoView();
    else body.current?.scrollTo(0, scrolledTo.get(place) ?? 0);
  }, [page, place, anchor]);

  return (
    <aside class="manual-pane" aria-label="Manual" onKeyDown={(event) => event.key === "Escape" && toggleManual()}>
      <div class="bar">
        <select aria-label="Page" value={page?.id} onChange={(event) => turnTo(event.currentTarget.value)}>
          {pages.map((each) => (
            <option key={each.id} value={each.id}>
              {each.title}
            </option>
          ))}
        </select>
        <button type="button" class="icon" aria-label="Close the manual" onClick={toggleManual}>
          <X />
        </button>
      </div>
      <div
        ref={body}
        class="pane"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        tabIndex={0}
        onScroll={(event) => page && scrolledTo.set(place, event.currentTarget.scrollTop)}
      >
        {/* biome-ignore lint/security/noDangerouslySetInnerHtml: the project's own docs */}
        <article class="manual" dangerouslySetInnerHTML={{ __html: page?.html ?? "" }} />
      </div>
    </aside>
  );
}
