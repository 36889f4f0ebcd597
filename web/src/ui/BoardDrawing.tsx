import { useLayoutEffect, useRef } from "preact/hooks";

/** A board as the engine has drawn it. When it is drawn afresh, it stays enlarged, and scrolled to where it was. */
export function BoardDrawing({ html }: { html: string }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const drawn = box.current;
    if (!drawn) return;
    const view = () => drawn.querySelector(".board-view");
    const [wasEnlarged, left, top] = [drawn.querySelector("input")?.checked, view()?.scrollLeft, view()?.scrollTop];
    drawn.innerHTML = html; // the template escapes all text
    const enlarge = drawn.querySelector("input");
    if (enlarge) enlarge.checked = wasEnlarged ?? false;
    view()?.scrollTo(left ?? 0, top ?? 0);
  }, [html]);
  return <div ref={box} class="drawn-board" />;
}
