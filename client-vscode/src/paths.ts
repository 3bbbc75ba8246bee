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
