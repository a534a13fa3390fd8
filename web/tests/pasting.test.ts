import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { visit } from "./visit";

const pasted = (name: string): string => readFileSync(new URL(`../../crates/view/tests/pasted/${name}`, import.meta.url), "utf8");

const MAIL = `Why is this not sunk?

> define void @f(i1 %c) {
>   br i1 %c, label %a, label %b
> a:
>   call void @g() #1
>   br label %end
> b:
>   call void @g() #1
>   br label %end
> end:
>   ret void
> }
`;

visit("a mail is read as it is, and the first action writes its repairs in", async (p) => {
  await p.openFile("mail.txt", MAIL);
  assert.match(await p.page.locator(".repairs").innerText(), /4 repairs, 2 guessed.*3-13\s*removed a margin.*declared @g/s);
  await p.lens("sink");
  await p.click(p.place("block", 3));
  assert.match(await p.inspector.innerText(), /rests on a guess.*#1.*convergent/s);
  assert.equal(await p.text(), MAIL);

  await p.click(p.inspector.getByRole("button", { name: /^Sink/ }).first());
  assert.match(await p.page.getByRole("navigation", { name: "Steps" }).innerText(), /mail\.txt\s+write in repairs\s+sink/);
  assert.match(await p.text(), /^define void @f.*end:.*call void @g.*declare void @g\(\)/s);
  assert.equal(await p.page.locator(".repairs").count(), 0);
  await p.press("Undo");
  await p.press("Undo");
  assert.equal(await p.text(), MAIL);
});

visit("a pass log opens as versions, with the diff between neighbours", async (p) => {
  await p.openFile("passes.log", pasted("ambiguous/print-after-all.txt"));
  const bar = p.page.getByRole("region", { name: "Versions" });
  assert.match(await bar.innerText(), /pass log with 3 dumps of @gap.*3\. After SimplifyCFGPass/s);
  await p.press("Diff");
  assert.match(await p.sheet.innerText(), /SimplifyCFGPass.*select i1/s);
  await p.press("Previous change");
  assert.match(await p.sheet.innerText(), /SROAPass.*alloca/s);

  await p.keys("Escape");
  await p.press(/^2\. After SROAPass/);
  await p.press(/^1\. After NoOp/);
  assert.match((await p.graph.textContent()) ?? "", /alloca/);
});
