import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { irlens } from "./command";
import { visit } from "./visit";

const FILE = fileURLToPath(new URL("../../crates/cli/tests/cases/mutate/seeded.ll", import.meta.url));

/** The results that the mutator adds, which are all named `%m` and a number. */
const added = (text: string): string[] => text.match(/^ {2}%m\d* = .*/gm) ?? [];

visit("a seed gives the command line's mutant", async (p) => {
  await p.openFile("seeded.ll", readFileSync(FILE, "utf8"));
  await p.lens("split");
  await p.press("Mutate…");
  await p.press(/^30 steps$/);
  await p.press(/^Mutate$/);
  const native = added(await irlens("mutate", FILE, "--function", "f", "--seed", "1", "--steps", "30"));
  assert.ok(native.length > 10);
  assert.deepEqual(added(await p.text()), native);
});
