import assert from "node:assert/strict";
import { cppLike } from "../bench/inputs";
import type { Playground } from "./playground";
import { visit } from "./visit";

const spoken = (p: Playground): Promise<string | null> => p.page.locator(".canvas .spoken").textContent();
const banner = (p: Playground): Promise<string> => p.page.locator(".banner[role=status]").innerText();

visit("only the blocks in sight are drawn, and from afar in a few elements", async (p) => {
  await p.openFile("long.ll", cppLike(200));
  const names = p.graph.locator(".name");
  assert.equal(await names.first().textContent(), "%entry");
  assert.ok((await names.count()) < 20);

  await p.page.locator(".minimap").click();
  await names.getByText("%entry", { exact: true }).waitFor({ state: "detached" });
  assert.ok((await names.count()) > 0);
  await p.press("Fit the graph");
  assert.ok((await p.graph.locator("*").count()) < 40);
  assert.equal((await p.graph.locator(".shapes.pads").getAttribute("d"))?.split("M").length, 1 + 34);
});

visit("folds hide blocks, and selecting a hidden one brings it back", async (p) => {
  await p.openFile("loops.ll", cppLike(12));
  await p.find("Table::insert");
  assert.match((await spoken(p)) ?? "", /^invoke void @Table::insert\(/);
  assert.equal(await p.page.locator(".search output").textContent(), "1/2");

  await p.keys("Escape", "e");
  assert.match(await banner(p), /12 of 14/);
  await p.keys("c");
  assert.match(await banner(p), /8 of 14/);
  assert.match((await p.graph.locator(".folded.selected").textContent()) ?? "", /%head0.*4 blocks.*unwinds to %pad0/);
  await p.click(p.graph.locator(".folded .beyond"));
  assert.equal(await spoken(p), "Block %pad0");
  assert.match(await banner(p), /10 of 14/);
  await p.keys("0");
  await p.click(p.place("fold", 2));
  assert.equal(await p.graph.locator(".folded").count(), 0);

  await p.keys("n");
  assert.deepEqual(await p.graph.locator(".name").allTextContents(), ["%head0", "%call0", "%pad0"]);
  await p.find("%pad1");
  assert.deepEqual(await p.graph.locator(".name").allTextContents(), ["%head1", "%call1", "%pad1"]);
});

visit("the view stays put when an edit moves the blocks", async (p) => {
  await p.openFile("loops.ll", cppLike(30));
  await p.find("%inline2");
  const block = p.graph.locator(".name").getByText("%inline2", { exact: true });
  const before = await block.boundingBox();
  await p.typeAfter("%mixed2 = xor", "\n  %longer = getelementptr inbounds nuw [1000 x i64], ptr %table, i64 0, i64 %scaled2");
  assert.equal(await p.graph.getByText("%longer").count(), 1);
  const after = await block.boundingBox();
  assert.ok(before && after && Math.abs(after.x - before.x) <= 1 && Math.abs(after.y - before.y) <= 1);
});

visit("a block is split and the split undone by keys alone", async (p) => {
  await p.openFile("keys.ll", "define i8 @f(i1 %c) {\na:\n  br i1 %c, label %b, label %d\nb:\n  ret i8 1\nd:\n  ret i8 2\n}\n");
  const before = await p.text();
  await p.keys("2", "g", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight");
  assert.equal(await spoken(p), "Edge from %a to %d");
  await p.keys("ArrowDown", "ArrowLeft", "ArrowDown");
  assert.equal(await spoken(p), "Gap before ret i8 1");

  await p.keys("i");
  while (!(await p.page.evaluate("document.activeElement.matches('.primary')"))) await p.keys("Tab");
  await p.keys("Enter");
  assert.match(await p.text(), /b:\n {2}br label %b\.split\n/);
  await p.keys("Control+z");
  assert.equal(await p.text(), before);
});
