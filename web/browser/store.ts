// Keeps the user's work in this browser. A piece of work is an opened text with the steps that followed.
//
// Only the tab that began a piece writes to it. Any other tab borrows it, and makes a copy of its own on the
// first change to the text, so that two tabs never overwrite each other.

import type { Text } from "@codemirror/state";
import { createStore, promisifyRequest } from "idb-keyval";
import { difference, textOf, type Difference } from "./texts";

const PIECES_KEPT = 30;
const UNTOUCHED_KEPT = 10;
/** A text this long is saved after a pause in typing, a shorter one at once. */
const LONG_TEXT = 500_000;
const PAUSE_MS = 500;

/** What the page says about a piece. `details` means something only to the page. */
interface Label {
  title: string;
  /** An example as it was opened, which there is no need to list. */
  untouched: boolean;
  details: string;
}

interface About extends Label {
  id: string;
  savedAt: number;
  steps: number;
}

/** A piece that this tab has open. */
interface Piece {
  id: string;
  /** When its owner saved it, if it is borrowed. */
  borrowedAt?: number;
  /** The texts that the database has. */
  texts: Text[];
}

/** What this tab shows, for its next load. */
interface Bookmark {
  id: string;
  borrowedAt?: number;
  details: string;
}

interface Saved {
  texts: Text[];
  details: string;
}

const database = createStore("irlens", "work");

export class Store {
  /** Found by any of their texts, since the oldest steps are dropped and the newest change. */
  private readonly pieces = new WeakMap<Text, Piece>();
  private current?: Piece;
  private unsaved?: { piece: Piece; texts: Text[]; label: Label };
  private timer?: number;
  private hasFailed = false;

  constructor(private readonly onFailure: (message: string) => void) {
    document.addEventListener("visibilitychange", this.flush);
    window.addEventListener("pagehide", this.flush);
  }

  /** Calls `listener` with what this tab last showed, or else the latest work, or else nothing. */
  restore(listener: (saved?: Saved) => void): void {
    this.resume().then(listener, (error: unknown) => {
      listener();
      this.fail(error);
    });
  }

  /** Calls `listener` with a piece that `list` gave. */
  open(id: string, listener: (saved?: Saved) => void): void {
    this.read(id).then(listener, this.fail);
  }

  /** Calls `listener` with the other pieces worth returning to, newest first. */
  list(listener: (pieces: (About & { time: string })[]) => void): void {
    const time = (at: number): string => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    newestFirst().then((all) => {
      const others = all.filter(({ id, untouched }) => !untouched && id !== this.current?.id);
      listener(others.map((about) => ({ ...about, time: time(about.savedAt) })));
    }, this.fail);
  }

  forget(id: string): void {
    remove([id]).catch(this.fail);
  }

  save(texts: Text[], label: Label): void {
    const piece = texts.map((text) => this.pieces.get(text)).find(Boolean) ?? { id: newId(), texts: [] };
    if (piece !== this.current) this.flush();
    this.current = piece;
    for (const text of texts) this.pieces.set(text, piece);
    const isEdited = !areSame(texts, piece.texts);
    if (isEdited && piece.borrowedAt) Object.assign(piece, { id: newId(), borrowedAt: undefined, texts: [] });
    this.bookmark({ id: piece.id, borrowedAt: piece.borrowedAt, details: label.details });
    if (piece.borrowedAt) return;

    this.unsaved = { piece, texts, label };
    clearTimeout(this.timer);
    const canWait = isEdited && piece.texts.length > 0 && texts.some(({ length }) => length > LONG_TEXT);
    if (canWait) this.timer = window.setTimeout(this.flush, PAUSE_MS);
    else this.flush();
  }

  private async resume(): Promise<Saved | undefined> {
    const mark = JSON.parse(sessionStorage.getItem("bookmark") ?? "null") as Bookmark | null;
    const own = mark && (await this.read(mark.id, mark));
    if (own) return own;
    const [latest] = await newestFirst();
    return latest && this.read(latest.id);
  }

