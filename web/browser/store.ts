// Keeps the user's work in this browser. Each tab has a slot of its own, so that two tabs never overwrite
// each other; a new tab starts from the slot that was written last.

import type { Text } from "@codemirror/state";
import { delMany, get, getMany, promisifyRequest, set, update, createStore } from "idb-keyval";

const SLOTS_KEPT = 20;
/** A text this long is saved after a pause in typing, a shorter one at once. */
const LONG_TEXT = 500_000;
const PAUSE_MS = 500;

const work = createStore("irlens", "work");

export class Store {
  private slot = "";
  private unsaved?: Text;
  private timer?: number;

  constructor(private readonly onFailure: (message: string) => void) {
    document.addEventListener("visibilitychange", () => {
      this.flush();
    });
  }

  /** Calls `listener` with the saved text and focus, or with nothing on a first visit. */
  restore(listener: (saved: unknown) => void): void {
    this.read().then(listener, (error: unknown) => {
      listener(undefined);
      this.fail(error);
    });
  }

  saveText(text: Text): void {
    this.unsaved = text;
    clearTimeout(this.timer);
    if (text.length < LONG_TEXT) this.flush();
    else this.timer = window.setTimeout(this.flush.bind(this), PAUSE_MS);
  }

  saveFocus(focus: string): void {
    set(`focus ${this.slot}`, focus, work).catch(this.fail);
  }

  private async read(): Promise<unknown> {
    const own = sessionStorage.getItem("slot");
    this.slot = own ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
    sessionStorage.setItem("slot", this.slot);
    const source = own ?? (await get<string[]>("slots", work))?.[0] ?? "";
    const [text, focus] = await getMany<string | undefined>([`text ${source}`, `focus ${source}`], work);
    return text === undefined ? undefined : { text, focus };
  }

  private flush(): void {
    const text = this.unsaved?.toString();
    if (text === undefined) return;
    this.unsaved = undefined;
    work("readwrite", (store) => {
      store.put(text, `text ${this.slot}`);
      // Committing now lets the write finish even if the page is closing.
      store.transaction.commit();
      return promisifyRequest(store.transaction);
    })
      .then(() => this.markNewest())
      .catch(this.fail);
  }

  private async markNewest(): Promise<void> {
    let oldest: string[] = [];
    const reorder = (slots: string[] = []): string[] => {
      const ordered = [this.slot, ...slots.filter((slot) => slot !== this.slot)];
      oldest = ordered.splice(SLOTS_KEPT);
      return ordered;
    };
    await update("slots", reorder, work);
    await delMany(oldest.flatMap((slot) => [`text ${slot}`, `focus ${slot}`]), work);
  }

  private readonly fail = (error: unknown): void => {
    this.onFailure(`This browser would not save your text, so a reload will lose it: ${String(error)}`);
  };
}
