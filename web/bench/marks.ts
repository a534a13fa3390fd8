// Prints the playground's figures as a Markdown table. `cargo xtask bench page` builds the site and runs this.
// Arguments: the irlens binary, LLVM's opt, a part of the rows' names, and the compiled sample programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { serve } from "../tests/playground";
import { cppLike, EDITED } from "./inputs";
import { download, keystrokes, load, openLink, pan } from "./measures";

const RUNS = 5;
const [irlens = "", opt = "", filter = "", ...paths] = process.argv.slice(2);
const modules = paths.map((path) => ({ path, text: readFileSync(path, "utf8") }));
modules.sort((a, b) => a.text.length - b.text.length);
const [host, largest] = [modules.find(({ text }) => text.length >= 2e6), modules.at(-1)];
assert.ok(host && largest, "no sample program has 2 MB");

const ms = (time: number): string => `${time.toFixed(0)} ms`;
const kilobytes = ([first, all]: [number, number]): string =>
  `${(first / 1000).toFixed(0)} KB, of ${(all / 1000).toFixed(0)} KB in all`;
const megabytes = (text: string): string => `${(text.length / 1e6).toFixed(1)} MB`;

function summary(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  return `${ms(sorted[sorted.length >> 1] ?? NaN)}, at worst ${ms(sorted.at(-1) ?? NaN)}`;
}

async function repeated(measure: () => Promise<number> | number): Promise<string> {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  return summary(times);
}

function timeOpt(path: string): number {
  const start = performance.now();
  execFileSync(opt, ["-disable-output", path]);
  return performance.now() - start;
}

const site = await serve();
const small = cppLike(300);
const link = (lens = "split"): string =>
  execFileSync(irlens, ["link", "-", "--lens", lens, "--base", site.url], { input: small, stdio: "pipe" }).toString().trim();
const rows: Record<string, () => Promise<string>> = {
  "download before the first graph, brotli: a first visit": async () => kilobytes(await download(site, site.url, "landingpad")),
  "download before the first graph, brotli: a link, the most of any lens": async () => {
    const sizes = [];
    for (const lens of ["pads", "split", "sink", "cycles", "ranges"]) sizes.push(await download(site, link(lens), EDITED));
    return kilobytes(sizes.reduce((most, size) => (size[0] > most[0] ? size : most)));
  },
  "link to its graph, 300 blocks": () => repeated(() => openLink(site, link(), EDITED)),
  "keystroke to graph, 300 blocks": async () => summary(await keystrokes(site, small, "split")),
  [`keystroke to graph, 300 blocks in ${megabytes(host.text)}`]: async () =>
    summary(await keystrokes(site, host.text + small, "split")),
  [`read and verify ${megabytes(largest.text)}, in the worker`]: () => repeated(() => load(site, largest.text)),
  [`read and verify ${megabytes(largest.text)}, native opt`]: () => repeated(() => timeOpt(largest.path)),
  "longest task while panning 5,000 blocks": async () => ms(await pan(site, cppLike(5000))),
};

console.log(`\n| In Chromium ${site.browser.version()} | Median |\n|---|---|`);
for (const [name, measure] of Object.entries(rows)) {
  if (`page: ${name}`.includes(filter)) console.log(`| page: ${name} | ${await measure()} |`);
}
await site.close();
