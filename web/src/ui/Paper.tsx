import { Download, Printer } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { download } from "../project/download.ts";

/** One of Cupola's own pages, to print or to keep. It runs no script. */
export function Paper({ name, html, children }: { name: string; html?: string; children?: ComponentChildren }) {
  const frame = useRef<HTMLIFrameElement>(null);
  // The browser's own key would print the workbench around it.
  useEffect(() => {
    const print = (event: KeyboardEvent) => {
      if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || !frame.current) return;
      event.preventDefault();
      frame.current.contentWindow?.print();
    };
    addEventListener("keydown", print);
    return () => removeEventListener("keydown", print);
  }, []);
  // Within a frame, a link to a heading would load the workbench.
  const keepLinksInside = () =>
    frame.current?.contentDocument?.addEventListener("click", (event) => {
      const link = (event.target as Element).closest("a");
      event.preventDefault();
      link?.ownerDocument.getElementById(decodeURIComponent(link.hash.slice(1)))?.scrollIntoView();
    });
  return (
    <>
      <div class="bar">
        {children}
        <div class="buttons">
          <button type="button" class="primary" disabled={!html} onClick={() => frame.current?.contentWindow?.print()}>
            <Printer />
            Print
          </button>
          <button type="button" disabled={!html} onClick={() => download(name, html ?? "")}>
            <Download />
            Download
          </button>
        </div>
      </div>
      {html && (
        <iframe
          ref={frame}
          class="paper"
          title="The page to print"
          sandbox="allow-same-origin allow-modals"
          srcdoc={html}
          onLoad={keepLinksInside}
        />
      )}
    </>
  );
}
