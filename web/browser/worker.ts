// Starts the core's WebAssembly in its worker. A rejected promise would not reach the page, but an error does.

import start, { serve } from "./irlens-worker.js";

start().then(serve).catch(reportError);
