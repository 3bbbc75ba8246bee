/** The first start on a machine with no Python. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { privateServer } from "../../src/install/environment";
import type { Network } from "../../src/install/network";
import { observer, PYTHON, setVariables } from "./bundles";
import { office } from "./office";

// Windows finds its Pythons in the registry, where a test cannot hide them.
const POSIX = { skip: process.platform === "win32" };
const PROCESSOR = process.arch === "x64" ? "x86_64" : "aarch64";
const NO_PYTHON = /no Python 3\.11 to 3\.14 on this computer, and it could not download one\. Install one/;
const ARCHIVE = `import io, sys, sysconfig, tarfile
name = "python%d.%d" % sys.version_info[:2]
files = dict.fromkeys([f"bin/{name}", "bin/python3"], f'#!/bin/sh\\nexec "{sys.argv[1]}" "$@"')
files[f"lib/{name}/_sysconfigdata__made_up.py"] = "# system configuration generated and used by the sysconfig module\\nbuild_time_vars = {}"
with tarfile.open(fileobj=sys.stdout.buffer, mode="w|gz") as archive:
    for path, text in files.items():
        entry = tarfile.TarInfo(f"python/{path}")
        entry.size, entry.mode = len(text), 0o755
        archive.addfile(entry, io.BytesIO(text.encode()))`;

async function withoutPython(context: TestContext) {
  const here = await office(context);
  setVariables(context, { PATH: here.wheels });
  const bundle = { ...here.bundle, python: `cpython->=3.11,<3.15-${process.platform}-${PROCESSOR}` };
  const start = (network?: Network) => privateServer(here.storage, bundle, observer(), network);
  const fails = async (cause: RegExp, network?: Network) => {
    await assert.rejects(start(network), ({ message }: Error) => {
      for (const expected of [NO_PYTHON, cause]) assert.match(message, expected);
      return true;
    });
  };
  return { ...here, start, fails };
}

/** uv knows the hash of every real Python, so the mirror lists its own: a script that runs this machine's. */
function mirrorPython(context: TestContext, { storage, host, pages }: Awaited<ReturnType<typeof office>>): void {
  const [major, minor, patch] = execFileSync(PYTHON, ["-V"], { encoding: "utf8" }).match(/\d+/g)!.map(Number);
  const system = { os: process.platform, libc: process.platform === "linux" ? "gnu" : "none" };
  const arch = { family: PROCESSOR };
  const python = { name: "cpython", ...system, arch, major, minor, patch, url: `https://${host}/cpython.tar.gz` };
  writeFileSync(join(storage, "pythons.json"), JSON.stringify({ python }));
  const list = { UV_PYTHON_DOWNLOADS_JSON_URL: join(storage, "pythons.json"), UV_PYTHON_INSTALL_MIRROR: undefined };
  setVariables(context, list);
  const archive = execFileSync(PYTHON, ["-c", ARCHIVE, realpathSync(PYTHON)]);
  pages[".tar.gz"] = (_, response) => response.end(archive);
}

test("a failed download of Python gives its cause and the cure", POSIX, async (context) => {
  const { fails, pages, proxy, requests, wheels } = await withoutPython(context);
  await fails(/No interpreter found/, { installFrom: wheels });
  assert.deepEqual(requests, []);
  await fails(/404 Not Found/);
  await fails(/proxy wants a name and a password/, { proxy: `http://${(await proxy("maria:hunter2")).host}` });
  pages[".tar.gz"] = (_, response) => response.writeHead(403).end();
  await fails(/download was refused\. Ask your IT desk/);
  pages[".tar.gz"] = (_, response) => response.end("<h1>Blocked by policy</h1>");
  await fails(/a filter may block it/);
});

test("Python comes through the proxy after a broken download, and again only if lost", POSIX, async (context) => {
  const here = await withoutPython(context);
  mirrorPython(context, here);
  const { start, fails, answer, pages, requests, storage } = here;
  const proxy = await here.proxy();
  const downloads = () => requests.filter((path) => path.endsWith(".tar.gz")).length;
  const whole = pages[".tar.gz"]!;
  pages[".tar.gz"] = (request, response) =>
    response.writeHead(200, { "content-length": 1000 }).write("\x1f", () => request.socket.destroy());
  await fails(/Cause/);
  pages[".tar.gz"] = whole;
  const server = await start({ proxy: `http://${proxy.host}` });
  assert.equal(await answer(server), "storylint one pinned");
  assert.ok(proxy.tunnels.length >= 2);

  rmSync(server.command);
  const rebuilt = await start();
  assert.equal(downloads(), 2);

  const pythons = join(storage, "pythons");
  const downloaded = readdirSync(pythons).find((name) => /^cpython-\d+\.\d+\.\d+/.test(name))!;
  for (const lost of [rebuilt.command, join(pythons, downloaded, "bin")]) rmSync(lost, { recursive: true });
  assert.equal(await answer(await start()), "storylint one pinned");
  assert.equal(downloads(), 3);
});
