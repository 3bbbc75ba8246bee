/** Runs `storylint profile`, and reads what it prints. */
import { run, type RunOptions, type ServerCommand } from "./install/command";
import { messageOf } from "./messages";

export interface Category {
  name: string;
  required: boolean;
  documents: number | null;
  /** Empty but for a cluster that is proposed, and has no name of its own yet. */
  words?: string[];
  examples?: string[];
}

export interface Lesson {
  /** A folder, or one template. */
  source: string;
  file: string;
  genre?: string;
  model: string;
  isTrusted: boolean;
  usesCache?: boolean;
}

export interface Learned {
  profile: string;
  documents: number;
  skipped: string[];
  proposals: { kind: string; name: string; documents: number }[];
  warning: string | null;
  genre?: string;
  categories?: Category[];
  notes?: string[];
}

export interface Step {
  stage: string;
  done: number;
  total: number;
}

export const NEW_GENRE = "new";

/** The documents are of no genre that Storylint knows, and can be learned as one of their own. */
export class UnknownGenre extends Error {}

const said = (error: unknown) => messageOf(error).replace(/^storylint: /, "");

/** In an untrusted workspace, no setting chooses the model. */
export function learnArguments({ source, file, genre, model, isTrusted, usesCache = true }: Lesson): string[] {
  const args = ["profile", "learn", source, "-o", file, "--format", "json", ...(genre ? ["--genre", genre] : [])];
  if (!usesCache) args.push("--no-cache");
  return [...args, ...(isTrusted ? (model ? ["--model", model] : []) : ["--untrusted"])];
}

export async function learn(
  server: ServerCommand,
  lesson: Lesson,
  options: RunOptions & { onStep: (step: Step) => void },
): Promise<Learned> {
  const onLine = (line: string) =>
    line.startsWith('{"stage"') ? options.onStep(JSON.parse(line) as Step) : options.onLine?.(line);
  const output = await run(server, learnArguments(lesson), { ...options, onLine }).catch((error: unknown) => {
    if (!lesson.genre && said(error).includes(`--genre ${NEW_GENRE}`)) throw new UnknownGenre(said(error));
    throw new Error(`No profile was learned. ${said(error)}`);
  });
  return JSON.parse(output) as Learned;
}

export async function rename(server: ServerCommand, file: string, names: Map<string, string>, options: RunOptions) {
  const args = ["profile", "edit", file, ...[...names].flatMap((pair) => ["--rename", ...pair])];
  await run(server, args, options).catch((error: unknown) => {
    throw new Error(`The parts keep the names that they had. ${said(error)}`);
  });
}

/** As a profile and a rule's name spell it. */
export const categoryName = (typed: string) => typed.normalize("NFC").trim().replace(/[\s-]+/g, "_");

export function nameFault(typed: string, taken: string[]): string | undefined {
  const name = categoryName(typed);
  if (name && !/^\p{L}[\p{L}\p{M}\p{N}_]*$/u.test(name)) return "Start with a letter, and use letters, digits and spaces.";
  if (taken.some((other) => categoryName(other).toLowerCase() === name.toLowerCase())) return "Another part has that name.";
}
