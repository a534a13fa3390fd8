// irlens for JavaScript: the playground's own WebAssembly, with types.

import { wasm } from "#wasm";
import start, { Loaded } from "./irlens-worker.js";
import type * as json from "./json.js";

export type * from "./json.js";

export interface LoadOptions {
  /** The module's name, which `opt` takes from its file. */
  name?: string;
  /** Read exactly what LLVM reads, and repair nothing. */
  strict?: boolean;
  /** Which dump of a pass log, or side of a diff, to read. */
  version?: number;
}

export interface ExportOptions {
  /** By default the first that is defined. */
  function?: string;
  lens?: json.Lens;
  selection?: json.Place;
  scope?: "all" | "function" | "reduced";
  /** The address of the playground that links lead to. */
  base?: string;
}

/** A text that has been read and verified. The analyses and `print` throw unless it is valid. */
export interface Module extends json.Summary {
  valid: boolean;
  /** The module as `opt -S` prints it. */
  print(): string;
  pads(): json.Report<json.Pads>;
  /** With `edits`, it also looks for the smallest edit that lets each refused row sink. */
  sink(options?: { edits?: boolean }): json.Report<json.Sinking>;
  cycles(): json.Report<json.Cycles>;
  /** `target` replaces the module's, and the values named in `divergent` are taken as such. */
  uniformity(options?: { target?: json.Target; divergent?: string[] }): json.Report<json.Uniformity>;
  ranges(): json.Report<json.Ranges>;
  export(format: "link" | "report" | "lit" | "opt" | "godbolt" | "svg" | "ll", options?: ExportOptions): string;
  /** Gives the memory back now, rather than at some garbage collection. */
  free(): void;
}

let started: Promise<unknown> | undefined;

function ready(): Promise<unknown> {
  return (started ??= start({ module_or_path: wasm() }));
}

/** Reads LLVM IR. Errors in it are no exception: they are in `diagnostics`. */
export async function load(text: string | Uint8Array, options: LoadOptions = {}): Promise<Module> {
  const { name = "input.ll", strict = false, version } = options;
  await ready();
  const loaded = new Loaded(typeof text === "string" ? new TextEncoder().encode(text) : text, name, strict, version);
  const summary = loaded.summary();
  return {
    ...summary,
    valid: summary.diagnostics.every(({ severity }) => severity !== "error"),
    print: () => loaded.print(),
    pads: () => loaded.pads(),
    sink: ({ edits = false } = {}) => loaded.sink(edits),
    cycles: () => loaded.cycles(),
    uniformity: ({ target, divergent = [] } = {}) => loaded.uniformity({ target, marked: divergent }),
    ranges: () => loaded.ranges(),
    export: (format, { lens = "split", selection, scope = "all", base = "http://127.0.0.1:8080/", ...rest } = {}) =>
      loaded.share(name, { function: rest.function, version, view: { lens, selection } }, { format, scope, base }),
    free: () => {
      loaded.free();
    },
  };
}

/** The current text of a playground link. It rejects a link that is cut off, damaged or too new. */
export async function readLink(url: string): Promise<string> {
  await ready();
  return Loaded.linkText(url);
}