  private async read(id: string, mark?: Bookmark): Promise<Saved | undefined> {
    const [about, patches] = await database("readonly", (store) =>
      Promise.all([
        promisifyRequest<About | undefined>(store.get(["about", id])),
        promisifyRequest<Difference[]>(store.getAll(stepsOf(id))),
      ]),
    );
    if (about?.steps !== patches.length) return undefined;
    let text = textOf("");
    const texts = patches.map(({ from, to, insert }) => (text = text.replace(from, to, textOf(insert))));
    // A duplicated tab inherits the bookmark, so only a reload proves that the piece is this tab's.
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const isOwn = mark && !mark.borrowedAt && navigation?.type === "reload";
    const piece = { id, borrowedAt: isOwn ? undefined : about.savedAt, texts };
    for (const each of texts) this.pieces.set(each, piece);
    return { texts, details: mark?.borrowedAt === about.savedAt ? mark.details : about.details };
  }

  private bookmark(mark: Bookmark): void {
    try {
      sessionStorage.setItem("bookmark", JSON.stringify(mark));
    } catch (error) {
      this.fail(error);
    }
  }

  private readonly flush = (): void => {
    if (!this.unsaved) return;
    const { piece, texts, label } = this.unsaved;
    this.unsaved = undefined;
    write({ ...label, id: piece.id, savedAt: Date.now(), steps: texts.length }, texts, piece.texts).catch((error: unknown) => {
      piece.texts = [];
      this.fail(error);
    });
    piece.texts = texts;
  };

  private readonly fail = (error: unknown): void => {
    if (this.hasFailed) return;
    this.hasFailed = true;
    this.onFailure(`This browser would not save your work, so a reload will lose it: ${String(error)}`);
  };
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function areSame(these: Text[], those: Text[]): boolean {
  return these.length === those.length && these.every((text, index) => text === those[index]);
}

function stepsOf(id: string, first = 0): IDBKeyRange {
  return IDBKeyRange.bound(["step", id, first], ["step", id, Infinity]);
}

/** Writes only the patches that changed: a page that is closing gets a small write through, but no large one. */
async function write(about: About, texts: Text[], written: Text[]): Promise<void> {
  const stored = await database("readwrite", async (store) => {
    store.put(about, ["about", about.id]);
    store.delete(stepsOf(about.id, texts.length));
    texts.forEach((text, index) => {
      const before = texts[index - 1];
      if (text === written[index] && before === written[index - 1]) return;
      store.put(difference(before ?? textOf(""), text), ["step", about.id, index]);
    });
    const count = store.count(stepsOf(about.id));
    store.transaction.commit();
    await promisifyRequest(store.transaction);
    return count.result;
  });
  // Another tab may have deleted the piece since it was last written.
  if (stored < texts.length) await write(about, texts, []);
  else if (written.length === 0) await prune();
}

async function newestFirst(): Promise<About[]> {
  // An array sorts after every string.
  const keys = IDBKeyRange.bound(["about"], ["about", []]);
  const all = await database("readonly", (store) => promisifyRequest<About[]>(store.getAll(keys)));
  return all.sort((a, b) => b.savedAt - a.savedAt);
}

/** Examples that were only looked at do not push the user's own work out. */
async function prune(): Promise<void> {
  const all = await newestFirst();
  const oldest = (untouched: boolean, kept: number): About[] => all.filter((it) => it.untouched === untouched).slice(kept);
  await remove([...oldest(false, PIECES_KEPT), ...oldest(true, UNTOUCHED_KEPT)].map(({ id }) => id));
}

async function remove(ids: string[]): Promise<void> {
  await database("readwrite", (store) => {
    for (const id of ids) {
      store.delete(["about", id]);
      store.delete(stepsOf(id));
    }
    return promisifyRequest(store.transaction);
  });
}
