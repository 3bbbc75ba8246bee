/** Every edit lands on the version that it was made for, or not at all. */
import * as vscode from "vscode";

let latest: Promise<unknown> = Promise.resolve();

/** A document's version rises only once an edit is done, so until then the next one cannot be judged. */
export function inTurn<T>(edit: () => T | PromiseLike<T>): Promise<T> {
  const done = latest.then(edit);
  latest = done.catch(() => undefined);
  return done;
}

export interface Fix {
  document: vscode.TextDocument;
  version: number;
  edit: vscode.WorkspaceEdit;
  afterwards?: vscode.Command;
}

/** VS Code applies a quick fix's edit whatever the version of the text, so ours go through a command that checks. */
export function guard(action: vscode.CodeAction | vscode.Command, document: vscode.TextDocument, version: number) {
  if (!("edit" in action) || !action.edit) return;
  const fix: Fix = { document, version, edit: action.edit, afterwards: action.command };
  action.command = { title: action.title, command: "storylint.applyQuickFix", arguments: [fix] };
  action.edit = undefined;
}

export async function applyIfCurrent({ document, version, edit, afterwards }: Fix): Promise<void> {
  const isApplied = await inTurn(
    () => !document.isClosed && document.version === version && vscode.workspace.applyEdit(edit),
  );
  if (!isApplied) throw new Error("The text has changed since that fix was offered. Try again.");
  const sent: unknown[] = afterwards?.arguments ?? [];
  if (afterwards) await vscode.commands.executeCommand(afterwards.command, ...sent);
}
