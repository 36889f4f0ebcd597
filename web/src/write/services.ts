// What the editor asks of the Python package.

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import type { Diagnostic } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { activateHover, EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import type { Place, Problem } from "../engine/answers.ts";
import { clerk } from "../engine/engines.ts";
import { notify } from "../shell/notices.ts";
import { goTo } from "../shell/place.ts";
import { inWords } from "../ui/Problems.tsx";
import { offsetOf, positionOf } from "./positions.ts";

const NAME = /^[\p{L}\p{N}_-]*$/u;

/** CodeMirror drops a tooltip that it has to wait for, if problems are marked meanwhile. So a key's is fetched first. */
let askedFor: Tooltip | undefined;

const askForAName = () => notify("Put the cursor on the name of something that the rules define.", "brief");

export function rangeOf(text: Text, place: Place) {
  return { from: offsetOf(text, place.line, place.column), to: offsetOf(text, place.end_line, place.end_column) };
}

export function services(file: string): Extension {
  const complete: CompletionSource = async (context) => {
    if (!context.explicit && !context.matchBefore(/[\p{L}_.]$/u)) return null;
    const unwanted = new AbortController();
    context.addEventListener("abort", () => unwanted.abort());
    const { doc } = context.state;
    const at = positionOf(doc, context.pos);
    const found = await clerk.ask("editing.complete", { file, ...at }, { signal: unwanted.signal }).catch(() => null);
    if (!found?.items.length) return null;
    const options = found.items.map(({ text, sort, outline, words }, rank) => ({
      label: text,
      detail: sort,
      info: [outline, words].filter(Boolean).join("\n") || undefined,
      sortText: String(rank).padStart(6, "0"),
    }));
    return { from: offsetOf(doc, at.line, found.start), options, validFor: NAME };
  };

  return [
    // Enter starts a new line, unless a name has been picked with the arrows.
    autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
    hoverTooltip((view, offset) => askedFor ?? explanation(view.state.doc, file, offset), { hideOnChange: true }),
    keymap.of([
      { key: "F12", run: (view) => define(view, file) },
      { key: "F1", run: (view) => explain(view, file) },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = view.posAtCoords(event);
        return (event.ctrlKey || event.metaKey) && offset !== null && define(view, file, offset);
      },
    }),
  ];
}

async function explanation(text: Text, file: string, offset: number): Promise<Tooltip | null> {
  const found = await clerk.ask("editing.hover", { file, ...positionOf(text, offset) }).catch(() => null);
  if (!found) return null;
  const dom = Object.assign(document.createElement("div"), { className: "hover" });
  for (const { caption, lines } of found.sections) {
    if (caption) dom.append(Object.assign(document.createElement("b"), { textContent: caption }));
    dom.append(Object.assign(document.createElement("p"), { textContent: lines.join("\n") }));
  }
  const { from, to } = rangeOf(text, found.place);
  return { pos: from, end: to, create: () => ({ dom }) };
}

export function explain(view: EditorView, file: string): boolean {
  const { doc, selection } = view.state;
  view.focus();
  explanation(doc, file, selection.main.head).then((found) => {
    if (view.state.doc !== doc) return;
    if (!found) return askForAName();
    askedFor = found;
    activateHover(view, found.pos, 1, { until: (change) => !!change.selection || change.docChanged });
    askedFor = undefined;
  });
  return true;
}

export function define(view: EditorView, file: string, offset = view.state.selection.main.head): boolean {
  clerk
    .ask("editing.definition", { file, ...positionOf(view.state.doc, offset) })
    .then((place) => (place ? goTo(place) : askForAName()), askForAName);
  return true;
}

export function marksOf(problems: Problem[], file: string, text: Text): Diagnostic[] {
  return problems.flatMap((problem) => {
    const { place, replacement: insert, severity } = problem;
    if (place?.file !== file) return [];
    const apply = (view: EditorView, from: number, to: number) =>
      view.dispatch({ changes: { from, to, insert: insert ?? "" } });
    const actions = insert === null ? [] : [{ name: `Change to ${insert}`, apply }];
    return { ...rangeOf(text, place), severity, message: inWords(problem), actions };
  });
}
