import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import type { Locator } from "playwright-core";
import { irlens, openServed } from "./command";
import type { Playground } from "./playground";
import { visit } from "./visit";

const MINE = "define void @mine() {\n  ret void\n}\n";

/** Opens the Share menu, or changes what it shows, and gives its preview. */
async function share(p: Playground, ...choices: string[]): Promise<string> {
  if (!(await panel(p).isVisible())) await p.press("Share");
  for (const name of choices) await panel(p).getByRole("button", { name, exact: true }).click();
  await panel(p).locator('.export[aria-busy="false"]').waitFor();
  return (await panel(p).getByRole("region", { name: "Preview" }).textContent()) ?? "";
}

function panel(p: Playground): Locator {
  return p.page.locator("#share");
}

/** As pasting `url` into the address bar of the open page does. */
async function follow(p: Playground, url: string): Promise<void> {
  await p.page.keyboard.press("Escape");
  await p.page.evaluate((hash) => (location.hash = hash), url.slice(url.indexOf("#")));
  await p.page.waitForURL(({ hash }) => hash === "");
  await p.settle();
}

async function pasteOver(p: Playground, text: string): Promise<void> {
  await p.page.locator(".cm-line").first().click();
  await p.page.keyboard.press("ControlOrMeta+A");
  await p.page.locator(".cm-content").evaluate((editor, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
  await p.settle();
}

function steps(p: Playground): Promise<string[]> {
  return p.page.getByRole("navigation", { name: "Steps" }).getByRole("listitem").allTextContents();
}

async function saved(p: Playground, button: string | RegExp): Promise<[string, string]> {
  const [download] = await Promise.all([p.page.waitForEvent("download"), p.press(button)]);
  return [download.suggestedFilename(), await readFile(await download.path(), "utf8")];
}

visit("a link carries the texts, the steps and the view, and the command reads it", async (p) => {
  const original = await p.text();
  await p.press("Make the nearest legal split");
  await p.typeAfter("declare void @use", " ; 🦀");
  await p.lens("pads");
  await p.find("%exn = landingpad");
  const url = await share(p);
  assert.equal(await irlens("link", "--decode", url), await p.text());
  await p.press("Copy");
  assert.equal(await p.page.evaluate(() => navigator.clipboard.readText()), url);

  const reader = await p.secondTab(url);
  assert.equal(await reader.text(), await p.text());
  assert.equal(await reader.inspector.innerText(), await p.inspector.innerText());
  assert.deepEqual(await steps(reader), ["Landing pad", "split %pad", "edit"]);
  await reader.press("Undo");
  await reader.press("Undo");
  assert.equal(await reader.text(), original);
  await reader.reload();
  assert.equal(await reader.text(), original, "a reload does not open the link again");
  assert.deepEqual(reader.faults, []);
}, { permissions: ["clipboard-read", "clipboard-write"] });

visit("a link that is cut off, damaged or newer says so and replaces nothing", async (p) => {
  const url = await share(p);
  await p.page.keyboard.press("Escape");
  await pasteOver(p, MINE);
  for (const [bad, message] of [
    [url.slice(0, -20), /cut off/],
    [`${url.slice(0, -4)}QQQQ`, /damaged/],
    [url.replace("#v1.", "#v2."), /format 2, which is newer/],
  ] as const) {
    await follow(p, bad);
    assert.match(await p.page.getByRole("alert").innerText(), message);
    assert.equal(await p.text(), MINE);
  }
  const other = await p.secondTab(url.slice(0, -20));
  assert.match(await other.page.getByRole("alert").innerText(), /cut off/);
  assert.equal(await other.text(), MINE);
});

visit("a link from another release opens with a notice, also when pasted as the text", async (p) => {
  const golden = (name: string): Promise<string> => readFile(`../crates/link/tests/golden/${name}`, "utf8");
  await pasteOver(p, await golden("other-release.irlens"));
  assert.equal(await p.text(), MINE);
  assert.match(await p.page.getByRole("alert").innerText(), /made with irlens 0\.0\.1/);
});

visit("a long link offers the function alone, a reduction, or a file", async (p) => {
  const text = await p.text();
  const filler = Array.from({ length: 300 }, (_, n) => `define i64 @g${String(n)}() { ret i64 ${String(n ** 5)} }\n`);
  await p.openFile("long.ll", text + filler.join(""));
  await p.click(p.place("gap", 3, 1));
  const whole = await share(p);
  assert.match(await panel(p).innerText(), /too long for most chats/);
  const [name, file] = await saved(p, "save a file");
  assert.deepEqual([name, file], ["f.irlens", whole]);

  const alone = await irlens("link", "--decode", await share(p, "keep only this function"));
  assert.ok(alone.includes("%from = phi") && !alone.includes("@g1"), alone);
  const reduced = await share(p, "Reduced to this verdict");
  assert.doesNotMatch(await panel(p).innerText(), /too long/);
  await follow(p, reduced);
  assert.doesNotMatch(await p.text(), /@use/);
  assert.match(await p.inspector.innerText(), /ahead-of-pad/);

  const chooser = p.page.waitForEvent("filechooser");
  await p.press("Open");
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(file) });
  await p.page.getByText("301 functions").waitFor();
});

