// Bundlers recognise this form of address, and copy the file.

export function wasm(): Promise<Response> {
  return fetch(new URL("irlens-worker_bg.wasm", import.meta.url));
}
