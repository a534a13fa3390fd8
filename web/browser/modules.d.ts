// What the bundler and wasm-bindgen supply.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.js" {
  export default function start(): Promise<WebAssembly.Exports>;
  /** Only the worker's has this. */
  export class Core {
    answer(request: Uint8Array): Uint8Array;
  }
}
