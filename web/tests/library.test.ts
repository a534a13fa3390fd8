// Packs the npm package, installs it in a folder of its own, and uses it from there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type * as Library from "../library/index";
import { irlens, outcome } from "./command";

const folder = mkdtempSync(join(tmpdir(), "irlens-"));
after(() => {
  rmSync(folder, { recursive: true });
});
const run = (program: string, words: string[], cwd = folder): string =>
  execFileSync(program, words, { cwd, encoding: "utf8" }).trim();

writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
writeFileSync(join(folder, "use.js"), 'export * from "irlens";');
const archive = run("npm", ["pack", "--silent", "./library", "--pack-destination", folder], ".");
run("npm", ["install", "--offline", "--no-audit", "--no-fund", `./${archive}`]);
const { load, readLink } = (await import(pathToFileURL(join(folder, "use.js")).href)) as typeof Library;

function modulesIn(path: string): string[] {
  const names = readdirSync(path, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".ll")).map((name) => join(path, name));
}

function analyses(module: Library.Module): Record<string, { functions: unknown[] }> {
  return {
    pads: module.pads(),
    "sink --edits": module.sink({ edits: true }),
    cycles: module.cycles(),
    uniformity: module.uniformity(),
    ranges: module.ranges(),
  };
}

test("native and wasm give the same JSON on every case", async () => {
  const files = [...modulesIn("../crates/cli/tests/cases"), ...modulesIn("examples")];
  assert.ok(files.length > 50);
  for (const file of files) {
    const native = async (command: string): Promise<Record<string, unknown>> =>
      JSON.parse((await outcome(...command.split(" "), "--json", file)).stdout) as Record<string, unknown>;
    const module = await load(readFileSync(file), { name: basename(file) });
    const { valid, diagnostics } = await native("verify");
    assert.deepEqual([module.valid, module.diagnostics], [valid, diagnostics], file);
    const compare = async ([command, { functions }]: [string, { functions: unknown[] }]): Promise<void> => {
      assert.deepEqual(functions, (await native(command)).functions, `${command} ${file}`);
    };
    if (module.valid) await Promise.all(Object.entries(analyses(module)).map(compare));
    module.free();
  }
});

test("links, printing and errors", async () => {
  const file = "examples/sinking.ll";
  const text = readFileSync(file, "utf8");
  const module = await load(text, { name: basename(file) });
  const url = module.export("link", { lens: "sink" });
  assert.equal(url, (await irlens("link", file, "--lens", "sink")).trim());
  assert.equal(await readLink(url), text);
  await assert.rejects(readLink(url.slice(0, -9)), /cut off/);
  assert.equal((await load(text, { name: file })).print(), await irlens("print", file));

  const broken = await load("define void @f() {\n  ret i8 0\n}");
  assert.equal(broken.diagnostics[0]?.location?.line, 2);
  assert.throws(() => broken.cycles(), /invalid/);
});

test("the manual's example runs, and real answers have the declared types", async () => {
  const example = /```js\n(.*?)```/s.exec(readFileSync("../docs/library.md", "utf8"))?.[1] ?? "";
  writeFileSync(join(folder, "example.js"), example);
  assert.equal(run("node", ["example.js"]), /\/\/ Prints: (.*)/.exec(example)?.[1]);

  const lines = ['import type { Module } from "irlens";'];
  for (const file of modulesIn("examples")) {
    for (const [command, report] of Object.entries(analyses(await load(readFileSync(file))))) {
      lines.push(`(${JSON.stringify(report)}) satisfies ReturnType<Module["${command.split(" ")[0] ?? ""}"]>;`);
    }
  }
  writeFileSync(join(folder, "typed.ts"), lines.join("\n"));
  run(resolve("node_modules/.bin/tsc"), ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022", "typed.ts"]);
});
