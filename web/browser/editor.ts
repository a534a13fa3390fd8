// CodeMirror, which owns the user's text. Its documents are immutable and share their unchanged parts,
// so the page keeps one for every step.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, Text, Transaction, type ChangeSpec } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { annotations, showMarks, showSelected, type GutterMark, type Span } from "./annotations";
import { llvm } from "./language";

interface Diagnostic {
  severity: "error" | "warning";
  rule: string;
  message: string;
  location?: { utf16: Span };
}

export class Editor {
  private readonly view: EditorView;
  /** Set while the page edits the text, which it need not be told about. */
  private quiet = false;

  constructor(
    parent: Element,
    private readonly onEdit: () => void,
    private readonly onCursor: (cursor: { offset: number; line: Span }) => void,
  ) {
    const extensions = [
      // Carriage returns stay in the text, as they are in the user's file.
      EditorState.lineSeparator.of("\n"),
      highlightSpecialChars({ specialChars: /(?![\t\r])[\p{Cc}\p{Cf}]/gu }),
      lineNumbers(),
      annotations,
      history(),
      search({ top: true }),
      llvm,
      placeholder("Paste LLVM IR here, or drop a .ll file."),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "LLVM IR" }),
      EditorView.updateListener.of((update) => {
        this.report(update);
      }),
    ];
    this.view = new EditorView({ parent, extensions });
  }

  snapshot(): Text {
    return this.view.state.doc;
  }

  /** Replaces all of the text. */
  open(text: string): void {
    const first = this.snapshot().length === 0;
    this.change({ from: 0, to: this.snapshot().length, insert: text }, !first);
    this.view.dispatch({ selection: { anchor: 0 }, scrollIntoView: true });
  }

  /** Returns to a snapshot, changing only the part that differs so that the view stays where it is. */
  restore(snapshot: Text): void {
    const [now, then] = [this.snapshot().toString(), snapshot.toString()];
    const limit = Math.min(now.length, then.length);
    let from = 0;
    while (from < limit && now[from] === then[from]) from++;
    let tail = 0;
    while (from + tail < limit && now[now.length - 1 - tail] === then[then.length - 1 - tail]) tail++;
    this.change({ from, to: now.length - tail, insert: snapshot.slice(from, then.length - tail) });
  }

  patch(edits: { span: Span; text: string }[]): void {
    this.change(edits.map(({ span, text }) => ({ from: span.start, to: span.end, insert: text })));
  }

  setDiagnostics(diagnostics: Diagnostic[]): void {
    const placed = diagnostics.flatMap(({ severity, rule, message, location }) =>
      location ? [{ from: location.utf16.start, to: location.utf16.end, severity, message, source: rule }] : [],
    );
    this.view.dispatch(setDiagnostics(this.view.state, placed));
  }

  setMarks(marks: GutterMark[]): void {
    this.view.dispatch({ effects: showMarks(this.snapshot(), marks) });
  }

  setSelected(span: Span | undefined, gap: boolean): void {
    this.view.dispatch({ effects: showSelected(this.snapshot(), span, gap) });
  }

  /** Scrolls `offset` to the middle, unless it is in sight. */
  reveal(offset: number): void {
    const { top, bottom } = this.view.lineBlockAt(offset);
    const { scrollTop, clientHeight } = this.view.scrollDOM;
    if (top >= scrollTop && bottom + this.view.defaultLineHeight <= scrollTop + clientHeight) return;
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.snapshot().lineAt(offset).from, { y: "center" }) });
  }

  /** Puts the cursor at `offset`, ready for typing. */
  goTo(offset: number): void {
    const anchor = Math.min(offset, this.snapshot().length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  private change(changes: ChangeSpec, undoable = true): void {
    this.quiet = true;
    this.view.dispatch({ changes, annotations: [isolateHistory.of("full"), Transaction.addToHistory.of(undoable)] });
    this.quiet = false;
  }

  private report({ docChanged, state, transactions }: ViewUpdate): void {
    if (this.quiet) return;
    if (docChanged) this.onEdit();
    if (docChanged || transactions.some((transaction) => transaction.isUserEvent("select"))) {
      const offset = state.selection.main.head;
      const line = state.doc.lineAt(offset);
      this.onCursor({ offset, line: { start: line.from, end: line.to } });
    }
  }
}
