import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test, type TestContext } from "node:test";
import type { Bundle } from "../../src/install/build";
import { privateServer } from "../../src/install/environment";
import { observer, PYTHON, setUp, setVariables, tinyBundle } from "./bundles";

/** Resolves, once that window has reached `step`, to a way to kill it. */
async function anotherWindow(context: TestContext, storage: string, bundle: Bundle, step: string) {
  const args = ["--import", "tsx", "test/unit/window.ts", storage, JSON.stringify(bundle)];
  const window = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(window, "exit");
  const kill = async () => {
    window.kill("SIGKILL");
    await exited;
  };
  context.after(kill);
  for await (const line of createInterface(window.stdout)) if (line === step) return kill;
  throw new Error(`The other window never reached "${step}".`);
}

test("the first start builds a compiled environment, and the second reuses it silently", async (context) => {
  const { storage, bundle, answer } = setUp(context);
  const [first, second] = [observer(), observer()];
  const server = await privateServer(storage, bundle, first);
  const files = readdirSync(join(storage, "envs"), { recursive: true, encoding: "utf8" });
  assert.ok(files.some((file) => /__main__.*\.pyc$/.test(file)));
  assert.equal(await answer(server), "storylint one pinned");
  assert.deepEqual(await privateServer(storage, bundle, second), server);
  assert.deepEqual(first.steps, ["preparing Python", "downloading libraries", "unpacking the model"]);
  assert.deepEqual(second.steps, []);
});

test("the user's packages, variables and uv settings have no effect", async (context) => {
  const { storage, bundle, answer } = setUp(context);
  writeFileSync(join(storage, "library.py"), "WORD = 'old'");
  writeFileSync(join(storage, "uv.toml"), 'required-version = "==0.0.1"');
  writeFileSync(join(storage, ".python-version"), "2.7");
  const variables = { PYTHONPATH: storage, PYTHONHOME: storage, VIRTUAL_ENV: storage, UV_CONSTRAINT: "absent.txt" };
  setVariables(context, variables);
  assert.equal(await answer(await privateServer(storage, bundle, observer())), "storylint one pinned");
});

test("a library with the wrong hash is refused with a message, and a retry succeeds", async (context) => {
  const { storage, bundle, answer, environments } = setUp(context);
  const file = join(bundle.folder, "pins.txt");
  const pins = readFileSync(file, "utf8");
  writeFileSync(file, pins.replace(/sha256:\w{8}/, "sha256:00000000"));
  await assert.rejects(privateServer(storage, bundle, observer()), /could not finish setting up.*Hash mismatch/);
  writeFileSync(file, pins);
  assert.equal(await answer(await privateServer(storage, bundle, observer())), "storylint one pinned");
  assert.equal(environments().length, 1);
});

test("two windows at once build one environment", async (context) => {
  const { storage, bundle, answer, environments } = setUp(context);
  await anotherWindow(context, storage, bundle, "preparing Python");
  const second = observer();
  assert.equal(await answer(await privateServer(storage, bundle, second)), "storylint one pinned");
  assert.ok(!second.steps.includes("preparing Python"));
  assert.equal(environments().length, 1);
});

test("an upgrade removes the old environment only when its last window has gone", async (context) => {
  const { storage, bundle, answer, environments } = setUp(context);
  const old = await privateServer(storage, bundle, observer());
  const kill = await anotherWindow(context, storage, bundle, "ready");
  const upgrade = tinyBundle(storage, "two");
  assert.equal(await answer(await privateServer(storage, upgrade, observer())), "storylint two pinned");
  assert.equal(await answer(old), "storylint one pinned");
  await kill();
  await privateServer(storage, upgrade, observer());
  assert.match(environments().join(), /^two-\w+$/);
});

test("an environment whose Python has gone is built again", async (context) => {
  const { storage, bundle, answer } = setUp(context);
  rmSync((await privateServer(storage, bundle, observer())).command);
  assert.equal(await answer(await privateServer(storage, bundle, observer())), "storylint one pinned");
});

/** What the first release left after months of use: an empty mark, a lease for every start, and its lock. */
function leaveFirstRelease(storage: string): string {
  const old = "4be3c07a91d5-Xq3kPz";
  const ended = spawnSync(process.execPath, ["--version"]).pid;
  execFileSync(PYTHON, ["-m", "venv", "--without-pip", join(storage, "envs", old, "venv")]);
  for (const folder of [`envs/${old}/leases`, "envs.lock", "pythons"]) mkdirSync(join(storage, folder));
  for (const file of [`envs/${old}/ready`, `envs/${old}/leases/${ended}`, "pythons/.lock"])
    writeFileSync(join(storage, file), "");
  utimesSync(join(storage, "envs.lock"), 0, 0);
  return old;
}

test("the first release's environment stays through a failed upgrade, and goes after one that works", async (context) => {
  const { storage, bundle, answer, environments } = setUp(context);
  const old = leaveFirstRelease(storage);
  await assert.rejects(privateServer(storage, { ...bundle, wheel: "absent-1-py3-none-any.whl" }, observer()));
  assert.deepEqual(readdirSync(join(storage, "envs", old)).sort(), ["leases", "ready", "venv"]);

  assert.equal(await answer(await privateServer(storage, bundle, observer())), "storylint one pinned");
  assert.match(environments().join(), /^one-\w+$/);
  assert.deepEqual(readdirSync(storage).sort(), ["envs", "extension one", "pythons"]);
});

test("a window that still runs the first release keeps its environment, and ended leases are dropped", async (context) => {
  const { storage, bundle } = setUp(context);
  const leases = join(storage, "envs", leaveFirstRelease(storage), "leases");
  writeFileSync(join(leases, String(process.ppid)), "");
  await privateServer(storage, bundle, observer());
  assert.deepEqual(readdirSync(leases), [String(process.ppid)]);
  assert.ok(existsSync(join(leases, "../ready")));
});

test("an installer that may not be run is named, with the cure", async (context) => {
  const { storage, bundle } = setUp(context);
  const forbidden = { ...bundle, folder: storage };
  mkdirSync(join(storage, "uv"));
  await assert.rejects(privateServer(storage, forbidden, observer()), /does not let it run its installer\. Ask/);
});
