// Starts the page's WebAssembly. Trunk would do this in an inline script, which the page's policy forbids.

import start from "./irlens-web.js";

start().catch((error: unknown) => {
  document.body.textContent = `irlens could not start: ${String(error)}`;
});
