import assert from "node:assert/strict";
import axe from "axe-core";
import type { Playground } from "./playground";
import { visit } from "./visit";

async function assertAccessible({ page }: Playground): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'], preload: false })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => [id, html, failureSummary])), []);
}

for (const colorScheme of ["light", "dark"] as const) {
  visit(
    `axe-core finds nothing serious in the ${colorScheme} theme`,
    async (p) => {
      await p.press("Try it anyway");
      await assertAccessible(p);
      await p.example("Common tails");
      await p.keys("p");
      await assertAccessible(p);
      await p.keys("Escape");
      await p.press("Share");
      await p.page.getByRole("region", { name: "Preview" }).waitFor();
      await assertAccessible(p);
      await p.keys("Escape");
      await p.typeAfter("declare void @mark", " frob");
      await assertAccessible(p);
    },
    { colorScheme },
  );
}

visit(
  "a phone shows the graph over either the answer or the text, and nothing overflows",
  async (p) => {
    const editor = p.page.getByRole("textbox", { name: "LLVM IR" });
    const size = await p.page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]");
    assert.deepEqual(size, [360, 740]);
    assert.deepEqual([await p.inspector.isVisible(), await editor.isVisible()], [true, false]);
    await assertAccessible(p);
    await p.page.getByRole("radio", { name: "Text" }).tap();
    assert.deepEqual([await p.inspector.isVisible(), await editor.isVisible()], [false, true]);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);

visit("the page's policy refuses an inline script", async (p) => {
  await assert.rejects(p.page.addScriptTag({ content: "document.title = 'ran'" }), /Content Security Policy/);
  assert.notEqual(await p.page.title(), "ran");
  p.faults = [];
});
