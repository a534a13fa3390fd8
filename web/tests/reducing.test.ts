import assert from "node:assert/strict";
import { visit } from "./visit";

const TEXT = `define i32 @f(i1 %c, ptr %p, i32 %x) {
entry:
  %unrelated = mul i32 %x, %x
  br i1 %c, label %left, label %right
left:
  %doubled = shl i32 %x, 1
  store i32 %doubled, ptr %p, align 4
  br label %join
right:
  store i32 2, ptr %p, align 2
  br label %join
join:
  ret i32 %unrelated
}
`;

visit("a verdict is reduced as a step that can be undone", async (p) => {
  await p.openFile("stores.ll", TEXT);
  await p.lens("sink");
  await p.click(p.place("block", 3));
  await p.press("Reduce to this");
  assert.doesNotMatch(await p.text(), /unrelated|doubled/);
  assert.match(await p.inspector.innerText(), /alignments differ/);
  await p.press("Undo");
  assert.equal(await p.text(), TEXT);
});

visit("an error of the verifier is reduced", async (p) => {
  await p.openFile("broken.ll", TEXT.replace("ret i32 %unrelated", "ret i32 %doubled"));
  await p.press("Reduce to this");
  assert.doesNotMatch(await p.text(), /unrelated|store/);
  assert.match(await p.page.locator(".problems").innerText(), /%doubled.*use-not-dominated/s);
});
