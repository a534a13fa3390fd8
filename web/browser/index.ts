// The parts of the page that live in JavaScript. `src/browser.rs` declares them to Rust.

export { Line } from "./core";
export { Editor } from "./editor";
export { pickFile, watchDrops } from "./files";
export { afterPaint, toggleTheme, watchDividers, watchSize } from "./frame";
export { watchShortcuts } from "./shortcuts";
export { Store } from "./store";
export { copyText, download, pageAddress, watchLinks } from "./sharing";
export { textOf } from "./texts";
