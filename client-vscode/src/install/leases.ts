/** Each window leaves its process id in the environment that it uses, so that no other window removes it. */
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";

const leases = (environment: string) => join(environment, "leases");

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Process ids are used again, so of many old leases one would always seem to be held. */
async function dropEnded(environment: string): Promise<number[]> {
  const holders = (await readdir(leases(environment)).catch(() => [])).map(Number);
  const ended = holders.filter((pid) => !isRunning(pid));
  await Promise.allSettled(ended.map((pid) => rm(join(leases(environment), String(pid)))));
  return holders.filter((pid) => !ended.includes(pid));
}

export async function lease(environment: string): Promise<void> {
  await dropEnded(environment);
  await mkdir(leases(environment), { recursive: true });
  await writeFile(join(leases(environment), String(process.pid)), "");
}

export async function isLeasedByAnother(environment: string): Promise<boolean> {
  return (await dropEnded(environment)).some((pid) => pid !== process.pid);
}
