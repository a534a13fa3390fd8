// What the bundler and wasm-bindgen supply.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.js" {
  export default function start(): Promise<unknown>;
  /** Only the worker's has this. */
  export function serve(): void;
}
