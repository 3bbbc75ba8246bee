import type * as vscode from "vscode";
import type { Server } from "../server";
import type { Stories } from "../stories";

/** What a command has to work with. */
export interface Services {
  context: vscode.ExtensionContext;
  log: vscode.LogOutputChannel;
  server: Server;
  stories: Stories;
}