visit("the page and the command export the same", async (p) => {
  await p.example("Common tails");
  const view = ["examples/sinking.ll", "--function", "flags_and_metadata", "--lens", "sink", "--block", "join"];
  const formats = { "lit test": "lit", "opt command": "opt", "Compiler Explorer": "godbolt", SVG: "svg", ".ll": "ll" };
  for (const [label, format] of Object.entries(formats)) {
    const expected = await irlens("export", ...view, "--format", format);
    assert.equal((await share(p, label)).trimEnd(), expected.trimEnd(), label);
  }
  const report = await share(p, "Bug report");
  assert.match(report, /```llvm\n; Both arms.*Open in irlens.*2 rows sink/s);
  assert.deepEqual(await saved(p, /^Save /), ["flags_and_metadata.md", report]);
});

visit("steps survive a reload, and replaced work is under Recent", async (p) => {
  await pasteOver(p, MINE);
  await p.typeAfter("ret void", " ; later");
  const edited = await p.text();
  assert.doesNotMatch(await irlens("link", "--decode", "--json", await share(p)), /landingpad/);
  await p.page.keyboard.press("Escape");
  await p.press("Undo");
  await p.reload();
  assert.equal(await p.text(), MINE);
  await p.press("Redo");
  assert.equal(await p.text(), edited);

  await p.example("Funclets");
  await pasteOver(p, MINE.replace("mine", "other"));
  await p.example("Divergent exit");
  await p.reload();
  await p.press("Recent");
  const listed = p.page.locator("#recent .item");
  await listed.nth(1).waitFor();
  assert.deepEqual((await listed.allInnerTexts()).map((it) => it.split("\n")[0]), ["pasted · @other", "pasted · @mine"]);
  await p.press("Delete from this browser");
  await listed.nth(1).waitFor({ state: "detached" });
  await listed.click();
  await p.page.locator(".cm-line", { hasText: "; later" }).waitFor();
  assert.deepEqual(await steps(p), ["pasted", "edit"]);
});

visit("two tabs never overwrite each other, even if one is a duplicate", async (p) => {
  await pasteOver(p, MINE);
  const second = await p.secondTab();
  assert.equal(await second.text(), MINE);
  const bookmark = await p.page.evaluate(() => sessionStorage.getItem("bookmark") ?? "");
  await second.page.evaluate((it) => { sessionStorage.setItem("bookmark", it); }, bookmark);
  await second.page.goto(`${second.page.url()}?duplicate`);
  await second.settle();

  const tabs = [[p, " ; first"], [second, " ; second"]] as const;
  for (const [tab, comment] of tabs) {
    await tab.page.bringToFront();
    await tab.typeAfter("ret void", comment);
  }
  for (const [tab, comment] of tabs) {
    await tab.page.bringToFront();
    await tab.reload();
    assert.equal(await tab.text(), MINE.replace("ret void", `ret void${comment}`));
  }
});

visit("each example has a story and a verdict on its selection", async (p) => {
  const next = p.inspector.getByRole("button", { name: /^Next: / });
  const titles = await p.page.locator("#examples .item").count();
  for (let seen = 1; ; seen++) {
    assert.match(await p.inspector.locator(".story").innerText(), /^Example: .*\n.{80}/s);
    assert.ok(await p.inspector.locator(".verdict").count(), await p.inspector.innerText());
    if (seen === titles) break;
    await p.click(next);
  }
  await p.typeAfter("define", " ; mine now");
  assert.equal(await p.inspector.locator(".story").count(), 0);
});

visit("irlens open serves the page and one file, and nothing else", async (p) => {
  await openServed(["examples/funclets.ll", "--lens", "pads", "--block", "dispatch"], async (url) => {
    assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/#open\./);
    const served = await p.secondTab(url);
    assert.equal(await served.text(), await readFile("examples/funclets.ll", "utf8"));
    assert.match(await served.inspector.innerText(), /catchswitch-block/);
    await served.page.close();
    for (const path of ["examples/funclets.ll", "package.json", "..%2fREADME.md"]) {
      assert.equal((await fetch(new URL(path, url))).status, 404, path);
    }
  });
});

visit("the last key in a large module survives a reload at once", async (p) => {
  const noise = Array.from({ length: 100_000 }, (_, n) => `; ${String(Math.sin(n))}\n`);
  await p.openFile("large.ll", MINE + noise.join(""));
  await p.page.locator(".cm-line", { hasText: "ret void" }).click();
  await p.page.keyboard.insertText(" ; last");
  await p.reload();
  assert.match(await p.text(), /ret void ; last/);
});

visit("without storage the page works, and says that nothing is kept", async (p) => {
  await p.page.addInitScript("IDBFactory.prototype.open = () => { throw new DOMException('denied'); }");
  await p.reload();
  assert.match(await p.page.getByRole("alert").innerText(), /would not save your work/);
  await p.press("Make the nearest legal split");
  assert.match(await p.text(), /pad\.split:/);
});

visit("work that another tab has deleted is saved whole by its next change", async (p) => {
  await pasteOver(p, MINE);
  const other = await p.secondTab();
  await other.example("Funclets");
  await other.press("Recent");
  await other.press("Delete from this browser");
  await other.page.locator("#recent .empty").waitFor();
  await p.page.bringToFront();
  await p.typeAfter("ret void", " ; again");
  await p.reload();
  assert.equal(await p.text(), MINE.replace("ret void", "ret void ; again"));
});
