/** Tiny bundles for the real uv, which install with no network. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { linkSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { TestContext } from "node:test";
import type { Bundle, Observer } from "../../src/install/build";
import { run, type ServerCommand } from "../../src/install/command";

const TOOLS = resolve("../.tools");
const UV = join(TOOLS, "uv", process.platform === "win32" ? "Scripts/uv.exe" : "bin/uv");
export const PYTHON = join(dirname(UV), "python");

Object.assign(process.env, { UV_OFFLINE: "1", UV_PYTHON_DOWNLOADS: "never" });

export function scratchFolder(context: TestContext): string {
  // Beside uv, so that it can be linked rather than copied.
  const folder = mkdtempSync(join(TOOLS, "tëst folder "));
  context.after(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

const USUAL_VARIABLES = { ...process.env };

function assign(variables: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(variables)) if (value !== undefined) process.env[name] = value;
}

/** Until the test ends. `undefined` removes a variable. */
export function setVariables(context: TestContext, variables: NodeJS.ProcessEnv): void {
  assign({ ...process.env, ...variables });
  context.after(() => assign(USUAL_VARIABLES));
}

function wheel(folder: string, name: string, modules: Record<string, string>): string {
  const info = `${name}-1.dist-info`;
  const files: Record<string, string> = {
    ...modules,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1\n`,
    [`${info}/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    [`${info}/entry_points.txt`]: `[console_scripts]\n${name} = ${name}:main\n`,
  };
  const record = Object.entries(files).map(
    ([path, text]) => `${path},sha256=${createHash("sha256").update(text).digest("base64url")},${text.length}\n`,
  );
  files[`${info}/RECORD`] = `${record.join("")}${info}/RECORD,,\n`;
  const file = join(folder, `${name}-1-py3-none-any.whl`);
  const zip = `import json, sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as wheel:
    for entry in json.load(sys.stdin).items():
        wheel.writestr(*entry)`;
  execFileSync(PYTHON, ["-c", zip, file], { input: JSON.stringify(files) });
  return file;
}

/** Its server prints "storylint", the bundle's id and a word from its pinned library, imported late as ours are. */
export function tinyBundle(parent: string, id: string): Bundle {
  const folder = join(parent, `extension ${id}`);
  mkdirSync(folder);
  linkSync(UV, join(folder, basename(UV)));
  const library = wheel(folder, "library", { "library.py": "WORD = 'pinned'", "library_data/blank": "" });
  const hash = createHash("sha256").update(readFileSync(library)).digest("hex");
  writeFileSync(join(folder, "pins.txt"), `--no-index\n--find-links .\nlibrary==1 --hash=sha256:${hash}\n`);
  const server = wheel(folder, "storylint", {
    "storylint/__init__.py": `def main():\n import library\n print("storylint ${id}", library.WORD, end="")`,
    "storylint/__main__.py": "import storylint\nstorylint.main()",
  });
  return { folder, id, wheel: basename(server), python: PYTHON };
}

export function setUp(context: TestContext) {
  const storage = scratchFolder(context);
  return {
    storage,
    bundle: tinyBundle(storage, "one"),
    environments: () => readdirSync(join(storage, "envs")),
    answer: (server: ServerCommand) => run(server, [], { cwd: storage }),
  };
}

export function observer(onStep?: (step: string) => void): Observer & { steps: string[]; logged: string[] } {
  const steps: string[] = [];
  const logged: string[] = [];
  return {
    steps,
    logged,
    log: (line) => logged.push(line),
    step: (step) => {
      steps.push(step);
      onStep?.(step);
    },
  };
}
