/**
 * The private environments in global storage.
 *
 * Every attempt builds in a new folder, named after the bundle, and marks it ready last. So a set-up that was cut
 * short is never used, and a uv that outlived its window cannot spoil the next attempt.
 */
import { mkdir, mkdtemp, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { build, type Bundle, type Observer, pythonIn } from "./build";
import { run, type ServerCommand } from "./command";
import { isReady, markReady, unmark } from "./contents";
import { isLeasedByAnother, lease } from "./leases";
import type { Network } from "./network";

async function takeTurn(folder: string, observer: Observer): Promise<() => Promise<void>> {
  for (let waits = 0; ; waits++) {
    try {
      // Losing the lock, as when a laptop sleeps, costs a second download at worst.
      const release = await lock(folder, { stale: 5000, onCompromised: () => undefined });
      return () => release().catch(() => undefined);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      if (waits === 10) observer.step("waiting for another window");
      await setTimeout(100, undefined, { signal: observer.signal });
    }
  }
}

async function findWorking(folder: string, bundle: Bundle): Promise<string | undefined> {
  for (const name of await readdir(folder)) {
    const environment = join(folder, name);
    if (!name.startsWith(bundle.id) || !isReady(environment)) continue;
    // The Python that it was built on may since have been upgraded or removed.
    const imported = run(pythonIn(environment), ["-c", "import storylint"], { cwd: folder });
    if (await imported.then(() => true).catch(() => false)) return environment;
  }
  return undefined;
}

async function removeUnused(
  folder: string,
  isKept: (environment: string) => boolean,
  observer: Observer,
): Promise<void> {
  for (const name of await readdir(folder)) {
    const environment = join(folder, name);
    if (isKept(environment) || (await isLeasedByAnother(environment))) continue;
    try {
      await unmark(environment);
      await rm(environment, { recursive: true });
    } catch {
      observer.log(`${environment} is in use, and will be removed later.`);
    }
  }
}

/** The server in this bundle's environment, which is built if need be. */
export async function privateServer(
  storage: string,
  bundle: Bundle,
  observer: Observer,
  network: Network = {},
): Promise<ServerCommand> {
  const folder = join(storage, "envs");
  await mkdir(folder, { recursive: true });
  const release = await takeTurn(folder, observer);
  try {
    const working = await findWorking(folder, bundle);
    const environment = working ?? (await mkdtemp(join(folder, `${bundle.id}-`)));
    await lease(environment);
    if (!working) {
      // Until an upgrade has worked, the earlier version keeps its environment, so the writer can go back to it.
      await removeUnused(folder, (other) => other === environment || isReady(other), observer);
      await build(bundle, environment, join(storage, "pythons"), observer, network);
      await markReady(environment);
    }
    await removeUnused(folder, (other) => other === environment, observer);
    const python = pythonIn(environment);
    return { ...python, args: [...python.args, "-m", "storylint"], environment };
  } finally {
    await release();
  }
}
