// Each measure drives the built site in Chromium, with real input events, and takes its times in the page.

import assert from "node:assert/strict";
import { brotliCompressSync } from "node:zlib";
import type { Page } from "playwright-core";
import type { Playground, Site } from "../tests/playground";
import { EDITED } from "./inputs";

/** Runs in the page: the time just after the first frame in which the graph's text passes a test. */
const PAINTED = `(passes) => new Promise((resolve) => {
  const check = () => {
    if (!passes(document.querySelector(".canvas svg")?.textContent ?? "")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  };
  const observer = new MutationObserver(check);
  observer.observe(document, { subtree: true, childList: true, characterData: true });
})`;

/** Runs `measure` on a first visit. */
async function visiting<T>(site: Site, measure: (playground: Playground) => Promise<T>): Promise<T> {
  const playground = await site.visit();
  const result = await measure(playground);
  assert.deepEqual(playground.faults, []);
  await playground.page.context().close();
  return result;
}

/** The bytes that a first visit fetches, each file compressed by itself. */
export async function download(site: Site): Promise<number> {
  return visiting(site, async (p) => {
    const urls = new Set([`${site.url}icon.svg`]);
    p.page.context().on("request", (request) => urls.add(request.url()));
    await p.reload();
    const bodies = await Promise.all([...urls].map(async (url) => (await fetch(url)).arrayBuffer()));
    return bodies.reduce((sum, body) => sum + brotliCompressSync(body).length, 0);
  });
}

/** From the start of navigation, with nothing cached, to the frame that shows `expected`. */
export async function openLink(site: Site, link: string, expected: string): Promise<number> {
  const context = await site.browser.newContext();
  await context.addInitScript(`window.painted = (${PAINTED})((text) => text.includes(${JSON.stringify(expected)}))`);
  const page = await context.newPage();
  await page.goto(link, { waitUntil: "commit" });
  const time = await page.evaluate<number>("window.painted");
  await context.close();
  return time;
}

/** From each key's event to the frame in which the graph shows what it typed. */
export async function keystrokes(site: Site, module: string, lens: string): Promise<number[]> {
  return visiting(site, async (p) => {
    await p.openFile("typed.ll", module);
    await p.pickFunction("@measured");
    await p.lens(lens);
    await p.typeAfter(EDITED, "0");
    await p.page.evaluate(`addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true)`);
    const times = [];
    for (let stroke = 0; stroke < 30; stroke++) {
      const types = stroke % 2 === 0;
      const passes = `(text) => text.includes("${EDITED}07") === ${String(types)}`;
      await p.page.evaluate(`void (window.painted = (${PAINTED})(${passes}))`);
      await p.page.keyboard.press(types ? "7" : "Backspace");
      times.push(await p.page.evaluate<number>("window.painted.then((time) => time - window.pressed)"));
      await p.settle();
    }
    return times;
  });
}

/** From posting the text to a worker that has read only the first example, to its reply. */
export async function load(site: Site, module: string): Promise<number> {
  return visiting(site, async (p) => {
    await p.page.evaluate(`{
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (request) {
        const start = performance.now();
        const stop = (event) => (window.loadTime = event.timeStamp - start);
        if (request.edit) this.addEventListener("message", stop, { once: true });
        post.call(this, request);
      };
    }`);
    await p.openFile("large.ll", module);
    assert.match(await p.page.locator("footer").innerText(), /\b0 errors/);
    return p.page.evaluate<number>("window.loadTime");
  });
}

/** The main thread's longest task while the graph is dragged and scrolled, from close up to all in sight. */
export async function pan(site: Site, module: string): Promise<number> {
  return visiting(site, async (p) => {
    await p.openFile("panned.ll", module);
    await p.page.locator(".canvas").focus();
    let longest = 0;
    for (const keys of [[], ["-", "-"], ["-", "-", "-"], ["-", "-", "-", "-", "-", "-"], ["0"]]) {
      await p.keys(...keys);
      await p.page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))");
      await site.browser.startTracing(p.page, { categories: ["disabled-by-default-devtools.timeline", "__metadata"] });
      await dragAndScroll(p.page);
      longest = Math.max(longest, longestTask((await site.browser.stopTracing()).toString()));
    }
    return longest;
  });
}

async function dragAndScroll({ mouse }: Page): Promise<void> {
  for (let drag = 0; drag < 4; drag++) {
    await mouse.move(700, 740);
    await mouse.down();
    await mouse.move(drag % 2 ? 600 : 800, 140, { steps: 12 });
    await mouse.up();
  }
  for (let notch = 0; notch < 12; notch++) await mouse.wheel(0, 900);
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  args: { name?: string };
}

function longestTask(trace: string): number {
  const { traceEvents } = JSON.parse(trace) as { traceEvents: TraceEvent[] };
  const thread = ({ pid, tid }: TraceEvent): string => `${String(pid)} ${String(tid)}`;
  const main = new Set(traceEvents.filter(({ args }) => args.name === "CrRendererMain").map(thread));
  const tasks = traceEvents.filter((event) => event.name === "RunTask" && main.has(thread(event)));
  assert.ok(tasks.length > 0, "the trace has no task of the main thread");
  return tasks.reduce((longest, { dur = 0 }) => Math.max(longest, dur), 0) / 1000;
}
