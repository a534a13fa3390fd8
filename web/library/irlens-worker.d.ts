// What wasm-bindgen makes of `web/worker/src/library.rs`.

import type * as json from "./json.js";

export default function start(options: { module_or_path: Promise<Response | BufferSource> }): Promise<unknown>;

export class Loaded {
  static linkText(url: string): string;
  constructor(text: Uint8Array, name: string, strict: boolean, version?: number);
  summary(): json.Summary;
  print(): string;
  pads(): json.Report<json.Pads>;
  sink(edits: boolean): json.Report<json.Sinking>;
  cycles(): json.Report<json.Cycles>;
  uniformity(options: { target?: json.Target; marked: string[] }): json.Report<json.Uniformity>;
  ranges(): json.Report<json.Ranges>;
  share(title: string, focus: object, order: object): string;
  free(): void;
}
