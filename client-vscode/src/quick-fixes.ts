/** VS Code applies a quick fix's edit whatever the version of the text, so ours go through a command that checks. */
import * as vscode from "vscode";

export function guard(action: vscode.CodeAction | vscode.Command, document: vscode.TextDocument, version: number): void {
  if (!("edit" in action) || !action.edit) return;
  const fix: Fix = { document, version, edit: action.edit };
  action.command = { title: action.title, command: "storylint.applyQuickFix", arguments: [fix] };
  action.edit = undefined;
}

export interface Fix {
  document: vscode.TextDocument;
  version: number;
  edit: vscode.WorkspaceEdit;
}

export async function applyIfCurrent({ document, version, edit }: Fix): Promise<void> {
  if (document.version !== version) throw new Error("The text has changed since that fix was offered. Try again.");
  await vscode.workspace.applyEdit(edit);
}
