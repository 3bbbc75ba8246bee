import * as vscode from "vscode";
import { DidChangeConfigurationNotification, ExecuteCommandRequest } from "vscode-languageclient/node";
import { Client } from "./client";
import { Findings } from "./findings";
import { findServer } from "./install";
import type { ServerCommand } from "./install/command";
import { Repairs } from "./install/repairs";
import { reportFailure } from "./problems";
import { type ServerCommands, STATUS, type Status } from "./protocol";
import { serverSettings, settings } from "./settings";

// A server that dies sooner than this would only die again.
const STEADY_MS = 30_000;

export type State = "off" | "starting" | "running" | "failed";

/** Starts, stops and configures the language server. */
export class Server {
  state: State = "off";
  private readonly stateChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.stateChanged.event;
  private readonly checked = new vscode.EventEmitter<Status>();
  readonly onDidCheck = this.checked.event;

  private readonly findings = new Findings();
  private readonly repairs = new Repairs((line) => this.log.warn(line));
  private current?: { client: Client; command: ServerCommand };
  private latestStart = Promise.resolve();
  private isStartQueued = false;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    context.subscriptions.push(
      this.findings,
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.configure()),
      vscode.workspace.onDidChangeConfiguration(async (event) => {
        if (["storylint.enable", "storylint.path"].some((key) => event.affectsConfiguration(key))) await this.restart();
        else if (event.affectsConfiguration("storylint")) await this.configure();
        else if (event.affectsConfiguration("http") && this.state === "failed") await this.restart();
      }),
    );
  }

  /** However many restarts are asked for during a start, one follows it. */
  restart(): Promise<void> {
    if (!this.isStartQueued) {
      this.isStartQueued = true;
      this.latestStart = this.latestStart.then(() => {
        this.isStartQueued = false;
        return this.start();
      });
    }
    return this.latestStart;
  }

  async stop(): Promise<void> {
    const client = this.current?.client;
    this.current = undefined;
    // A server that does not answer is killed by the library, which then rejects.
    await client?.dispose().catch(() => undefined);
  }

  /** Waits for a start that is under way. */
  async ready(): Promise<{ client: Client; command: ServerCommand }> {
    await this.latestStart;
    if (this.current) return this.current;
    throw new Error(
      this.state === "off"
        ? "Storylint is turned off. Turn on the setting storylint.enable."
        : 'Storylint is not running. Run "Storylint: Restart".',
    );
  }

  async execute<Name extends keyof ServerCommands>(name: Name, argument: ServerCommands[Name]): Promise<void> {
    const { client } = await this.ready();
    await client.sendRequest(ExecuteCommandRequest.type, {
      command: `storylint.server.${name}`,
      arguments: [argument],
    });
  }

  private async start(): Promise<void> {
    await this.stop();
    if (!settings().get("enable")) return this.enter("off");
    this.enter("starting");
    try {
      const command = await findServer(this.context, this.log);
      const isDamaged = this.mendIfDamaged(command);
      const started = Date.now();
      const client = new Client(command, this.context, this.log, this.findings, () => {
        if (this.current?.client === client) void this.crashed(Date.now() - started, isDamaged);
      });
      client.onNotification(STATUS, (status) => this.checked.fire(status));
      try {
        await client.start();
      } catch {
        if (await isDamaged) return this.enter("failed");
        throw new Error("Storylint could not start. Its log says why.");
      }
      this.current = { client, command };
      this.enter("running");
      // Settings may have changed while it started.
      await this.configure();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Runs beside the start, which does not wait for it. Damage brings a restart, or a message of its own. */
  private async mendIfDamaged(command: ServerCommand): Promise<boolean> {
    try {
      if (!(await this.repairs.needsRebuild(command))) return false;
      void this.restart();
    } catch (error) {
      reportFailure(error, this.log);
    }
    return true;
  }

  private async configure(): Promise<void> {
    if (this.state === "failed") return this.restart();
    try {
      await this.current?.client.sendNotification(DidChangeConfigurationNotification.type, {
        settings: { storylint: serverSettings() },
      });
    } catch (error) {
      reportFailure(error, this.log);
    }
  }

  private async crashed(afterMs: number, isDamaged: Promise<boolean>): Promise<void> {
    this.current = undefined;
    if (afterMs > STEADY_MS) void this.restart();
    else if (await isDamaged) this.enter("failed");
    else this.fail(new Error("Storylint stopped unexpectedly. Its log may say why."));
  }

  private fail(error: unknown): void {
    this.enter("failed");
    reportFailure(error, this.log);
  }

  private enter(state: State): void {
    this.state = state;
    if (state !== "running") this.findings.clear();
    this.stateChanged.fire();
  }
}
