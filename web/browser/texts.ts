// The editor's documents, made and compared outside the editor.

import { Text } from "@codemirror/state";

/** Replaces the UTF-16 range `from` to `to`. */
export interface Difference {
  from: number;
  to: number;
  insert: string;
}

export function textOf(content: string): Text {
  return Text.of(content.split("\n"));
}

/** The one replacement that turns `before` into `after`, and leaves their common start and end alone. */
export function difference(before: Text, after: Text): Difference {
  const [old, now] = [before.toString(), after.toString()];
  const limit = Math.min(old.length, now.length);
  let from = 0;
  while (from < limit && old[from] === now[from]) from++;
  let tail = 0;
  while (from + tail < limit && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail++;
  return { from, to: old.length - tail, insert: now.slice(from, now.length - tail) };
}
