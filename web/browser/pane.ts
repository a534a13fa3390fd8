// The CodeMirror view in which the user reads and edits the text.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, Transaction, type ChangeSet, type Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { annotations, showMarks, showSelected, type GutterMark, type Span } from "./annotations";
import { llvm } from "./language";
import { navigation, type Fact } from "./navigation";
import style from "../styles/editor.css";

export interface Diagnostic {
  severity: "error" | "warning";
  rule: string;
  message: string;
  location?: { utf16: Span };
}

/** Who hears of what the user does. */
export interface Listeners {
  onEdit: (changes: ChangeSet, doc: Text, replacesAll: boolean) => void;
  onCursor: (cursor: { offset: number; line: Span }) => void;
  onHover: (hover: { name: string; offset: number }) => void;
}

export class Pane {
  private readonly view: EditorView;
  /** Set while the page edits the text, which it need not be told about. */
  private quiet = false;
  private onFacts?: (facts: Fact[]) => void;

  constructor(
    parent: Element,
    private readonly listeners: Listeners,
  ) {
    const describe = (name: string, offset: number): Promise<Fact[]> =>
      new Promise((resolve) => {
        this.onFacts = resolve;
        listeners.onHover({ name, offset });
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

  /** Answers the last hover. */
  setFacts(facts: Fact[]): void {
    this.onFacts?.(facts);
  }

  change(changes: ChangeSet, undoable: boolean): void {
    this.quiet = true;
    this.view.dispatch({ changes, annotations: [isolateHistory.of("full"), Transaction.addToHistory.of(undoable)] });
    this.quiet = false;
  }

  /** Puts the cursor at the start of the text. */
  rewind(): void {
    this.view.dispatch({ selection: { anchor: 0 }, scrollIntoView: true });
  }

  setDiagnostics(diagnostics: Diagnostic[]): void {
    const placed = diagnostics.flatMap(({ severity, rule, message, location }) =>
      location ? [{ from: location.utf16.start, to: location.utf16.end, severity, message, source: rule }] : [],
    );
    this.view.dispatch(setDiagnostics(this.view.state, placed));
  }

  setMarks(marks: GutterMark[]): void {
    this.view.dispatch({ effects: showMarks(this.view.state.doc, marks) });
  }

  setSelected(span: Span | undefined, gap: boolean): void {
    this.view.dispatch({ effects: showSelected(this.view.state.doc, span, gap) });
  }

  /** Scrolls `offset` into the upper part, unless it is in sight. */
  reveal(offset: number): void {
    const { top, bottom } = this.view.lineBlockAt(offset);
    const { scrollTop, clientHeight } = this.view.scrollDOM;
    if (top >= scrollTop && bottom + 4 * this.view.defaultLineHeight <= scrollTop + clientHeight) return;
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.view.state.doc.lineAt(offset).from, { y: "start", yMargin: clientHeight / 4 }) });
  }

  /** Puts the cursor at `offset`, ready for typing. */
  goTo(offset: number): void {
    const anchor = Math.min(offset, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  private report({ changes, docChanged, state, transactions }: ViewUpdate): void {
    if (this.quiet) return;
    let kept = 0;
    changes.iterGaps((_before, _after, length) => (kept += length));
    const replacesAll = docChanged && kept === 0;
    if (docChanged) this.listeners.onEdit(changes, state.doc, replacesAll);
    // The cursor at the end of a pasted module points at nothing in particular.
    if (replacesAll) return;
    if (docChanged || transactions.some((transaction) => transaction.isUserEvent("select"))) {
      const offset = state.selection.main.head;
      const line = state.doc.lineAt(offset);
      this.listeners.onCursor({ offset, line: { start: line.from, end: line.to } });
    }
  }
}
