import assert from "node:assert/strict";
import { visit } from "./visit";

const KERNEL = `target triple = "amdgcn-amd-amdhsa"
%pair = type { i8, i8 }
define i8 @other(i8 %x) {
  ret i8 %x
}
define i8 @_ZN3gpu5clampEh(ptr byval(%pair) %p, i8 %x) {
  %small = icmp ult i8 %x, 10
  br i1 %small, label %yes, label %no
yes:
  ret i8 %x
no:
  %y = call i8 @other(i8 0)
  ret i8 %y
}
`;

visit("a name leads to its uses, its definition and what is known of it", async (p) => {
  await p.openFile("kernel.ll", KERNEL);
  const name = (line: number, text: string) => p.page.locator(".cm-line").nth(line - 1).getByText(text, { exact: true });
  const usedOn = () => p.page.locator(".cm-line").evaluateAll((lines) => lines.flatMap((line, index) => (line.querySelector(".cm-use") ? [index + 1] : [])));
  const marksCursor = async (): Promise<string> => {
    await p.page.keyboard.insertText("‸");
    const line = await p.page.locator(".cm-line", { hasText: "‸" }).innerText();
    await p.keys("Backspace");
    return line;
  };

  await name(10, "%x").hover();
  assert.match(await p.page.locator(".cm-card").innerText(), /Type\si8\s+Range\s.*\[0,10\).*Uniformity\sdivergent/s);
  await p.click(name(10, "%x"));
  assert.deepEqual(await usedOn(), [6, 7, 10]);
  await p.keys("F12");
  assert.match(await marksCursor(), /clampEh.*i8 ‸%x\)/);

  for (const [line, use, definition] of [[8, "%no", /^‸no:/], [12, "@other", /^define i8 ‸@other/], [6, "%pair", /^‸%pair = type/]] as const) {
    await name(line, use).click({ modifiers: ["Control"] });
    assert.match(await marksCursor(), definition);
  }
});

visit("functions are found by their source names, and sorted by what a lens finds", async (p) => {
  const functions = Array.from({ length: 400 }, (_, index) => `define void @f${String(index)}() { ret void }\n`);
  const last = 'define void @_ZN2io4spinEv() {\n  br label %"<script>"\n"<script>":\n  br label %"<script>"\n}\n';
  await p.openFile("many.ll", functions.join("") + last);
  await p.pickFunction("f399");
  await p.pickFunction("IO::spin");
  assert.equal(await p.graph.locator(".name").last().textContent(), '%"<script>"');

  await p.keys("p");
  await p.page.getByRole("searchbox", { name: "Search functions" }).fill("");
  await p.click(p.page.locator(".heads").getByRole("button", { name: "cycles" }));
  assert.match((await p.page.locator(".functions .item").first().textContent()) ?? "", /^io::spin.*2 blocks.*1 cycles/);
});
