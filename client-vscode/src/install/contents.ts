/** The mark of a finished environment, which lists its libraries so that the loss of one can be seen. */
import { existsSync } from "node:fs";
import { readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";

const mark = (environment: string) => join(environment, "ready");
// A line of a library's RECORD: the path, its hash and its size. Launchers (../) are never run.
const FILLED_FILE = /^([^."\n][^,\n]*),[^,\n]+,[1-9]\d*\r?$/gm;

async function sitePackages(environment: string): Promise<string> {
  if (process.platform === "win32") return join(environment, "venv/Lib/site-packages");
  const lib = join(environment, "venv/lib");
  return join(lib, ...(await readdir(lib)).filter((name) => name.startsWith("python")), "site-packages");
}

export const isReady = (environment: string) => existsSync(mark(environment));

export const unmark = (environment: string) => rm(mark(environment), { force: true });

export async function markReady(environment: string): Promise<void> {
  const names = await readdir(await sitePackages(environment));
  await writeFile(mark(environment), names.filter((name) => name.endsWith(".dist-info")).join("\n"));
}

/** A file that was installed and is now gone or empty, as a virus scanner or a power cut leaves it. */
export async function lostFile(environment: string): Promise<string | undefined> {
  try {
    const site = await sitePackages(environment);
    for (const library of (await readFile(mark(environment), "utf8")).split("\n")) {
      const record = await readFile(join(site, library, "RECORD"), "utf8");
      const files = [...record.matchAll(FILLED_FILE)].map(([, file]) => join(site, file!));
      const sizes = await Promise.all(files.map(async (file) => (await stat(file)).size));
      if (sizes.includes(0)) return files[sizes.indexOf(0)];
    }
  } catch (error) {
    const { code, path } = error as NodeJS.ErrnoException;
    // A file that is only busy is not lost.
    if (code === "ENOENT") return path;
  }
  return undefined;
}
