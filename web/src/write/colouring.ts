// Colours a rule file, and the scripts inside it. Whatever it gets wrong is only a colour.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const WORDS = `and because break can continue costs despite elif else every expect fail for if in let not or pass pool
  refused repeat return roll say secretly when while by from as of`;
const KEYWORD = new RegExp(`^(?:${WORDS.split(/\s+/).join("|")})$`);
const CLAUSE = /^(?:value|event|action|modify|instead|before|after|forbid|allow|always)$/;
const NAME = /^[\p{L}_][\p{L}\p{N}_]*/u;
const KEY = /^(?:"[^"]*"|'[^']*'|[^\s#{}[\],:"'(][^#{}[\]:(]*?)(?=:(?:\s|$))/;
const KEY_IN_BRACES = /^[^\s#{}[\],:"'()][^#{}[\],:()]*?(?=:\s)/;
const PROSE = /^(?:text|ruling|title|cite|label|game|ruleset|x-.*)$/;

interface State {
  key: string;
  /** How far the last key at the start of a line is indented. */
  margin: number;
  /** Within the lines below a `|` or a `>`. */
  isInBlock: boolean;
  braces: number;
}

function token(stream: StringStream, state: State): string | null {
  if (stream.sol() && stream.string.trim() && stream.indentation() <= state.margin) state.isInBlock = false;
  if (stream.eatSpace()) return null;
  const before = stream.string.slice(0, stream.pos);
  const isProse = PROSE.test(state.key);
  if (state.isInBlock && isProse) return prose(stream, /^[^{]+|^\{/);
  if (/(^|\s)$/.test(before) && stream.match(/^#.*/)) return "comment";
  if (state.isInBlock) return script(stream, !before.trim());

  const startsLine = /^[\s-]*$/.test(before) && !state.braces;
  if (startsLine && stream.match(/^-(?=\s)/)) return "punctuation";
  if (startsLine ? stream.match(KEY) : state.braces && /(^|[{,])\s*$/.test(before) && stream.match(KEY_IN_BRACES)) {
    state.key = stream.current();
    if (startsLine) state.margin = before.length;
    return "propertyName";
  }
  if (/:\s+$/.test(before) && stream.match(/^[|>][+\-\d]*(?=\s*(#|$))/)) {
    state.isInBlock = true;
    return "punctuation";
  }
  if (isProse && !stream.match(state.braces ? /^[:,}]/ : /^:/, false)) {
    return prose(stream, state.braces ? /^"[^"]*"|^[^,}]+/ : /^[^{#]+|^./);
  }
  if (stream.match(/^[{}]/)) {
    state.braces = Math.max(state.braces + (stream.current() === "{" ? 1 : -1), 0);
    return "punctuation";
  }
  return script(stream, /script:\s*$/.test(before));
}

function prose(stream: StringStream, words: RegExp): string {
  if (stream.match(/^\{\w+\}/)) return "number";
  if (!stream.match(words)) stream.next();
  return "content";
}

function script(stream: StringStream, startsClause: boolean): string | null {
  if (stream.match(/^(?:"(?:[^"\\]|\\.)*"|'[^']*')/)) return "string";
  if (stream.match(/^(?:\d*[dD](?:\d+|%|F)!?(?:k[hl]\d+)?(?!\w)|\d+(?:\.\d+)?)/)) return "number";
  if (stream.match(NAME)) {
    const word = stream.current();
    if (KEYWORD.test(word) || (startsClause && CLAUSE.test(word))) return "keyword";
    if (/^(?:true|false|none)$/.test(word)) return "number";
    return stream.peek() === "(" ? "macroName" : null;
  }
  stream.next();
  return "punctuation";
}

export const colouring = [
  StreamLanguage.define<State>({
    token,
    startState: () => ({ key: "", margin: 0, isInBlock: false, braces: 0 }),
    blankLine(state) {
      state.braces = 0;
    },
    languageData: { commentTokens: { line: "#" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, class: "code-key" },
      { tag: tags.keyword, class: "code-keyword" },
      { tag: tags.macroName, class: "code-call" },
      { tag: tags.number, class: "code-number" },
      { tag: [tags.string, tags.content], class: "code-words" },
      { tag: tags.comment, class: "code-comment" },
    ]),
  ),
];
