// Starts the core's WebAssembly in its worker. A rejected promise would not reach the page, but an error does.

import start from "./irlens-worker.js";

start().catch(reportError);
