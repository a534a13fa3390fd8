// The data that irlens returns, which is what its command line prints for `--json`.
// Names are spelt as LLVM prints operands (`@f`, `%x`), and ranges as its `ConstantRange` does (`[0,10)`).

export type Lens = "pads" | "split" | "sink" | "cycles" | "ranges";
export type Target = "amdgcn" | "nvptx";

/** Something in a function. Blocks, instructions and successors count from 0, in the order of the text. */
export type Place =
  | { argument: { index: number } }
  | { block: { block: number } }
  | { instruction: { block: number; index: number } }
  | { gap: { block: number; index: number } }
  | { edge: { block: number; successor: number } }
  | { cycle: { block: number } };

export interface Span {
  start: number;
  end: number;
}

/** `line` and `column` count from 1, the column in bytes. `utf16` indexes a JavaScript string. */
export interface Location {
  line: number;
  column: number;
  bytes: Span;
  utf16: Span;
}

export interface Diagnostic {
  severity: "error" | "warning";
  /** The verifier's rule, or `syntax`. */
  rule: string;
  message: string;
  location: Location | null;
  related: { message: string; location: Location }[];
  hint: string | null;
}

/** One kind of change that made a pasted text LLVM IR. */
export interface Repair {
  rule: string;
  message: string;
  guessed: boolean;
  lines: { first: number; last: number; utf16: Span }[];
}

export interface Summary {
  /** The functions that have a body. */
  functions: { name: string; blocks: number; span: Span; valid: boolean }[];
  diagnostics: Diagnostic[];
  repairs: Repair[];
  /** The dumps of a pass log, or the sides of a diff. */
  versions: { summary: string; list: { title: string; line: number; changed: boolean }[]; loaded: number } | null;
}

export interface Report<T> {
  /** `guesses` are the repairs that the answer rests on, if there are any. */
  functions: ({ name: string; guesses?: { rule: string; message: string }[] } & T)[];
}

export interface Reason {
  /** A stable name. */
  rule: string;
  reason: string;
}

export interface Pads {
  personality: string | null;
  pads: {
    block: string;
    kind: "landingpad" | "catchswitch" | "catchpad" | "cleanuppad";
    value: string;
    edges: { from: string; terminator: string }[];
    clauses: string[];
    parent: string | null;
    blocks: string[];
    insertion_point: number | null;
    forbids: (Reason & { places: Place[] })[];
  }[];
}

export interface Sinking {
  /** Each attempt that sinks, and each join's last attempt. */
  joins: {
    block: string;
    predecessors: string[];
    sunk: number;
    /** From the branches upwards. */
    rows: Row[];
    end?: Reason;
    order?: string;
    earlier?: Reason[];
  }[];
}

/** One instruction from each predecessor. */
export type Row = {
  instructions: string[];
  culprit?: string;
  phis?: { operand: number; values: string[] }[];
  /** What LLVM 22 does instead, or would in another order. */
  llvm22?: string;
  edit?: { description: string; keeps_meaning: boolean; sunk: number };
} & ({ verdict: "sunk" } | ({ verdict: "illegal" | "unprofitable" } & Reason));

export interface Cycles {
  cycles: {
    depth: number;
    header: string;
    reducible: boolean;
    preheader: string | null;
    entries: string[];
    blocks: string[];
    exits: string[];
    exiting: string[];
  }[];
}

export interface Divergence {
  divergent: boolean;
  /** Names the one value or branch before it, so that a chain can be followed. */
  cause: (Reason & { value?: string; branch?: string; cycle?: string }) | null;
  /** Present where LLVM 22 wrongly calls it uniform. */
  llvm22?: string;
}

export interface Uniformity {
  target: Target | null;
  note?: string;
  values: ({ value: string } & Divergence)[];
  branches: ({ block: string } & Divergence)[];
}

export type Answer = "true" | "false" | "unknown";

export interface Ranges {
  ranges: { value: string; block: string; range: string }[];
  edges: { value: string; from: string; to: string; range: string }[];
  /** `result` is LazyValueInfo's answer, and `proved` the strongest that irlens has. */
  compares: { value: string; result: Answer; proved: Answer; needs?: string[] }[];
}
