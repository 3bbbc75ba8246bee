import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { StoryPanel } from "./panel/view";
import { Server } from "./server";
import { showStatusBar } from "./status-bar";
import { Stories } from "./stories";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("Storylint", { log: true });
  server = new Server(context, log);
  const stories = new Stories(server);
  context.subscriptions.push(
    log,
    stories,
    showStatusBar(server, stories),
    new StoryPanel(context.extensionUri, server, stories, log),
    registerCommands({ context, log, server, stories }),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
