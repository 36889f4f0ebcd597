// A long line wraps beneath its own start, since indentation is what a rule file is read by.

import {
  Decoration,
  type DecorationSet,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

const DEEPEST = 16;

const margins = new MatchDecorator({
  regexp: /^ *\S/g,
  decorate(add, from, to) {
    const width = Math.min(to - from - 1, DEEPEST) + 2;
    add(
      from,
      from,
      Decoration.line({ attributes: { style: `padding-left: ${width + 0.5}ch; text-indent: -${width}ch` } }),
    );
  },
});

class Hanging {
  lines: DecorationSet;
  constructor(view: EditorView) {
    this.lines = margins.createDeco(view);
  }
  update({ view, docChanged, viewportChanged }: ViewUpdate) {
    if (docChanged || viewportChanged) this.lines = margins.createDeco(view);
  }
}

export const wrapping = [EditorView.lineWrapping, ViewPlugin.fromClass(Hanging, { decorations: (each) => each.lines })];
