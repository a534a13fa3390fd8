// One Chromium for all the tests of a file, and a first visit for each test.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { BrowserContextOptions } from "playwright-core";
import { serve, type Playground } from "./playground";

const site = await serve();
after(() => site.close());

/** Runs `body` on a first visit. The page must end without faults. */
export function visit(name: string, body: (playground: Playground) => Promise<void>, options?: BrowserContextOptions): void {
  test(name, async (context) => {
    const playground = await site.visit(options);
    context.after(() => playground.page.context().close());
    await body(playground);
    assert.deepEqual(playground.faults, []);
  });
}
