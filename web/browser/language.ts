// Highlights LLVM IR by the shape of its tokens, so no list of keywords can fall out of date. A line
// needs nothing from the lines before it, so only those in sight are read, however long the text is.

import { EditorState, Prec, RangeSetBuilder, type Extension, type Line } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";

/** A string constant can make a line of megabytes. */
const LONGEST_LINE = 5000;

const NAME = String.raw`(?:[-\w$.]+|"[^"]*")`;
const SHAPES = {
  label: String.raw`(?<=^\s*)${NAME}:(?=\s*(?:;|$))`,
  comment: ";.*",
  local: `%${NAME}`,
  global: `[@$]${NAME}`,
  metadata: String.raw`[!#^][-\w$.]*`,
  string: 'c?"[^"]*"?',
  type: String.raw`(?:i\d+|ptr|void|half|bfloat|float|double|fp128|x86_fp80|ppc_fp128|label|token|metadata)\b`,
  constant: String.raw`[us]?0x\w+|[-+]?\d[\d.]*(?:e[-+]?\d+)?|(?:true|false|null|none|undef|poison|zeroinitializer)\b`,
  word: String.raw`[\w.]+`,
};
type Kind = keyof typeof SHAPES;
const KINDS = Object.keys(SHAPES) as Kind[];
const TOKEN = new RegExp(KINDS.map((kind) => `(${SHAPES[kind]})`).join("|"), "g");

export interface Token {
  kind: Kind;
  text: string;
  from: number;
  to: number;
}

export function tokens(line: Line): Token[] {
  return Array.from(line.text.slice(0, LONGEST_LINE).trimEnd().matchAll(TOKEN), (match) => ({
    kind: KINDS[match.indexOf(match[0], 1) - 1] ?? "word",
    text: match[0],
    from: line.from + match.index,
    to: line.from + match.index + match[0].length,
  }));
}

export function* linesInSight({ viewport, state: { doc } }: EditorView): Generator<Line> {
  const last = doc.lineAt(viewport.to).number;
  for (let number = doc.lineAt(viewport.from).number; number <= last; number++) yield doc.line(number);
}

const marks = new Map(KINDS.map((kind) => [kind, Decoration.mark({ class: `ir-${kind}` })]));

/** Of a line's words, only the opcode stands out. */
function* coloured(line: Line): Generator<Token> {
  let expectsOpcode = true;
  for (const token of tokens(line)) {
    if (token.kind !== "word" || expectsOpcode) yield token;
    if (token.kind === "word" && !token.text.endsWith("tail")) expectsOpcode = false;
  }
}

export const llvm: Extension = [
  EditorState.languageData.of(() => [{ commentTokens: { line: ";" }, wordChars: "%@.$" }]),
  // The highest precedence nests these within other marks, so that they cut none into pieces.
  Prec.highest(EditorView.decorations.of(highlight)),
];

function highlight(view: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (const line of linesInSight(view)) {
    for (const { kind, from, to } of coloured(line)) {
      const mark = marks.get(kind);
      if (mark) builder.add(from, to, mark);
    }
  }
  return builder.finish();
}
