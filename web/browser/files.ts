// Opening files, by the browser's dialog or by dropping them on the page.

// The same as the worker's, which sees what is pasted.
const LIMIT_MB = 64;

type Opened = { file: { name: string; text: string } } | { failure: string };
type Listener = (opened: Opened) => void;

async function read(file: File): Promise<Opened> {
  if (file.size > LIMIT_MB * 1e6) {
    return { failure: `${file.name} is larger than ${String(LIMIT_MB)} MB. The irlens command reads larger modules.` };
  }
  // Unlike `file.text()`, a reader follows the byte order mark of the UTF-16 that PowerShell writes.
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => (reader.onloadend = resolve));
  return typeof reader.result === "string"
    ? { file: { name: file.name, text: reader.result } }
    : { failure: `Cannot read ${file.name}: ${reader.error?.message ?? ""}` };
}

function readFirst(files: FileList | null | undefined, listener: Listener): void {
  if (files?.[0]) void read(files[0]).then(listener);
}

export function pickFile(listener: Listener): void {
  const input = document.createElement("input");
  input.type = "file";
  input.onchange = () => {
    readFirst(input.files, listener);
  };
  input.click();
}

export function watchDrops(listener: Listener): void {
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // The editor would insert the file where it lands.
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") readFirst(event.dataTransfer.files, listener);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) window.addEventListener(type, onDrag, true);
}
