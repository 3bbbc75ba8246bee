import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterEach, after, before } from "node:test";
import { CodeServer } from "./code-server";
import { Window } from "./window";

/** One editor for all the tests of a file, each of which starts with no document open. */
export function session(settings: Record<string, unknown> = {}, options = { asksForTrust: false }): () => Window {
  const server = new CodeServer(settings);
  let window: Window;
  before(async () => {
    await server.start(options);
    window = await Window.open(server);
  });
  afterEach(async (test) => {
    // Node's types lack `passed`.
    if (!(test as { passed?: boolean }).passed) {
      const path = join(tmpdir(), `storylint-${test.name.replace(/\W+/g, "-")}.png`);
      await window.page.screenshot({ path });
      console.log(`The window is in ${path}`);
    }
    await window.reset();
  });
  after(async () => {
    await window?.close();
    await server.stop();
  });
  return () => window;
}

export const INSTALLED = { "storylint.path": resolve("../.venv/bin/storylint") };

let shared: (() => Window) | undefined;

/** Starting an editor takes longer than most tests, so the files that `shared.ts` imports use one between them. */
export const sharedSession = () => (shared ??= session(INSTALLED));
