/** Each window leaves its process id in the environment that it uses, so that no other window removes it. */
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

const leases = (environment: string) => join(environment, "leases");

export async function lease(environment: string): Promise<void> {
  await mkdir(leases(environment), { recursive: true });
  await writeFile(join(leases(environment), String(process.pid)), "");
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

export async function isLeasedByAnother(environment: string): Promise<boolean> {
  const holders = await readdir(leases(environment)).catch(() => []);
  return holders.map(Number).some((pid) => pid !== process.pid && isRunning(pid));
}
