// How work comes in by the page's address, and goes out by the clipboard or as a file.

type Arrival = { link: string } | { failure: string };

/** `irlens open` serves its file's link under a secret name, since a large one would not fit an address. */
const SERVED = /^#open\.([0-9a-f]+)$/;

async function take(): Promise<Arrival | undefined> {
  const { hash } = location;
  if (!hash) return undefined;
  // From here on the work is in the store, and a reload must not go back to how it arrived.
  history.replaceState(null, "", location.pathname + location.search);
  const name = SERVED.exec(hash)?.[1];
  if (!name) return { link: hash };
  const response = await fetch(name);
  return response.ok ? { link: await response.text() } : { failure: "That file is no longer served. Run irlens open again." };
}

/** Calls `listener` soon with the link that the page was opened by, if any, and later with each new one. */
export function watchLinks(listener: (arrival?: Arrival) => void): void {
  const check = (): void => {
    take().then(listener, (error: unknown) => {
      listener({ failure: `The file could not be fetched: ${String(error)}` });
    });
  };
  window.addEventListener("hashchange", check);
  check();
}

export function pageAddress(): string {
  return new URL(location.pathname, location.href).href;
}

/** Tells `listener` whether the browser allowed it. */
export function copyText(text: string, listener: (copied: boolean) => void): void {
  // Without HTTPS there is no clipboard, which throws at once.
  Promise.resolve(text)
    .then((it) => navigator.clipboard.writeText(it))
    .then(listener.bind(null, true), listener.bind(null, false));
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  URL.revokeObjectURL(link.href);
}
