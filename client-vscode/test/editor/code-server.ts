/** A real code-server with a clean profile, which holds nothing but the VSIX. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

const QUIET = {
  "chat.disableAIFeatures": true,
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "editor.wordWrap": "on",
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.enableExperiments": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
};
const FLAGS = ["telemetry", "update-check", "getting-started-override", "proxy"].map((flag) => `--disable-${flag}`);

function required(variable: string, usual: string, cure: string): string {
  const path = resolve(process.env[variable] ?? usual);
  if (!existsSync(path)) throw new Error(`${path} is missing. ${cure}, or set ${variable}.`);
  return path;
}

export class CodeServer {
  readonly root = mkdtempSync(join(tmpdir(), "storylint-"));
  readonly workspace = join(this.root, "My Drafts");
  readonly storage = join(this.root, "data/User/globalStorage/storylint.storylint");
  address = "";
  private end = async () => {};

  constructor(settings: Record<string, unknown> = {}) {
    for (const folder of ["My Drafts", "data/User", "data/Machine"])
      mkdirSync(join(this.root, folder), { recursive: true });
    this.configureUser({});
    this.configure(settings);
  }

  /** For those that VS Code reads from nowhere else. They take effect on a reload. */
  configureUser(settings: Record<string, unknown>): void {
    writeFileSync(join(this.root, "data/User/settings.json"), JSON.stringify({ ...QUIET, ...settings }));
  }

  /** Replaces the machine's settings, which an open window watches, unlike the user's. */
  configure(settings: Record<string, unknown>): void {
    writeFileSync(join(this.root, "data/Machine/settings.json"), JSON.stringify(settings));
  }

  async start({ asksForTrust = false } = {}): Promise<void> {
    const tools = required("STORYLINT_TOOLS", "../.tools/conda", "Install code-server as .ci/run does");
    const vsix = required(
      "STORYLINT_VSIX",
      `../dist/storylint-${process.platform}-${process.arch}.vsix`,
      "Run dev.py package",
    );
    // Its launcher would take whichever Node is on PATH.
    const node = join(tools, "bin/node");
    const entry = [join(tools, "share/code-server/out/node/entry.js"), "--user-data-dir", join(this.root, "data")];
    const homes = ["CONFIG", "DATA", "CACHE"].map(
      (kind) => [`XDG_${kind}_HOME`, join(this.root, "home", kind)] as const,
    );
    const env = {
      ...process.env,
      ...Object.fromEntries(homes),
      EXTENSIONS_GALLERY: "{}",
      UV_PYTHON_DOWNLOADS: "never",
    };
    execFileSync(node, [...entry, "--install-extension", vsix], { env });

    const flags = ["--bind-addr", "127.0.0.1:0", "--auth", "none", ...FLAGS];
    if (!asksForTrust) flags.push("--disable-workspace-trust");
    const server = spawn(node, [...entry, ...flags], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    const exited = once(server, "exit");
    this.end = async () => {
      process.kill(-server.pid!, "SIGKILL");
      await exited;
    };
    this.address = await new Promise((resolve, reject) => {
      void exited.then(() => reject(new Error("code-server ended before it was listening.")));
      createInterface(server.stdout).on("line", (line) => {
        const address = /HTTP server listening on (\S+)/.exec(line)?.[1];
        if (address) resolve(address);
      });
    });
  }

  /** All that the extension has logged. */
  log(): string {
    const logs = join(this.root, "data/logs");
    const files = readdirSync(logs, { recursive: true, encoding: "utf8" });
    const ours = files.filter((file) => file.endsWith("Storylint.log"));
    return ours.map((file) => readFileSync(join(logs, file), "utf8")).join("");
  }

  async stop(): Promise<void> {
    await this.end();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
