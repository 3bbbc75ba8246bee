/** Has the bundled uv install the bundled wheel, untouched by whatever Python the user has set up. */
import { chmod, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf } from "../messages";
import { run, type ServerCommand } from "./command";
import { explained } from "./cures";
import { type Network, route, withoutLogins } from "./network";

const IS_WINDOWS = process.platform === "win32";
// The variables that say how to reach packages still count; those that say where and what to install do not.
const UV_NETWORK =
  /^UV_(.*INDEX.*|.*MIRROR.*|HTTP_.*|.*_CERTS|NATIVE_TLS|INSECURE_HOST|FIND_LINKS|OFFLINE|PYTHON_DOWNLOADS.*)$/i;
const PYTHON_CHOICE = /^(UV_|PYTHON|VIRTUAL_ENV$|CONDA_PREFIX$)/i;

/** `bundle.json`, which `dev.py package` writes, and the folder that holds it. */
export interface Bundle {
  folder: string;
  /** A hash of the folder's other files. */
  id: string;
  wheel: string;
  /** The versions of Python for which every pinned library has a wheel. */
  python: string;
}

export interface Observer {
  step(message: string): void;
  log(line: string): void;
  signal?: AbortSignal;
}

function isolatedVariables(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => UV_NETWORK.test(name) || !PYTHON_CHOICE.test(name));
  return Object.fromEntries(kept);
}

export function pythonIn(environment: string): ServerCommand {
  const command = join(environment, "venv", IS_WINDOWS ? "Scripts/python.exe" : "bin/python");
  // -I keeps out the user's packages and the current folder; Windows would otherwise use its legacy code page.
  return { command, args: ["-I", "-X", "utf8"], env: isolatedVariables() };
}

/** uv would cut a plain path at `#`, and any link at a comma. */
const asLink = (folder: string) => pathToFileURL(folder).href.replaceAll(",", "%2C");

/** uv neither passes over a Python that it downloaded and that has been damaged since, nor fetches it again. */
async function removeBroken(pythons: string): Promise<void> {
  for (const name of await readdir(pythons).catch(() => [])) {
    if (!name.startsWith("cpython")) continue;
    const command = join(pythons, name, IS_WINDOWS ? "python.exe" : "bin/python3");
    const started = run({ command, args: ["-I"], env: isolatedVariables() }, ["-c", "pass"], { cwd: pythons });
    await started.catch(() => rm(join(pythons, name), { recursive: true }));
  }
}

export async function build(
  bundle: Bundle,
  environment: string,
  pythons: string,
  observer: Observer,
  network: Network,
): Promise<void> {
  const cache = join(environment, "cache");
  const { variables, folder } = route(network, isolatedVariables());
  const uv = {
    command: join(bundle.folder, IS_WINDOWS ? "uv.exe" : "uv"),
    args: ["--no-config", "--system-certs", "--color=never", "--cache-dir", cache, ...(folder ? ["--offline"] : [])],
    env: { ...variables, UV_PYTHON_INSTALL_DIR: pythons },
  };
  // A VSIX packed on Windows has no modes; a read-only installation has the right ones already.
  await chmod(uv.command, 0o755).catch(() => undefined);

  const step = async (doing: string, args: string[]) => {
    observer.step(doing);
    const said: string[] = [];
    const onLine = (line: string) => {
      said.push(withoutLogins(line));
      observer.log(withoutLogins(line));
    };
    // The bundle's files go by their bare names, as uv splits some paths at spaces.
    await run(uv, args, { cwd: bundle.folder, signal: observer.signal, onLine }).catch((error: unknown) => {
      if (observer.signal?.aborted) throw new Error("Storylint's set-up was cancelled, so nothing is being checked.");
      throw new Error(explained({ doing, python: bundle.python, folder }, [...said, withoutLogins(messageOf(error))]));
    });
  };
  const install = ["pip", "install", "--python", pythonIn(environment).command, "--no-deps", "--compile-bytecode"];
  const pinned = [...install, "--no-build", "--require-hashes", "-r", "pins.txt"];
  await removeBroken(pythons);
  await step("preparing Python", ["venv", "--no-project", "--python", bundle.python, join(environment, "venv")]);
  if (folder) await step("copying libraries", [...pinned, "--no-index", "--find-links", asLink(folder)]);
  else await step("downloading libraries", pinned);
  await step("unpacking the model", [...install, "--no-index", bundle.wheel]);
  await rm(cache, { recursive: true, force: true, maxRetries: 3 });
}
