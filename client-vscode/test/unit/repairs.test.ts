/** An environment that has lost a library. */
import assert from "node:assert/strict";
import { readdirSync, renameSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { ServerCommand } from "../../src/install/command";
import { lostFile } from "../../src/install/contents";
import { privateServer } from "../../src/install/environment";
import { Repairs } from "../../src/install/repairs";
import { observer, setUp } from "./bundles";

function installed({ environment }: ServerCommand, name: string): string {
  const files = readdirSync(environment!, { recursive: true, encoding: "utf8" });
  return join(
    environment!,
    files.find((file) => file.endsWith(name))!,
  );
}

test("a lost file, a lost library and an emptied file are each seen, and bytecode is not missed", async (context) => {
  const { storage, bundle } = setUp(context);
  const server = await privateServer(storage, bundle, observer());
  const lost = () => lostFile(server.environment!);
  rmSync(installed(server, "__pycache__"), { recursive: true });
  assert.equal(await lost(), undefined);
  for (const name of ["library.py", "library-1.dist-info"]) {
    const path = installed(server, name);
    renameSync(path, `${path}.away`);
    assert.match((await lost()) ?? "", RegExp(name));
    renameSync(`${path}.away`, path);
  }
  truncateSync(installed(server, "library.py"));
  assert.match((await lost()) ?? "", /library\.py$/);
});

test("it is built again once, and a second loss gives a message in place of a loop", async (context) => {
  const { storage, bundle, answer, environments } = setUp(context);
  const start = () => privateServer(storage, bundle, observer());
  const repairs = new Repairs(() => undefined);
  const first = await start();
  assert.equal(await repairs.needsRebuild(first), false);
  rmSync(installed(first, "library.py"));
  await assert.rejects(answer(first), /No module named 'library'/);
  assert.equal(await repairs.needsRebuild(await start()), true);

  const second = await start();
  assert.equal(await answer(second), "storylint one pinned");
  assert.equal(environments().length, 1);
  rmSync(installed(second, "library.py"));
  await assert.rejects(repairs.needsRebuild(second), /keep being removed.*Ask your IT desk.*library\.py/);
  assert.equal(await answer(await start()), "storylint one pinned");
});
