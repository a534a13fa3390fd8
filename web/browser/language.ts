// Highlights LLVM IR by the shape of its tokens, so no list of keywords can fall out of date.

import { StreamLanguage, syntaxHighlighting, type StringStream } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tagHighlighter, tags } from "@lezer/highlight";

const TOKENS: readonly (readonly [RegExp, string])[] = [
  [/^;.*/, "comment"],
  [/^%([-\w$.]+|"[^"]*")/, "variableName"],
  [/^[@$]([-\w$.]+|"[^"]*")/, "className"],
  [/^[!#^][-\w$.]*/, "meta"],
  [/^c?"[^"]*"?/, "string"],
  [/^(i\d+|ptr|void|half|bfloat|float|double|fp128|x86_fp80|ppc_fp128|label|token|metadata)\b/, "typeName"],
  [/^([us]?0x\w+|[-+]?\d[\d.]*(e[-+]?\d+)?|(true|false|null|none|undef|poison|zeroinitializer)\b)/, "number"],
];

interface LineState {
  /** The next word starts an instruction or a definition. */
  expectsOpcode: boolean;
}

function token(stream: StringStream, state: LineState): string | null {
  if (stream.sol()) {
    state.expectsOpcode = true;
    if (stream.match(/^\s*([-\w$.]+|"[^"]*"):/)) return "labelName";
  }
  if (stream.eatSpace()) return null;
  const known = TOKENS.find(([pattern]) => stream.match(pattern));
  if (known) return known[1];
  if (stream.match(/^(tail|musttail|notail)\b/)) return "keyword";
  if (!stream.match(/^[\w.]+/)) {
    stream.next();
    return null;
  }
  const style = state.expectsOpcode ? "keyword" : null;
  state.expectsOpcode = false;
  return style;
}

export const llvm: Extension = [
  StreamLanguage.define<LineState>({
    name: "llvm",
    startState: () => ({ expectsOpcode: true }),
    token,
    languageData: { commentTokens: { line: ";" } },
  }),
  syntaxHighlighting(
    tagHighlighter([
      { tag: [tags.comment, tags.meta], class: "ir-comment" },
      { tag: tags.keyword, class: "ir-keyword" },
      { tag: tags.variableName, class: "ir-local" },
      { tag: tags.className, class: "ir-global" },
      { tag: tags.labelName, class: "ir-label" },
      { tag: tags.typeName, class: "ir-type" },
      { tag: [tags.number, tags.string], class: "ir-constant" },
    ]),
  ),
];
