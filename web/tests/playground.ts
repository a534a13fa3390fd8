// Serves the built site from a sub-path on loopback, and drives it in Chromium as a user would.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { chromium, type Browser, type BrowserContext, type BrowserContextOptions, type Locator, type Page } from "playwright-core";
import sirv from "sirv";
import { DIST } from "./command";

const SUB_PATH = "/tools/irlens";

export interface Site {
  url: string;
  browser: Browser;
  /** A first visit, with storage of its own. */
  visit(options?: BrowserContextOptions): Promise<Playground>;
  close(): Promise<void>;
}

export async function serve(): Promise<Site> {
  assert.ok(existsSync(join(DIST, "index.html")), "there is no site yet: run `cargo xtask build`");
  const files = sirv(DIST);
  const server = createServer((request, response) => {
    if (request.url?.startsWith(`${SUB_PATH}/`)) {
      request.url = request.url.slice(SUB_PATH.length);
      files(request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${String((server.address() as AddressInfo).port)}${SUB_PATH}/`;
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
  return {
    url,
    browser,
    visit: async (options) =>
      Playground.open(await browser.newContext({ viewport: { width: 1440, height: 860 }, ...options }), url),
    close: async () => {
      await browser.close();
      server.close();
    },
  };
}

export class Playground {
  /** Uncaught errors, breaches of the page's policy, and requests that left the site. */
  faults: string[] = [];
  readonly inspector: Locator;
  readonly graph: Locator;
  readonly sheet: Locator;

  private constructor(
    readonly page: Page,
    private readonly url: string,
  ) {
    this.inspector = page.getByRole("complementary", { name: "Inspector" });
    this.graph = page.locator(".canvas svg");
    this.sheet = page.getByRole("dialog");
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(new URL(".", url).href)) this.faults.push(`requested ${request.url()}`);
    });
  }

  static async open(context: BrowserContext, url: string): Promise<Playground> {
    const playground = new Playground(await context.newPage(), url);
    await playground.page.goto(url);
    await playground.settle();
    return playground;
  }

  async secondTab(url = this.url): Promise<Playground> {
    return Playground.open(this.page.context(), url);
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.settle();
  }

  /** Waits until every answer has arrived. */
  async settle(): Promise<void> {
    await this.page.locator('main[aria-busy="false"]').waitFor();
  }

  async click(target: Locator): Promise<void> {
    await target.click();
    await this.settle();
  }

  async press(button: string | RegExp): Promise<void> {
    await this.click(this.page.getByRole("button", { name: button, exact: true }).first());
  }

  async example(title: string): Promise<void> {
    await this.press("Examples");
    await this.press(new RegExp(`^${title}`));
  }

  async lens(name: string): Promise<void> {
    await this.click(this.page.getByRole("tab", { name }));
  }

  async openFile(name: string, text: string): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press("Open");
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await this.page.getByRole("navigation", { name: "Steps" }).getByText(name).waitFor();
    await this.settle();
  }

  async pickFunction(query: string): Promise<void> {
    await this.page.locator(".functions > button").click();
    await this.page.getByRole("searchbox", { name: "Search functions" }).fill(query);
    await this.settle();
    await this.page.keyboard.press("Enter");
    await this.settle();
  }

  /** Selects the first block or instruction that holds `query`. */
  async find(query: string): Promise<void> {
    await this.page.getByRole("searchbox", { name: "Find in the graph" }).fill(query);
    await this.settle();
  }

  /** Presses keys in turn, waiting for each one's answer. */
  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** A part of the graph, by the positions of its block and of its instruction or successor. */
  place(kind: "block" | "gap" | "instruction" | "edge" | "cycle" | "fold", block: number, index = 0): Locator {
    return this.graph.locator(`[data-target="${kind} ${String(block)} ${String(index)}"]`);
  }

  /** Types at the end of the editor's first line that holds `line`. */
  async typeAfter(line: string, text: string): Promise<void> {
    await this.page.locator(".cm-line", { hasText: line }).first().click({ position: { x: 2, y: 8 } });
    await this.page.keyboard.press("End");
    await this.page.keyboard.insertText(text);
    await this.settle();
  }

  /** The editor's text. It draws only the lines near the viewport, which are all of a small module's. */
  async text(): Promise<string> {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }
}
