// Finds where a name is defined and used. It goes by the text alone, so it works while that has errors.

import type { Line, Text } from "@codemirror/state";
import { tokens, type Token } from "./language";

/** A run of lines, by their numbers. */
interface Lines {
  first: number;
  last: number;
}

/** What `token` refers to, spelled as a use spells it; nothing if it is no name. */
export function referent({ kind, text }: Token): string | undefined {
  if (kind === "label") return `%${text.slice(0, -1)}`;
  return kind === "local" || kind === "global" || /^[!#]\d/.test(text) ? text : undefined;
}

export function nameAt(doc: Text, offset: number): Token | undefined {
  return tokens(doc.lineAt(offset)).find((token) => token.from <= offset && offset <= token.to && referent(token));
}

/** Where `name` means what it means at its own place: its function if it is local, else everywhere. */
export function scope(doc: Text, name: Token): Lines {
  const whole = { first: 1, last: doc.lines };
  if (!referent(name)?.startsWith("%")) return whole;
  const own = doc.lineAt(name.from).number;
  const starts = (number: number): boolean => /^\s*define\b/.test(doc.line(number).text);
  const ends = (number: number): boolean => /^\s*}\s*(;.*)?$/.test(doc.line(number).text.trimEnd());
  let [first, last] = [own, own];
  while (!starts(first)) if (--first < 1 || ends(first)) return whole;
  while (last < doc.lines && !ends(last) && !starts(last + 1)) last++;
  return { first, last };
}

/** A `%name` that its function does not define is a type. */
export function definition(doc: Text, name: Token): Token | undefined {
  const wanted = referent(name) ?? "";
  const search = ({ first, last }: Lines, defines: (line: Line, wanted: string) => Token | undefined) => {
    let number = first;
    for (const text of doc.iterLines(first, last + 1)) {
      const found = text.includes(wanted.startsWith("%") ? wanted.slice(1) : wanted) && defines(doc.line(number), wanted);
      if (found) return found;
      number++;
    }
    return undefined;
  };
  const whole = { first: 1, last: doc.lines };
  return wanted.startsWith("%")
    ? (search(scope(doc, name), definesValue) ?? search(whole, definesType))
    : search(whole, definesValue);
}

function definesValue(line: Line, wanted: string): Token | undefined {
  const all = tokens(line);
  const after = (token: Token): string => line.text.slice(token.to - line.from).trimStart();
  const isWanted = (token?: Token): boolean => token !== undefined && referent(token) === wanted;
  const [first, second] = all;
  if (first && isWanted(first)) return first.kind === "label" || after(first).startsWith("=") ? first : undefined;
  if (first?.text === "attributes") return isWanted(second) ? second : undefined;
  if (first?.text !== "define" && first?.text !== "declare") return undefined;
  if (!wanted.startsWith("%")) return [all.find(({ kind }) => kind === "global")].find(isWanted);
  // A parameter's name ends the parameter, and is not alone in brackets as the type in `sret(%T)` is.
  const isParameter = (token: Token): boolean => /^[,)]/.test(after(token)) && line.text[token.from - line.from - 1] === " ";
  return all.filter(isWanted).find(isParameter);
}

function definesType(line: Line, wanted: string): Token | undefined {
  const [first, second] = tokens(line);
  return first?.text === wanted && second?.text === "type" ? first : undefined;
}
