// The first graph needs only part of the download.

import assert from "node:assert/strict";
import { irlens } from "./command";
import { visit } from "./visit";

const LATER = /irlens-worker-rest\.wasm|pane\.js/;

visit("a link's graph shows while the lenses and the editor are on their way", async ({ page }) => {
  const base = page.url();
  const links = [
    await irlens("link", "examples/divergent-exit.ll", "--lens", "cycles", "--base", base),
    await irlens("link", "examples/funclets.ll", "--lens", "pads", "--base", base),
  ];
  for (const link of links) {
    const tab = await page.context().newPage();
    await tab.route(LATER, () => undefined);
    await tab.goto(link.trim());
    await tab.locator(".canvas .block").first().waitFor();
    await tab.getByText("Loading the lenses…").waitFor();
    assert.equal(await tab.locator(".cm-editor").count(), 0);
  }
});

visit("the page counts no errors before it has read the text", async ({ page }) => {
  await page.route(/irlens-worker_bg\.wasm/, () => undefined);
  await page.reload();
  await page.getByText("Starting…").waitFor();
  assert.doesNotMatch(await page.locator("footer").innerText(), /error|function/);
});

visit("a download that fails says so, and can be tried again", async (p) => {
  await p.page.route(/irlens-worker-rest\.wasm/, (route) => route.abort(), { times: 1 });
  await p.reload();
  assert.match(await p.page.getByRole("alert").innerText(), /could not be downloaded/);
  await p.press("Try again");
  assert.match(await p.inspector.innerText(), /ahead-of-pad/);
  assert.equal(await p.page.getByRole("alert").count(), 0);
  p.faults = p.faults.filter((fault) => !fault.includes("download failed"));
});

visit("a first text that needs repair or a processor's intrinsics gets them before its graph", async (p) => {
  const body = "%t = call i64 @llvm.x86.rdtsc()\n  ret i64 %t";
  for (const text of [`define i64 @f() {\n  ${body}\n}`, `> ${body}`]) {
    await p.openFile(`${String(text.length)}.ll`, text);
    await p.reload();
    assert.match(await p.page.locator("footer").innerText(), /\b0 errors/);
    assert.match((await p.graph.textContent()) ?? "", /@llvm\.x86\.rdtsc/);
  }
});
