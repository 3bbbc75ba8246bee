import assert from "node:assert/strict";
import { posix, win32 } from "node:path";
import { test } from "node:test";
import { resolvePath } from "../../src/paths";

const UNIX = { folder: "/My $& Docs", home: "/home/ana", path: posix };
const WINDOWS = { folder: "c:\\My Docs", home: "C:\\Users\\Zoë", path: win32 };

for (const [place, written, expected] of [
  [UNIX, "~/my tools/storylint", "/home/ana/my tools/storylint"],
  [UNIX, "${userHome}/bin/storylint", "/home/ana/bin/storylint"],
  [UNIX, "${workspaceFolder}/.venv/bin/storylint", "/My $& Docs/.venv/bin/storylint"],
  [UNIX, " .venv/bin/storylint ", "/My $& Docs/.venv/bin/storylint"],
  [UNIX, "/opt/~old/storylint", "/opt/~old/storylint"],
  [WINDOWS, "~\\bin\\storylint.exe", "C:\\Users\\Zoë\\bin\\storylint.exe"],
  [WINDOWS, '"D:\\Program Files\\storylint.exe"', "D:\\Program Files\\storylint.exe"],
  [WINDOWS, "${workspaceFolder}/.venv/Scripts/storylint", "c:\\My Docs\\.venv\\Scripts\\storylint"],
  [WINDOWS, "\\\\server\\share\\model", "\\\\server\\share\\model"],
] as const) {
  test(`resolves ${written}`, () => assert.equal(resolvePath(written, place), expected));
}

test("a path that cannot be resolved says why", () => {
  assert.throws(() => resolvePath("${workspaceFolder}/storylint", {}), /relative to a folder/);
  assert.throws(() => resolvePath("bin/storylint", {}), /relative to a folder/);
  assert.throws(() => resolvePath("${env:HOME}/storylint", UNIX), /\$\{env:HOME\} is not understood/);
});
