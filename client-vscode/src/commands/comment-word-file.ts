import { join, parse } from "node:path";
import * as vscode from "vscode";
import { plain } from "../messages";
import { COMMENT } from "../protocol";
import { workspaceFolder } from "../settings";
import type { Services } from "./services";

const filters = { "Word document": ["docx"] };

async function pickDraft(): Promise<vscode.Uri | undefined> {
  const options = { title: "Draft to review", defaultUri: workspaceFolder(), filters };
  return (await vscode.window.showOpenDialog(options))?.[0];
}

export async function commentWordFile({ server }: Services, clicked?: vscode.Uri): Promise<void> {
  const { client } = await server.ready();
  const draft = clicked ?? (await pickDraft());
  if (!draft) return;
  const { dir, name, base } = parse(draft.fsPath);
  const defaultUri = vscode.Uri.file(join(dir, `${name}.commented.docx`));
  const copy = await vscode.window.showSaveDialog({ title: "Save the commented copy as", defaultUri, filters });
  if (!copy) return;
  const { message, notices } = await vscode.window.withProgress(
    { title: plain(`Reviewing ${base}`), location: vscode.ProgressLocation.Notification },
    () => client.sendRequest(COMMENT, { uri: draft.toString(), output: copy.toString() }),
  );
  for (const notice of notices) void vscode.window.showWarningMessage(plain(notice));
  // This machine's Word cannot open a file on a remote one.
  const buttons = vscode.env.remoteName ? [] : ["Open"];
  if (await vscode.window.showInformationMessage(plain(message), ...buttons)) await vscode.env.openExternal(copy);
}
