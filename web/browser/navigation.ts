// Moving about by names: uses are highlighted, a definition is a key or a click away, and a hover tells more.

import { Prec, type Extension, type Range, type Text } from "@codemirror/state";
import { activateHover, Decoration, EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { linesInSight, tokens, type Token } from "./language";
import { definition, nameAt, referent, scope } from "./names";

export type Fact = [label: string, value: string];
/** Asks the core about `name` as it is written at `offset`. */
export type Describe = (name: string, offset: number) => Promise<Fact[]>;

const LONGEST_QUOTE = 400;
const use = Decoration.mark({ class: "cm-use" });

const uses = EditorView.decorations.of((view) => {
  const { doc, selection } = view.state;
  const name = selection.main.empty && view.hasFocus ? nameAt(doc, selection.main.head) : undefined;
  if (!name) return Decoration.none;
  const { first, last } = scope(doc, name);
  const ranges: Range<Decoration>[] = [];
  for (const line of linesInSight(view)) {
    if (line.number < first || line.number > last) continue;
    const same = tokens(line).filter((token) => referent(token) === referent(name));
    ranges.push(...same.map(({ from, to }) => use.range(from, to)));
  }
  return Decoration.set(ranges);
});

function jump(view: EditorView, offset: number, target: (doc: Text, name: Token) => Token | undefined): boolean {
  const name = nameAt(view.state.doc, offset);
  const anchor = name && target(view.state.doc, name)?.from;
  if (anchor === undefined) return false;
  view.dispatch({ selection: { anchor }, userEvent: "select", effects: EditorView.scrollIntoView(anchor, { yMargin: 80 }) });
  view.focus();
  return true;
}

/** The next mention of `name`, going round at the end of its scope. */
function nextUse(doc: Text, name: Token): Token | undefined {
  const { first, last } = scope(doc, name);
  const [wanted = "", own, count] = [referent(name), doc.lineAt(name.from).number, last - first + 1];
  for (let step = 0; step <= count; step++) {
    const line = doc.line(first + ((own - first + step) % count));
    const mentions = line.text.includes(wanted.slice(1)) ? tokens(line) : [];
    const found = mentions.find((token) => referent(token) === wanted && (step > 0 || token.from > name.from));
    if (found) return found;
  }
  return undefined;
}

function card(facts: Fact[], quote?: string): HTMLElement {
  const element = (tag: string, text = ""): HTMLElement => Object.assign(document.createElement(tag), { textContent: text });
  const dom = Object.assign(element("div"), { className: "cm-card", role: "status" });
  if (quote) dom.append(element("code", quote.length > LONGEST_QUOTE ? `${quote.slice(0, LONGEST_QUOTE)}…` : quote));
  const list = dom.appendChild(element("dl"));
  for (const [label, value] of facts) list.append(element("dt", label), element("dd", value));
  return dom;
}

async function explain(describe: Describe, { state: { doc } }: EditorView, offset: number): Promise<Tooltip | null> {
  const name = nameAt(doc, offset);
  if (!name) return null;
  const defined = definition(doc, name);
  const line = defined && doc.lineAt(defined.from);
  const isElsewhere = line && line.number !== doc.lineAt(offset).number && defined.kind !== "label";
  const quote = isElsewhere ? line.text.trim() : undefined;
  const facts = await describe(referent(name) ?? "", offset);
  if (!quote && facts.length === 0) return null;
  return { pos: name.from, end: name.to, above: true, create: () => ({ dom: card(facts, quote) }) };
}

export function navigation(describe: Describe): Extension {
  const head = (view: EditorView): number => view.state.selection.main.head;
  const hover = hoverTooltip((view, offset) => explain(describe, view, offset), { hideOnChange: true });
  const showHover = (view: EditorView): boolean => {
    activateHover(view, head(view), 1, { tooltip: hover, until: ({ selection }) => selection !== undefined });
    return true;
  };
  return [
    Prec.high(uses),
    hover,
    keymap.of([
      { key: "F12", run: (view) => jump(view, head(view), definition), shift: (view) => jump(view, head(view), nextUse) },
      { key: "Mod-i", run: showHover },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        return offset !== null && jump(view, offset, definition);
      },
    }),
  ];
}
