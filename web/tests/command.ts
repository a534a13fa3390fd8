// Runs the native `irlens`, which `cargo test` has built.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const PROGRAM = process.env.IRLENS ?? fileURLToPath(new URL("../../target/debug/irlens", import.meta.url));
export const DIST = process.env.IRLENS_DIST ?? fileURLToPath(new URL("../../dist", import.meta.url));

export function outcome(...words: string[]): Promise<{ error: Error | null; stdout: string }> {
  return new Promise((resolve) => {
    execFile(PROGRAM, words, { maxBuffer: Infinity }, (error, stdout) => {
      resolve({ error, stdout });
    });
  });
}

/** What the command prints. It has to succeed. */
export async function irlens(...words: string[]): Promise<string> {
  const { error, stdout } = await outcome(...words);
  assert.ifError(error);
  return stdout;
}

/** Runs `irlens open` for as long as `use` has its address. */
export async function openServed(words: string[], use: (url: string) => Promise<void>): Promise<void> {
  const server = spawn(PROGRAM, ["open", "--no-browser", "--port", "0", "--site", DIST, ...words]);
  try {
    const lines = createInterface(server.stdout);
    const [url] = (await once(lines, "line", { signal: AbortSignal.timeout(30_000) })) as [string];
    await use(url);
  } finally {
    server.kill();
  }
}
