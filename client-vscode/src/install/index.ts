import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";
import { withLazyProgress } from "../progress";
import { SettingError, settings, trustedFolder } from "../settings";
import type { Bundle, Observer } from "./build";
import type { ServerCommand } from "./command";
import { privateServer } from "./environment";
import { installedServer } from "./installed";
import type { Network } from "./network";

function network(): Network {
  const http = vscode.workspace.getConfiguration("http");
  const proxy =
    http.get("proxySupport") === "off" ? {} : { proxy: http.get("proxy", ""), noProxy: http.get("noProxy", []) };
  return { ...proxy, installFrom: settings().get("installFrom", "") };
}

async function bundledServer(folder: string, storage: string, log: vscode.LogOutputChannel): Promise<ServerCommand> {
  const manifest = await readFile(join(folder, "bundle.json"), "utf8").catch(() => {
    throw new Error("This copy of Storylint has no server in it. Install it again, or set storylint.path.");
  });
  const bundle = { ...(JSON.parse(manifest) as Bundle), folder };
  return withLazyProgress("Setting up Storylint, just this once", (report, signal) => {
    const observer: Observer = { signal, step: (doing) => report(`${doing}…`), log: (line) => log.info(line) };
    return privateServer(storage, bundle, observer, network());
  });
}

/** The server that `storylint.path` names, or else the bundled one. Rejects with a message for the writer. */
export async function findServer(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<ServerCommand> {
  const storage = context.globalStorageUri.fsPath;
  await mkdir(storage, { recursive: true });
  const written = settings().get("path", "").trim();
  const server = written
    ? await installedServer(written, trustedFolder(), storage).catch((error: unknown) => {
        throw new SettingError("path", error);
      })
    : await bundledServer(context.asAbsolutePath("bundled"), storage, log);
  log.info(`Using ${[server.command, ...server.args].join(" ")}`);
  return server;
}
