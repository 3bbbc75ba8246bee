/** The `storylint.path` setting: a server that the user installed. */
import which from "which";
import { resolvePath } from "../paths";
import { run, type ServerCommand } from "./command";

const CURE = "Give the path of the storylint program, or clear the setting to use the bundled one.";
const PATIENCE_MS = 30_000;

export async function installedServer(
  written: string,
  folder: string | undefined,
  cwd: string,
): Promise<ServerCommand> {
  const wanted = /[/\\~$]/.test(written) ? resolvePath(written, { folder }) : written.trim();
  // On Windows, only an .exe starts without a shell.
  const command = await which(wanted, { nothrow: true, pathExt: ".EXE" });
  if (!command) throw new Error(`there is no program at ${wanted}. ${CURE}`);
  const server = { command, args: [], env: { ...process.env, PYTHONUTF8: "1" } };
  const version = await run(server, ["--version"], { cwd, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => "");
  if (!version.startsWith("storylint ")) throw new Error(`${command} does not answer as Storylint does. ${CURE}`);
  return server;
}
