import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { CloseAction, ErrorAction, LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";
import { guard, inTurn } from "./edits";
import { type Findings, rulesUri } from "./findings";
import type { ServerCommand } from "./install/command";
import { showMoved } from "./landing";
import { confirmed } from "./preview";
import { NUDGE } from "./protocol";
import { serverSettings } from "./settings";

const LANGUAGES = ["markdown", "mdx", "quarto", "rmd", "plaintext", "restructuredtext", "asciidoc", "html"];

/** Other schemes are copies of a file (git diffs) or parts of one (notebook cells, commit messages). */
export const STORIES = ["file", "untitled"].flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language })));

// A protocol trace would hold the draft, so the client gets a channel that is always off.
const NO_TRACE = {
  logLevel: vscode.LogLevel.Off,
  onDidChangeLogLevel: () => vscode.Disposable.from(),
  trace: () => undefined,
} as unknown as vscode.LogOutputChannel;

const REFUSED = "The file is read-only, or has changed";

/** Windows with no folder keep their decisions in one place, and each has an Untitled-1. The name outlasts a reload. */
function windowName({ workspaceState }: vscode.ExtensionContext): string {
  if (vscode.workspace.workspaceFolders?.length) return "";
  const name = workspaceState.get("window", randomUUID());
  void workspaceState.update("window", name);
  return name;
}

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
        documentSelector: [...STORIES, { scheme: "file", pattern: "**/storylint.toml" }],
        outputChannel: log,
        traceOutputChannel: NO_TRACE,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: {
          settings: serverSettings(),
          trusted: vscode.workspace.isTrusted,
          richClient: true,
          window: windowName(context),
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
              if (!edit) return { applied: false };
              const answer = await inTurn(() => next(edit, new vscode.CancellationTokenSource().token));
              // Without a reason, the server would take a refusal for a preview that was discarded.
              return "applied" in answer && !answer.applied ? { ...answer, failureReason: REFUSED } : answer;
            },
          },
          window: {
            showDocument: async ({ uri, selection }) => {
              const converter = this.protocol2CodeConverter;
              if (selection) await showMoved(converter.asUri(uri), converter.asRange(selection));
              return { success: selection !== undefined };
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
