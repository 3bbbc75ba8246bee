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
  afterEach(async (t) => {
    await window.page.screenshot({ path: `/work/scratch/client/t-${t.name.slice(0, 24).replace(/\W/g, "_")}.png` });
    await window.reset();
  });
  after(async () => {
    await window?.close();
    await server.stop();
  });
  return () => window;
}
