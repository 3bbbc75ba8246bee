import assert from "node:assert/strict";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { run } from "../../src/install/command";
import { privateServer } from "../../src/install/environment";
import { installedServer } from "../../src/install/installed";
import { observer, scratchFolder, tinyBundle } from "./bundles";

test("an installed server is found from a workspace with spaces in its name", async (context) => {
  const folder = scratchFolder(context);
  const python = await privateServer(folder, tinyBundle(folder, "one"), observer());
  const written = join("${workspaceFolder}", relative(folder, dirname(python.command)), "storylint");
  const server = await installedServer(written, folder, folder);
  assert.equal(await run(server, [], { cwd: folder }), "storylint one pinned");
});

test("a wrong path is named, with the cure", async () => {
  const here = process.cwd();
  await assert.rejects(installedServer("./absent", here, here), /no program at .*absent\. Give the path/);
  await assert.rejects(installedServer(here, here, here), /no program at/);
  await assert.rejects(installedServer(process.execPath, here, here), /does not answer as Storylint does/);
});
