import * as vscode from "vscode";
import { CloseAction, ErrorAction, LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";
import { type Findings, rulesUri } from "./findings";
import type { ServerCommand } from "./install/command";
import { confirmed } from "./preview";
import { NUDGE } from "./protocol";
import { guard } from "./quick-fixes";
import { serverSettings } from "./settings";

/** Other schemes are copies of a file (git diffs) or parts of one (notebook cells, commit messages). */
export const STORIES = ["file", "untitled"].flatMap((scheme) =>
  ["markdown", "plaintext"].map((language) => ({ scheme, language })),
);

// A protocol trace would hold the draft, so the client gets a channel that is always off.
const NO_TRACE = {
  logLevel: vscode.LogLevel.Off,
  onDidChangeLogLevel: () => vscode.Disposable.from(),
  trace: () => undefined,
} as unknown as vscode.LogOutputChannel;

export class Client extends LanguageClient {
  constructor(
    { command, args, env }: ServerCommand,
    context: vscode.ExtensionContext,
    log: vscode.LogOutputChannel,
    findings: Findings,
    onClosed: () => void,
  ) {
    super(
      "storylint",
      "Storylint",
      // Not the workspace, which Windows would search for libraries and then keep from being renamed.
      { command, args: [...args, "server", "--stdio"], options: { env, cwd: context.globalStorageUri.fsPath } },
      {
        documentSelector: STORIES,
        outputChannel: log,
        traceOutputChannel: NO_TRACE,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: {
          settings: serverSettings(),
          trusted: vscode.workspace.isTrusted,
          richClient: true,
          docsUri: rulesUri(context).toString(),
        },
        middleware: {
          handleDiagnostics: (uri, diagnostics) => findings.receive(uri, diagnostics),
          // The library holds a change back until typing pauses for 250 ms, or until it has something else to send.
          didChange: async (event, next) => {
            await next(event);
            await this.sendNotification(NUDGE);
          },
          async provideCodeActions(document, range, context, token, next) {
            const { version } = document;
            const actions = await next(document, range, context, token);
            actions?.forEach((action) => guard(action, document, version));
            return actions;
          },
          workspace: {
            async handleApplyEdit(params, next) {
              const edit = await confirmed(params);
              return edit ? next(edit, new vscode.CancellationTokenSource().token) : { applied: false };
            },
          },
        },
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => {
            onClosed();
            return { action: CloseAction.DoNotRestart, handled: true };
          },
        },
      },
    );
  }

  /** The library would show three pop-ups for one failure; `Server` shows one. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
