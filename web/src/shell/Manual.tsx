import { useEffect, useRef, useState } from "preact/hooks";
import type { Page } from "../project/model.ts";
import { Dialog } from "../ui/Dialog.tsx";

export function Manual({ onClose }: { onClose(): void }) {
  const [pages, setPages] = useState<Page[]>([]);
  const [[id, anchor], setPlace] = useState<(string | undefined)[]>(["guide"]);
  const article = useRef<HTMLElement>(null);
  const html = pages.find((each) => each.id === id)?.html ?? "";

  useEffect(() => {
    import("virtual:manual").then((manual) => setPages(manual.default));
    article.current?.addEventListener("click", (event) => {
      const to = (event.target as Element).closest("a")?.dataset.to;
      if (to === undefined) return;
      event.preventDefault();
      setPlace(to.split("#"));
    });
  }, []);
  useEffect(() => {
    if (html && anchor) article.current?.querySelector(`[data-anchor="${anchor}"]`)?.scrollIntoView();
    else article.current?.parentElement?.scrollTo(0, 0);
  }, [html, anchor]);

  return (
    <Dialog title="Manual" isWide onClose={onClose}>
      <label class="field">
        Page
        <select value={id} onChange={(event) => setPlace([event.currentTarget.value])}>
          {pages.map((each) => (
            <option key={each.id} value={each.id}>
              {each.title}
            </option>
          ))}
        </select>
      </label>
      {/* biome-ignore lint/security/noDangerouslySetInnerHtml: the project's own docs */}
      <article ref={article} class="manual" dangerouslySetInnerHTML={{ __html: html }} />
    </Dialog>
  );
}
