// The page's end of the line to a worker.

type Listener = (event: MessageEvent<Uint8Array | null> | ErrorEvent) => void;

/** A worker that keeps its news until it has a listener. */
class Started {
  readonly worker = new Worker("./worker.js", { type: "module" });
  private readonly news: Parameters<Listener>[0][] = [];

  constructor() {
    this.listen((event) => this.news.push(event));
  }

  listen(listener: Listener | null): void {
    this.worker.onmessage = this.worker.onerror = listener;
    for (const event of this.news.splice(0)) listener?.(event);
  }
}

/** The first worker is downloaded alongside the page's own WebAssembly, which will ask for it. */
const spare = [new Started()];

export class Line {
  private readonly started = spare.pop() ?? new Started();

  constructor(onReady: () => void, onReply: (reply: Uint8Array) => void, onCrash: (inDownload: boolean) => void) {
    this.started.listen((event) => {
      // A script that cannot be fetched gives an event with no message.
      if (!("data" in event)) onCrash("message" in event && event.message.endsWith("download failed"));
      else if (event.data) onReply(event.data);
      else onReady();
    });
  }

  send(request: Uint8Array): void {
    this.started.worker.postMessage(request, [request.buffer]);
  }

  close(): void {
    this.started.listen(null);
    this.started.worker.terminate();
  }
}
