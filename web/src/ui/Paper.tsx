import { Download, Printer } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { download } from "../project/download.ts";

/** The browser's own Print takes the whole page, and on iOS so may a frame's. Gives a function that takes it away. */
function copyForPrint(html: string): () => void {
  const sheet = new DOMParser().parseFromString(html, "text/html");
  const styles = [...sheet.querySelectorAll("style")];
  for (const each of styles) each.textContent = each.textContent.replaceAll(":root", "html");
  for (const each of sheet.head.querySelectorAll(":not(style)")) each.remove();
  const [holder, margins] = [document.createElement("div"), document.createElement("style")];
  holder.className = "for-print";
  holder.attachShadow({ mode: "closed" }).append(sheet.documentElement);
  document.body.append(holder);
  // These hold only outside a shadow root.
  const rules = styles.flatMap((each) => [...(each.sheet?.cssRules ?? [])]);
  margins.textContent = rules.flatMap((each) => (each instanceof CSSPageRule ? each.cssText : [])).join("\n");
  holder.append(margins);
  return () => holder.remove();
}

/** One of Cupola's own pages, to print or to keep. It runs no script. */
export function Paper({ name, html, children }: { name: string; html?: string; children?: ComponentChildren }) {
  const frame = useRef<HTMLIFrameElement>(null);
  useEffect(() => (html ? copyForPrint(html) : undefined), [html]);
  // Within a frame, a link to a heading would load the workbench. WebKit lets no listener hear a click in this one.
  function keepLinksInside() {
    for (const link of frame.current?.contentDocument?.links ?? []) link.href = `about:srcdoc${link.hash}`;
  }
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
