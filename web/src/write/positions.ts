// Cupola counts characters from 1, and CodeMirror counts UTF-16 units from 0.

import type { Text } from "@codemirror/state";

export function offsetOf(text: Text, line: number, column = 1): number {
  const found = text.line(Math.min(Math.max(line, 1), text.lines));
  return found.from + [...found.text].slice(0, column - 1).join("").length;
}

export function positionOf(text: Text, offset: number): { line: number; column: number } {
  const line = text.lineAt(offset);
  return { line: line.number, column: [...line.text.slice(0, offset - line.from)].length + 1 };
}
