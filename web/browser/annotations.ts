// What the core's answers add to the editor: the selected place, and a lens's marks in the gutter.

import { RangeSet, StateEffect, StateField, type Extension, type RangeValue, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";

export interface Span {
  start: number;
  end: number;
}

export interface GutterMark {
  offset: number;
  tone: string;
  symbol: string;
  tooltip?: string;
}

class Marker extends GutterMarker {
  constructor(private readonly mark: GutterMark) {
    super();
  }

  override toDOM(): Node {
    const element = document.createElement("span");
    element.className = `ink ${this.mark.tone}`;
    element.textContent = this.mark.symbol;
    element.title = this.mark.tooltip ?? "";
    return element;
  }
}

/** Ranges that follow the text as it is edited, until `replace` brings new ones. */
class Annotations<T extends RangeValue> {
  readonly replace = StateEffect.define<RangeSet<T>>();
  readonly field = StateField.define<RangeSet<T>>({
    create: () => RangeSet.of<T>([]),
    update: (ranges, { effects, changes }) =>
      effects.reduce((kept, effect) => (effect.is(this.replace) ? effect.value : kept), ranges.map(changes)),
  });
}

const selected = new Annotations<Decoration>();
const marks = new Annotations<GutterMarker>();

export const annotations: Extension = [
  selected.field,
  EditorView.decorations.from(selected.field),
  marks.field,
  gutter({ class: "cm-marks", markers: (view) => view.state.field(marks.field) }),
];

/** Highlights `span`, or with `gap` draws a line above it. */
export function showSelected(doc: Text, span: Span | undefined, gap: boolean): StateEffect<unknown> {
  if (!span || span.start === span.end) return selected.replace.of(Decoration.none);
  const range = gap
    ? Decoration.line({ class: "cm-selected-gap" }).range(doc.lineAt(span.start).from)
    : Decoration.mark({ class: "cm-selected-place" }).range(span.start, span.end);
  return selected.replace.of(Decoration.set(range));
}

/** A line shows the last of its marks. */
export function showMarks(doc: Text, list: GutterMark[]): StateEffect<unknown> {
  const byLine = new Map(list.map((mark) => [doc.lineAt(mark.offset).from, mark]));
  const ranges = [...byLine].map(([from, mark]) => new Marker(mark).range(from));
  return marks.replace.of(RangeSet.of(ranges, true));
}
