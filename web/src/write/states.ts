// An editor's state for each file, kept so that undo survives a visit to another file or tab.

import {
  acceptCompletion,
  currentCompletions,
  selectedCompletion,
  setSelectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { bracketMatching, indentService } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { encode, isBundled, isYaml } from "../project/model.ts";
import { textOf } from "../project/text.ts";
import { change, changedElsewhere, files, projectId } from "../project/workspace.ts";
import { colouring } from "./colouring.ts";
import { services } from "./services.ts";
import { wrapping } from "./wrapping.ts";

const fromOutside = Annotation.define<true>();
const kept = new Map<string, EditorState>();

const plain = (text: string) => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");

/** With the byte order mark and the line ends that the file came with. */
function write(file: string, state: EditorState): void {
  const before = textOf(files.peek().get(file) ?? new Uint8Array()) ?? "";
  const text = state.doc.sliceString(0, undefined, before.includes("\r\n") ? "\r\n" : "\n");
  change([[file, encode(before.startsWith("\ufeff") ? `\ufeff${text}` : text)]]);
}

const indentBelowAColon = indentService.of((context, at) => {
  const above = context.lineAt(at, -1);
  return context.lineIndent(above.from, -1) + (/:\s*[|>]?\s*$/.test(above.text) ? context.unit : 0);
});

/** Takes the name that is picked, or else the first. */
function complete(view: EditorView): boolean {
  if (!currentCompletions(view.state).length) return false;
  if (!selectedCompletion(view.state)) view.dispatch({ effects: setSelectedCompletion(0) });
  acceptCompletion(view);
  return true;
}

export function stateFor(file: string, text: string): EditorState {
  const key = `${projectId.peek()}/${file}`;
  const extensions = [
    lineNumbers(),
    lintGutter(),
    history(),
    highlightActiveLine(),
    highlightSpecialChars(),
    bracketMatching(),
    wrapping,
    isYaml(file) ? [colouring, services(file), indentBelowAColon] : [],
    keymap.of([
      { key: "Tab", run: (view) => complete(view) || indentMore(view), shift: indentLess },
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      ...lintKeymap,
    ]),
    EditorState.readOnly.of(isBundled(file)),
    EditorView.contentAttributes.of({ "aria-label": `${file}. To leave, press Escape and then Tab.`, tabindex: "0" }),
    EditorView.updateListener.of(({ state, transactions }) => {
      kept.set(key, state);
      if (transactions.some((each) => each.docChanged && !each.annotation(fromOutside))) write(file, state);
    }),
  ];
  return kept.get(key) ?? EditorState.create({ doc: plain(text), extensions });
}

/** Takes in a change made elsewhere, as one edit. It can be undone, unless another tab made it. */
export function catchUp(view: EditorView, file: string, text: string): void {
  const [was, now] = [view.state.doc.toString(), plain(text)];
  if (was === now) return;
  const isOurs = !changedElsewhere.delete(`${projectId.peek()}/${file}`);
  let [from, fromEnd] = [0, 0];
  while (was[from] === now[from]) from++;
  while (from + fromEnd < Math.min(was.length, now.length) && was.at(-1 - fromEnd) === now.at(-1 - fromEnd)) fromEnd++;
  const changes = { from, to: was.length - fromEnd, insert: now.slice(from, now.length - fromEnd) };
  view.dispatch({ changes, annotations: [fromOutside.of(true), Transaction.addToHistory.of(isOurs)] });
}
