/** Runs `storylint profile learn`, and reads what it prints. */
import { run, type RunOptions, type ServerCommand } from "./install/command";
import { messageOf } from "./messages";

export interface Learned {
  profile: string;
  documents: number;
  skipped: string[];
  proposals: { kind: string; name: string; documents: number }[];
  warning: string | null;
}

export interface Step {
  stage: string;
  done: number;
  total: number;
}

export async function learn(
  server: ServerCommand,
  { folder, file, model }: { folder: string; file: string; model: string },
  options: RunOptions & { onStep: (step: Step) => void },
): Promise<Learned> {
  const args = ["profile", "learn", folder, "-o", file, "--format", "json", ...(model ? ["--model", model] : [])];
  const onLine = (line: string) =>
    line.startsWith('{"stage"') ? options.onStep(JSON.parse(line) as Step) : options.onLine?.(line);
  const output = await run(server, args, { ...options, onLine }).catch((error: unknown) => {
    throw new Error(`No profile was learned. ${messageOf(error).replace(/^storylint: /, "")}`);
  });
  return JSON.parse(output) as Learned;
}
