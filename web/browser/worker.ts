// Runs the core's WebAssembly in its worker.

import start, { Core } from "./irlens-worker.js";

/** The core is in the middle of a call when it finds that it needs the rest, so this has to block. */
function linkSecondHalf(first: WebAssembly.Exports): void {
  const request = new XMLHttpRequest();
  request.open("GET", "irlens-worker-rest.wasm", false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    new WebAssembly.Instance(new WebAssembly.Module(request.response as ArrayBuffer), { first });
  } catch (cause) {
    throw new Error("download failed", { cause });
  }
}

function serve(first: WebAssembly.Exports): void {
  Object.assign(self, { linkSecondHalf: linkSecondHalf.bind(null, first) });
  const core = new Core();
  self.onmessage = ({ data }: MessageEvent<Uint8Array>) => {
    const reply = core.answer(data);
    self.postMessage(reply, { transfer: [reply.buffer] });
  };
  self.postMessage(null);
}

// A rejected promise would not reach the page, but an error does.
start().then(serve).catch(reportError);
