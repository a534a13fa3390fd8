// CodeMirror, which owns the user's text. Its documents are immutable and share their unchanged parts,
// so the page keeps one for every step.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { ChangeSet, EditorState, Text, Transaction, type ChangeSpec } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { annotations, showMarks, showSelected, type GutterMark, type Span } from "./annotations";
import { llvm } from "./language";
import { navigation, type Fact } from "./navigation";
import style from "../styles/editor.css";
import { difference } from "./texts";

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
  /** What has changed since the worker was last told. */
  private untold = ChangeSet.empty(0);
  private onFacts?: (facts: Fact[]) => void;

  constructor(
    parent: Element,
    private readonly onEdit: (replacesAll: boolean) => void,
    private readonly onCursor: (cursor: { offset: number; line: Span }) => void,
    onHover: (hover: { name: string; offset: number }) => void,
  ) {
    const describe = (name: string, offset: number): Promise<Fact[]> =>
      new Promise((resolve) => {
        this.onFacts = resolve;
        onHover({ name, offset });
      });
    const extensions = [
      // Carriage returns stay in the text, as they are in the user's file.
      EditorState.lineSeparator.of("\n"),
      highlightSpecialChars({ specialChars: /(?![\t\r])[\p{Cc}\p{Cf}]/gu }),
      lineNumbers(),
      annotations,
      history(),
      search({ top: true }),
      llvm,
      navigation(describe),
      placeholder("Paste LLVM IR here,\nor drop a .ll file."),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "LLVM IR", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        this.report(update);
      }),
    ];
    // In a document CodeMirror would add a `style` element, which the page's policy forbids.
    const root = parent.attachShadow({ mode: "open", delegatesFocus: true });
    this.view = new EditorView({ parent: root, extensions });
    // The shadow root hands its focus to the first element that takes it, which is this one.
    this.view.scrollDOM.onfocus = () => {
      this.view.focus();
    };
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(style);
    root.adoptedStyleSheets.push(sheet);
  }

  snapshot(): Text {
    return this.view.state.doc;
  }

  /** One edit for all that changed since the last call. It is of whole lines, so it cuts no character. */
  takeEdit(): { span: Span; text: string } {
    const doc = this.snapshot();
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
    this.untold = ChangeSet.of({ from: 0, insert: this.snapshot() }, 0);
  }

  /** Answers the last hover. */
  setFacts(facts: Fact[]): void {
    this.onFacts?.(facts);
  }

  /** Replaces all of the text. */
  open(text: string): void {
    const first = this.snapshot().length === 0;
    this.change({ from: 0, to: this.snapshot().length, insert: text }, !first);
    this.view.dispatch({ selection: { anchor: 0 }, scrollIntoView: true });
  }

  /** Returns to a snapshot, changing only the part that differs so that the view stays where it is. */
  restore(snapshot: Text): void {
    this.change(difference(this.snapshot(), snapshot));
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

  /** Scrolls `offset` into the upper part, unless it is in sight. */
  reveal(offset: number): void {
    const { top, bottom } = this.view.lineBlockAt(offset);
    const { scrollTop, clientHeight } = this.view.scrollDOM;
    if (top >= scrollTop && bottom + 4 * this.view.defaultLineHeight <= scrollTop + clientHeight) return;
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.snapshot().lineAt(offset).from, { y: "start", yMargin: clientHeight / 4 }) });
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

  private report({ changes, docChanged, state, transactions }: ViewUpdate): void {
    this.untold = this.untold.compose(changes);
    if (this.quiet) return;
    let kept = 0;
    changes.iterGaps((_before, _after, length) => (kept += length));
    const replacesAll = docChanged && kept === 0;
    if (docChanged) this.onEdit(replacesAll);
    // The cursor at the end of a pasted module points at nothing in particular.
    if (replacesAll) return;
    if (docChanged || transactions.some((transaction) => transaction.isUserEvent("select"))) {
      const offset = state.selection.main.head;
      const line = state.doc.lineAt(offset);
      this.onCursor({ offset, line: { start: line.from, end: line.to } });
    }
  }
}
