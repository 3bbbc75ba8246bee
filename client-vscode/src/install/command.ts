import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** How to run a program; the caller adds its own arguments. */
export interface ServerCommand {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** The private environment that it runs in, if any. */
  environment?: string;
}

export interface RunOptions {
  cwd: string;
  signal?: AbortSignal;
  /** Called with each line of standard error. */
  onLine?: (line: string) => void;
}

/** Resolves to the standard output, or rejects with the last line of the standard error. */
export function run({ command, args, env }: ServerCommand, more: string[], options: RunOptions): Promise<string> {
  const { cwd, signal, onLine } = options;
  return new Promise((resolve, reject) => {
    // An interrupt lets a program stop its own workers.
    const child = spawn(command, [...args, ...more], { cwd, env, signal, killSignal: "SIGINT", windowsHide: true });
    let output = "";
    let lastError = "";
    child.stdin.end();
    child.stdout.setEncoding("utf8").on("data", (text: string) => (output += text));
    createInterface(child.stderr).on("line", (line) => {
      lastError = line.trim() || lastError;
      onLine?.(line);
    });
    child.on("error", reject);
    child.on("close", (code, killedBy) => {
      if (code === 0) resolve(output);
      else reject(new Error(lastError || `${command} ended with ${code ?? killedBy}.`));
    });
  });
}
