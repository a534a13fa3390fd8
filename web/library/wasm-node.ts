// Node's `fetch` cannot read a file.

import { readFile } from "node:fs/promises";

export function wasm(): Promise<BufferSource> {
  return readFile(new URL("irlens-worker_bg.wasm", import.meta.url));
}
