/** Paths as people write them in settings. */
import { homedir } from "node:os";
import * as nodePath from "node:path";

const FOLDER = "${workspaceFolder}";

export interface Place {
  /** The first folder that is open. */
  folder?: string;
  home?: string;
  path?: nodePath.PlatformPath;
}

/** Makes a setting's path absolute, or throws a message that says what is wrong with it. */
export function resolvePath(written: string, { folder, home = homedir(), path = nodePath }: Place): string {
  // Windows' "Copy as path" adds quotes.
  const unquoted = written.trim().replace(/^"(.*)"$/, "$1");
  const unknown = unquoted.match(/\$\{(?!workspaceFolder\}|userHome\})[^}]*\}/);
  if (unknown) throw new Error(`${unknown[0]} is not understood. Use ~, ${FOLDER} or a full path.`);
  const expanded = unquoted.replace(/^~(?=$|[/\\])|\$\{userHome\}/g, () => home);
  if (path.isAbsolute(expanded) && !expanded.includes(FOLDER)) return path.normalize(expanded);
  if (!folder) throw new Error(`${written} is relative to a folder, and none is open. Give the full path.`);
  const whole = expanded.replaceAll(FOLDER, () => folder);
  return path.resolve(folder, whole);
}

/** The way to `file` from the folder `from`. Where both are in the open folder, it holds on a colleague's machine too. */
export function portablePath(file: string, from: string | undefined, { folder, path = nodePath }: Place): string {
  if (!folder || !from) return file;
  const ways = [file, from].map((place) => path.relative(folder, place));
  if (ways.some((way) => path.isAbsolute(way) || way.split(path.sep)[0] === "..")) return file;
  return path.relative(from, file).replaceAll(path.sep, "/");
}
