import { setDiagnostics } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Problem } from "../engine/answers.ts";
import { spot } from "../shell/place.ts";
import { offsetOf } from "./positions.ts";
import { marksOf } from "./services.ts";
import { catchUp, stateFor } from "./states.ts";

interface Props {
  file: string;
  text: string;
  /** Only while they are about this very text. */
  problems?: Problem[];
  view: RefObject<EditorView | null>;
}

export function Editor({ file, text, problems, view }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const place = spot.value;

  // biome-ignore lint/correctness/useExhaustiveDependencies: the next effect follows the text
  useLayoutEffect(() => {
    const made = new EditorView({ state: stateFor(file, text), parent: parent.current ?? undefined });
    view.current = made;
    return () => made.destroy();
  }, [file]);
  useLayoutEffect(() => void (view.current && catchUp(view.current, file, text)), [view, file, text]);
  useLayoutEffect(() => {
    const editor = view.current;
    if (editor && problems) editor.dispatch(setDiagnostics(editor.state, marksOf(problems, file, editor.state.doc)));
  }, [view, file, problems]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `place` comes from a signal
  useEffect(() => {
    if (!view.current || place?.file !== file || !place.line) return;
    const anchor = offsetOf(view.current.state.doc, place.line, place.column);
    view.current.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    view.current.focus();
    spot.value = { file };
  }, [view, file, place]);

  return <div ref={parent} class="editor" />;
}
