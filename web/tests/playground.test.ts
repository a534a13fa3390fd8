import assert from "node:assert/strict";
import { visit } from "./visit";

/** Positions of blocks in the first example. */
const [PAD, DONE] = [3, 4];

visit("a first visit shows a refusal, which can be tried without changing the text", async (p) => {
  const text = await p.text();
  assert.match(await p.inspector.innerText(), /landingpad of %pad must stay first.*ahead-of-pad/s);
  assert.equal(await p.graph.locator(".block.pad").count(), 1);
  assert.deepEqual(await p.graph.locator(".edge.unwind .label").allTextContents(), ["unwind", "unwind"]);

  await p.press("Try the back edge anyway");
  assert.match(await p.sheet.innerText(), /landingpad-edge.*\+ +br i1 true, label %pad, label %BB/s);
  assert.equal(await p.text(), text);
});

visit("a split is a step with a diff, undo and redo, and keeps the comments", async (p) => {
  const before = await p.text();
  await p.click(p.place("gap", DONE, 2));
  await p.click(p.inspector.locator(".primary"));
  const split = before.replace("  ret void", "  br label %done.split\n\ndone.split:\n  ret void");
  assert.equal(await p.text(), split);
  assert.equal(await p.graph.locator(".block").count(), 6);

  await p.press("split %done");
  assert.match(await p.sheet.innerText(), /\+ done\.split:/);
  await p.press("Undo");
  assert.equal(await p.text(), before);
  await p.press("Redo");
  assert.equal(await p.text(), split);
});

visit("the fuzzer's split adds a back edge to an ordinary block, and none to a pad or the entry", async (p) => {
  for (const [block, index] of [[DONE, 1], [PAD, 2], [0, 0]] as const) {
    await p.press("Fit the graph");
    await p.click(p.place("gap", block, index));
    await p.press(/^Split (as the fuzzer does|with a back edge)$/);
    assert.equal(await p.graph.locator(".edge.back").count(), 1, "only the first split adds one");
  }
  const text = await p.text();
  assert.match(text, /\[ poison, %done \]\n {2}br i1 true, label %done, label %BB\n/);
  assert.match(text, /cleanup\n {2}br label %BB1\n/);
  assert.match(text, /entry:\n {2}br label %BB\d\n/);
});

visit("sinking gives LLVM's result", async (p) => {
  await p.example("Common tails");
  assert.match(await p.inspector.innerText(), /2 rows sink into %join.*unmergeable-call/s);
  await p.press("Sink 2 rows");
  const text = await p.text();
  const sunk = text.slice(text.indexOf("left:"), text.indexOf("define i32 @attributes"));
  assert.equal(
    sunk.replace(/!range !.*/, "!range"),
    `left:
  call void @mark(i32 1) nomerge
  br label %join
right:
  call void @mark(i32 2) nomerge
  br label %join

join:
  %b.sink = phi i32 [ %b, %right ], [ %a, %left ]
  %mv = load i32, ptr %p, align 4, !range
  %m = add nsw i32 %mv, %b.sink
  call void @mark(i32 3) nomerge
  ret i32 %m
}

`,
  );
});

visit("a swifterror store sinks in neither order, and LLVM 22's fault is named", async (p) => {
  for (const [order, llvmIsWrong] of [["first", false], ["second", true]] as const) {
    await p.example(`swifterror in the ${order}`);
    const answer = await p.inspector.innerText();
    assert.match(answer, /Nothing sinks.*swifterror-operand/s);
    assert.match(answer, llvmIsWrong ? /LLVM 22 .* so it sinks this row and then aborts/ : /LLVM 22 refuses it too/);
    assert.equal(await p.inspector.getByRole("button", { name: /^Sink/ }).count(), 0);
  }
});

visit("the pads, cycles and ranges lenses explain their examples", async (p) => {
  await p.example("Funclets");
  assert.match(await p.inspector.innerText(), /catchswitch-block/);
  assert.equal(await p.graph.locator(".block.pad").count(), 3);

  await p.example("Irreducible cycle");
  assert.match((await p.graph.locator(".region").textContent()) ?? "", /irreducible/);
  await p.example("Divergent exit");
  assert.match(await p.inspector.innerText(), /%twice is divergent.*workitem\.id\.x/s);

  await p.example("Ranges from branches");
  assert.match(await p.inspector.innerText(), /\[20,59\)/);
  await p.example("Missed bounds check");
  assert.match(await p.inspector.innerText(), /always true/i);
});

visit("editor, graph and inspector share one selection", async (p) => {
  await p.example("Divergent exit");
  const selected = async (): Promise<(string | null)[]> =>
    Promise.all([".cm-selected-place", ".line.selected .code"].map((part) => p.page.locator(part).textContent()));

  await p.click(p.inspector.getByRole("link", { name: "%more" }).first());
  assert.deepEqual(await selected(), Array(2).fill("%more = icmp ult i32 %next, %tid"));
  await p.click(p.place("instruction", 1, 1));
  assert.deepEqual(await selected(), Array(2).fill("%next = add i32 %i, 1"));
  await p.click(p.page.locator(".cm-line", { hasText: "%twice = shl" }));
  assert.deepEqual(await selected(), Array(2).fill("%twice = shl i32 %next, 1"));
});

visit("an error is shown at its place, beside the last good graph", async (p) => {
  await p.typeAfter("declare void @use", " ; 🦀 shifts every offset");
  await p.typeAfter("call void @use(i32 %from)", "\n  frob");
  assert.equal(await p.page.locator(".cm-lintRange-error").textContent(), "frob");
  assert.match(await p.page.locator(".problems").innerText(), /25:3.*frob/s);
  assert.match(await p.page.locator(".banner").innerText(), /last good graph/);
  assert.equal(await p.graph.locator(".block").count(), 5);

  await p.press("Undo");
  await p.typeAfter("call void @use(i32 %from)", "\n  call void @use(i32 %who)");
  assert.equal(await p.page.locator(".cm-lintRange-error").textContent(), "call void @use(i32 %who)");
  assert.match(await p.page.locator(".problems").innerText(), /use-not-dominated/);
});

visit("the text survives a reload, a second tab and a crashed worker", async (p) => {
  await p.typeAfter("declare void @use", " ; mine");
  await p.lens("pads");
  const text = await p.text();
  await (await p.secondTab()).example("Funclets");
  await p.page.bringToFront();
  await p.reload();
  assert.equal(await p.text(), text);
  assert.equal(await p.page.getByRole("tab", { selected: true }).textContent(), "pads");

  await p.page.workers()[0]?.evaluate("self.onmessage = () => { throw new Error('staged crash'); }");
  await p.lens("sink");
  assert.match(await p.page.getByRole("alert").innerText(), /restarted/);
  await p.press("Try again");
  assert.match(await p.inspector.innerText(), /sink/i);
  assert.equal(await p.text(), text);
  p.faults = p.faults.filter((fault) => !fault.includes("staged crash"));
});

visit("work that takes long says so, and can be cancelled and tried again", async (p) => {
  await p.page.workers()[0]?.evaluate("self.onmessage = () => { for (;;); }");
  await p.keys("t");
  await p.page.keyboard.insertText("; mine\n");
  await p.page.getByText("Reading the text…").waitFor();
  await p.press("Cancel");
  assert.match(await p.page.locator(".banner").innerText(), /stopped/);
  await p.press("Try again");
  assert.equal(await p.page.locator(".banner").count(), 0);
  assert.match(await p.text(), /^; mine\n/);
  assert.equal(await p.graph.locator(".block").count(), 5);
});
