// The user's text. CodeMirror's documents are immutable and share their unchanged parts, so the page keeps
// one for every step. The pane that shows the text is large, and is downloaded after the first graph.

import { ChangeSet, Text, type ChangeSpec } from "@codemirror/state";
import type { GutterMark, Span } from "./annotations";
import type { Fact } from "./navigation";
import type { Diagnostic, Listeners, Pane } from "./pane";
import { difference } from "./texts";

export class Editor {
  private doc = Text.empty;
  /** What has changed since the worker was last told. */
  private untold = ChangeSet.empty(0);
  private pane?: Pane;
  /** What the pane is to do once it is there. */
  private readonly orders: ((pane: Pane) => void)[] = [];

  constructor(
    private readonly parent: Element,
    private readonly onEdit: (replacesAll: boolean) => void,
    private readonly onCursor: Listeners["onCursor"],
    private readonly onHover: Listeners["onHover"],
  ) {}

  /** Downloads and shows the pane, and tells `listener` whether it could. */
  show(listener: (isShown: boolean) => void): void {
    const onEdit: Listeners["onEdit"] = (changes, doc, replacesAll) => {
      this.record(changes, doc);
      this.onEdit(replacesAll);
    };
    import("./pane")
      .then(({ Pane }) => {
        this.pane = new Pane(this.parent, { onEdit, onCursor: this.onCursor, onHover: this.onHover });
        for (const order of this.orders.splice(0)) order(this.pane);
      })
      .then(listener.bind(null, true), listener.bind(null, false));
  }

  snapshot(): Text {
    return this.doc;
  }

  /** One edit for all that changed since the last call. It is of whole lines, so it cuts no character. */
  takeEdit(): { span: Span; text: string } {
    const { doc } = this;
    let [from, to] = [doc.length, 0];
    this.untold.iterChangedRanges((_fromBefore, _toBefore, fromAfter, toAfter) => {
      [from, to] = [Math.min(from, fromAfter), toAfter];
    });
    [from, to] = [doc.lineAt(from).from, doc.lineAt(Math.max(from, to)).to];
    const span = { start: from, end: this.untold.length - (doc.length - to) };
    this.untold = ChangeSet.empty(doc.length);
    return { span, text: doc.sliceString(from, to) };
  }

  /** Makes the next edit one of the empty text, which is what a new worker has. */
  retell(): void {
    this.untold = ChangeSet.of({ from: 0, insert: this.doc }, 0);
  }

  /** Replaces all of the text. */
  open(text: string): void {
    this.change({ from: 0, to: this.doc.length, insert: text }, this.doc.length > 0);
    this.order("rewind");
  }

  /** Returns to a snapshot, changing only the part that differs so that the view stays where it is. */
  restore(snapshot: Text): void {
    this.change(difference(this.doc, snapshot));
  }

  patch(edits: { span: Span; text: string }[]): void {
    this.change(edits.map(({ span, text }) => ({ from: span.start, to: span.end, insert: text })));
  }

  setFacts(facts: Fact[]): void {
    this.order("setFacts", facts);
  }

  setDiagnostics(diagnostics: Diagnostic[]): void {
    this.order("setDiagnostics", diagnostics);
  }

  setMarks(marks: GutterMark[]): void {
    this.order("setMarks", marks);
  }

  setSelected(span: Span | undefined, gap: boolean): void {
    this.order("setSelected", span, gap);
  }

  reveal(offset: number): void {
    this.order("reveal", offset);
  }

  goTo(offset: number): void {
    this.order("goTo", offset);
  }

  private change(spec: ChangeSpec, undoable = true): void {
    const changes = ChangeSet.of(spec, this.doc.length, "\n");
    this.record(changes, changes.apply(this.doc));
    this.order("change", changes, undoable);
  }

  private record(changes: ChangeSet, doc: Text): void {
    [this.doc, this.untold] = [doc, this.untold.compose(changes)];
  }

  /** Calls a method of the pane, now or once it is there. */
  private order<Name extends keyof Pane>(name: Name, ...values: Parameters<Pane[Name]>): void {
    const order = (pane: Pane): void => void Reflect.apply(pane[name], pane, values);
    if (this.pane) order(this.pane);
    else this.orders.push(order);
  }
}
