// Each measure drives the built site in Chromium, with real input events, and takes its times in the page.

import assert from "node:assert/strict";
import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";
import type { BrowserContext, Page } from "playwright-core";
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

/** Opens `url` with nothing cached, and gives the time of the frame that shows `expected`, since navigation. */
async function firstGraph(context: BrowserContext, url: string, expected: string): Promise<[Page, number]> {
  await context.addInitScript(`window.painted = (${PAINTED})((text) => text.includes(${JSON.stringify(expected)}))`);
  const page = await context.newPage();
  await page.goto(url, { waitUntil: "commit" });
  return [page, await page.evaluate<number>("window.painted")];
}

const compressedSizes = new Map<string, number>();

/** Blocking this thread for seconds would let the server close a connection that is then reused. */
const compress = promisify(brotliCompress);

async function compressedSize(url: string): Promise<number> {
  const size = compressedSizes.get(url) ?? (await compress(await (await fetch(url)).arrayBuffer())).length;
  compressedSizes.set(url, size);
  return size;
}

/** The bytes of all requests that start before the first graph is on screen, and of all in the end. */
export async function download(site: Site, url: string, expected: string): Promise<[first: number, all: number]> {
  const context = await site.browser.newContext();
  // A headless browser fetches no icon.
  const requests = new Map([[`${site.url}icon.svg`, 0]]);
  context.on("requestfinished", (request) => {
    if (!requests.has(request.url())) requests.set(request.url(), request.timing().startTime);
  });
  const [page, painted] = await firstGraph(context, url, expected);
  const shown = painted + (await page.evaluate<number>("performance.timeOrigin"));
  await page.locator('main[aria-busy="false"]').waitFor();
  await context.close();
  let [first, all] = [0, 0];
  for (const [url, time] of requests) {
    const size = await compressedSize(url);
    [first, all] = [first + (time <= shown ? size : 0), all + size];
  }
  return [first, all];
}

export async function openLink(site: Site, link: string, expected: string): Promise<number> {
  const context = await site.browser.newContext();
  const [, time] = await firstGraph(context, link, expected);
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
      Worker.prototype.postMessage = function (request, transfer) {
        const start = performance.now();
        const stop = (event) => (window.loadTime = event.timeStamp - start);
        if (request.length > 1e6) this.addEventListener("message", stop, { once: true });
        post.call(this, request, transfer);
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
